#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/sheet/sheet.hpp"
#include "core/text/result.hpp"

namespace opengdd {

// The .xlsx format (ECMA-376), as tabs of cells. It knows nothing of tables.

struct WorkbookCell {
  /// A truth value is `true` or `false`, a date is as `date_or_time_of` gives it, and an error is such as `#REF!`.
  enum class Kind : std::uint8_t { Text, Number, Truth, Date, Error };

  std::size_t column = 0;
  Kind kind = Kind::Text;
  /// Its value, whatever its format shows. Never empty.
  std::string text;
  bool is_formula = false;
  bool shows_decimals = false;
  /// For writing: whether it looks as the cells of a Computed column do.
  bool is_set_apart = false;
};

struct WorkbookRow {
  /// From 1.
  std::size_t number = 0;
  std::vector<WorkbookCell> cells;
};

/// How a column is dressed. Only writing uses it.
struct WorkbookColumn {
  /// Text keeps what is typed as it is. Computed is set apart.
  enum class Style : std::uint8_t { General, Text, Lines, Computed, Percent };

  Style style = Style::General;
  /// In characters. 0 hides it.
  std::size_t width = 0;
  /// On its header.
  std::string note;
  /// The formula of its drop-down list: `"food,tool"`, or a range.
  std::string choices;
  bool allows_only_choices = false;
};

struct WorkbookTab {
  std::string name;
  /// A hidden tab's rows are not read.
  bool is_hidden = false;
  /// Those that hold something, in order.
  std::vector<WorkbookRow> rows;
  std::vector<MergedCells> merges;
  /// If it has any, its first row is a header, which is frozen and has filters.
  std::vector<WorkbookColumn> columns;
};

/// Whether the bytes start as a workbook of any program does.
bool is_workbook(std::string_view bytes);
/// A formula gives its saved result, or else the error kNoResult. Fails on the other formats of workbooks, by their
/// names, on a damaged or encrypted one, and past a limit.
Result<std::vector<WorkbookTab>> read_xlsx(std::string_view bytes);

std::string write_xlsx(const std::vector<WorkbookTab>& tabs);
/// `'items'!$A$2:$A$9`
std::string column_range(std::string_view tab, std::size_t column, std::size_t first_row, std::size_t last_row);

}  // namespace opengdd
