#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// A gesture is one thing that a user does in a table's view. It becomes one Change, or is refused as a whole.

/// Cells, by the ids of their rows and the names of their columns, in the order in which the view shows them.
struct CellBlock {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
};

/// A typed number, or what typed arithmetic makes of `old`.
Result<double> number_typed_over(std::optional<double> old, std::string_view text, bool is_integer);

/// Types one text into every editable cell of a block. Arithmetic such as `*1.1` changes only the cells that hold
/// numbers, and rounds integers. Over several cells `-5` is refused as ambiguous: `-=5` subtracts, and `=-5` sets.
/// Among percentages, `25` is 25% and `+5` adds five points.
Result<Change> type_into(const Design& design, const TableLayout& layout, const CellBlock& block,
                         std::string_view text);

/// One entry of a list, with a text for each of the list's fields.
struct TypedEntry {
  /// The index of the old entry that it continues, whose notes it keeps.
  std::optional<std::size_t> was;
  std::vector<std::string> cells;
};

/// The columns of a list's own table. None for any other column.
std::vector<TableColumn> entry_columns_of(const TableColumn& list);
/// Replaces a list's entries. One with no text is left out.
Result<Change> set_entries(const Design& design, const TableLayout& layout, const std::string& row,
                           const std::string& column, const std::vector<TypedEntry>& entries);

}  // namespace opengdd
