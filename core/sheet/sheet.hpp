#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/index/file.hpp"
#include "core/sheet/csv.hpp"
#include "core/sheet/origin.hpp"
#include "core/table/cell_numbers.hpp"

namespace opengdd {

/// With its origin, a sheet of ours is about three times as large as its cells.
constexpr std::size_t kMostSheetBytes = 48 * kMebibyte;
/// Those that hold something.
constexpr std::size_t kMostSheetRows = 50'000;
constexpr std::size_t kMostSheetColumns = 1'000;
constexpr std::size_t kMostSheetCells = 2'000'000;

/// Cells under a header, from a file or the clipboard.
struct Sheet {
  enum class Source : std::uint8_t {
    File,
    /// Pasted rows that say which they are.
    Rows,
    /// Cells that are pasted over the rows as they are shown, whose ids have been added as the last column.
    Cells,
    /// The same, but repeated to fill a selection.
    Fill,
  };

  SheetRow header;
  /// Each has at least as many cells as the header. Any further ones do not end in an empty one.
  std::vector<SheetRow> rows;
  char separator = ',';
  Source source = Source::File;
  /// Whether something stood above the header.
  bool has_titles = false;
  /// Whether it has the byte order mark, the first header and the line ends with which every release writes a sheet.
  bool is_laid_out_as_ours = false;
  /// If we wrote it. The column that held it is left empty.
  std::optional<SheetOrigin> origin;
  std::size_t origin_column = 0;

  // By column, and known only once the importer has looked at the rows.
  /// The cells of a row such as `int, string, float`, if there was one.
  std::vector<std::string> types;
  std::vector<DecimalMark> marks;

  bool is_laid_over_rows() const { return source >= Source::Cells; }
  /// False past the end of a short row.
  bool has_cell(const SheetRow& row, std::size_t column) const { return column < row.width || column >= header.width; }
  std::string_view header_of(std::size_t column) const;
  std::vector<std::string_view> filled_cells(std::size_t column) const;
  /// "row 7, column D (price): ...". The row is a number, and the column an index.
  std::string fault_at(std::size_t row, std::size_t column, std::string_view cause) const;
  /// "Column D (price) is passed over: ..."
  std::string passed_over(std::size_t column, std::string_view why) const;
};

/// Reads CSV or TSV in UTF-8 or UTF-16, and finds the separator, the header and the origin. It leaves out empty rows.
/// `expected` are headers that it is likely to have. Fails on other formats and encodings, and past a limit.
Result<Sheet> read_sheet(std::string bytes, const std::vector<std::string>& expected);

}  // namespace opengdd
