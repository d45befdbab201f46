#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

// RFC 4180, with any separator.

struct SheetRow {
  /// As a spreadsheet counts: from 1, with empty rows, and one for a row whose cells hold line breaks.
  std::size_t number = 0;
  std::vector<std::string> cells;
  /// How many cells it was written with. A short row says nothing about the columns after them.
  std::size_t width = 0;
  /// Its cell in the origin's column, if the sheet has one.
  std::string origin;
  /// Whether a workbook shows that it holds only formulas that were filled down past the data.
  bool is_filler = false;

  /// The cells that are not empty, trimmed.
  std::vector<std::string_view> texts() const;
  std::size_t count_filled() const;
  /// The column of the first of them, or else the count of cells.
  std::size_t first_filled() const;
};

/// When the quotation marks around a cell are syntax. Many programs write TSV without any, and then they are text.
enum class Quoting : std::uint8_t {
  Always,
  /// When the first row has them too, or the cell holds something that CSV would quote.
  AsInTsvFiles,
  /// Only around a tab, a line break or a doubled quotation mark.
  AsOnTheClipboard,
};

/// Reads rows one at a time. It forgives blanks around a quoted cell, and a quotation mark inside a bare one. Quoted
/// text that starts or ends with a space gets the apostrophe that keeps it so: see sheet_text.hpp.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator, Quoting quoting)
      : text_(text), separator_(separator), quoting_(quoting) {}

  /// Nothing at the end of the text, and after a failure. Each line break inside a cell becomes LF.
  std::optional<SheetRow> next();
  /// A quotation mark that is never closed, or a row that is wider than any spreadsheet.
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  bool ends_cell(std::size_t offset) const;
  bool is_quoted(std::string_view inside) const;
  std::optional<std::string> read_cell();

  std::string_view text_;
  char separator_;
  Quoting quoting_;
  bool is_first_row_quoted_ = false;
  std::size_t offset_ = 0;
  std::size_t rows_ = 0;
  std::optional<Failure> failure_;
};

/// The comma, semicolon or tab that most of the first rows have outside quotation marks.
char likeliest_separator(std::string_view text);
/// With its CRLF.
std::string csv_line(const std::vector<std::string>& cells, char separator);

std::string with_line_feeds(std::string_view text);
/// `A` for 0, and `AA` for 26.
std::string column_letters(std::size_t index);

}  // namespace opengdd
