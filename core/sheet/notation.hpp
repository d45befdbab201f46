#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/sheet/sheet.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// How a sheet writes its numbers, and what a spreadsheet does to them without being asked.

/// Mixed when the two disagree. Unknown agrees with any.
DecimalMark common_mark(DecimalMark a, DecimalMark b);

/// The decimal mark of each column. A column's own numbers decide. If they do not, the sheet's columns of numbers do,
/// and never its text. `types` has Any for a column whose type is yet to be guessed.
std::vector<DecimalMark> decimal_marks_of(const Sheet& sheet, const std::vector<ColumnType>& types);

/// Whether the cell is this number, perhaps cut to the nine or more digits that a spreadsheet shows by default.
bool shows_number(std::string_view cell, double number, DecimalMark mark);

/// A cell, and the number that it held before a spreadsheet had it.
struct NumberCell {
  std::string_view text;
  std::optional<double> before;
};

struct Reformatting {
  /// Indices of the cells that differ only because of it.
  std::vector<std::size_t> cells;
  /// False when a person may as well have typed them.
  bool is_certain = false;
  std::string_view cause;
  std::string_view remedy;
};

/// Finds a column that was saved with fewer decimals than it has, or in a language that reads 0.125 as 125.
Reformatting find_reformatting(const std::vector<NumberCell>& column, DecimalMark mark, bool is_our_sheet);

}  // namespace opengdd
