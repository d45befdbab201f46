#pragma once

#include <cstdint>
#include <optional>
#include <set>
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

/// In all its tabs, with those of their origins.
constexpr std::size_t kMostWorkbookCells = 4'000'000;

inline Failure workbook_is_too_large() {
  return {"A workbook can have at most 4,000,000 cells and 256 MiB of text. Split it."};
}

/// Rows go by their numbers, and columns by their indices.
struct MergedCells {
  std::size_t first_row = 0;
  std::size_t last_row = 0;
  std::size_t first_column = 0;
  std::size_t last_column = 0;
};

/// Cells under a header, from a file, a workbook's tab or the clipboard.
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

  /// What was passed over or guessed in reading it.
  std::vector<std::string> notes;

  // Of a workbook's tab.
  std::string tab;
  /// Its numbers are as they were typed, and not as a format or a language shows them.
  bool has_true_values = false;
  bool has_formulas = false;
  std::vector<MergedCells> merges;
  /// Those with a format that shows decimals.
  std::set<std::size_t> fraction_columns;

  // By column, and known only once the importer has looked at the rows.
  /// The cells of a row such as `int, string, float`, if there was one.
  std::vector<std::string> types;
  std::vector<DecimalMark> marks;

  bool is_laid_over_rows() const { return source >= Source::Cells; }
  /// False past the end of a short row.
  bool has_cell(const SheetRow& row, std::size_t column) const { return column < row.width || column >= header.width; }
  std::string_view type_of(std::size_t column) const {
    return column < types.size() ? std::string_view(types[column]) : "";
  }
  std::string_view header_of(std::size_t column) const;
  std::vector<std::string_view> filled_cells(std::size_t column) const;
  /// "D (price)"
  std::string column_name(std::size_t column) const;
  /// "row 7, column D (price): ...", or in a tab, "cell D7 (price): ...". The row is a number, and the column an index.
  std::string fault_at(std::size_t row, std::size_t column, std::string_view cause) const;
  /// "Column D (price) is passed over: ..."
  std::string passed_over(std::size_t column, std::string_view why) const;
};

/// Keeps the rows that hold something, without the empty cells at their ends.
struct RowGatherer {
  std::vector<SheetRow> rows;
  std::size_t width = 0;

  /// Fails past a limit.
  Result<> add(SheetRow row);
};

/// For a sheet that so far has only rows: finds its header and its origin, and spreads its merged cells.
Result<> find_header(Sheet& sheet, const std::vector<std::string>& expected);

/// Reads CSV or TSV in UTF-8 or UTF-16, and finds the separator, the header and the origin. It leaves out empty rows.
/// `expected` are headers that it is likely to have. Fails on other formats and encodings, and past a limit.
Result<Sheet> read_sheet(std::string bytes, const std::vector<std::string>& expected);

}  // namespace opengdd
