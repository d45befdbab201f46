#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/table/gesture.hpp"

namespace opengdd {

// These throw GestureRefused.

/// Types one text into every editable cell of a block. Arithmetic such as `*1.1` changes only the cells that hold
/// numbers, and rounds integers. Over several cells `-5` is refused as ambiguous: `-=5` subtracts, and `=-5` sets.
Change type_into(const Design& design, const TableLayout& layout, const CellBlock& block, std::string_view text);

/// One entry of a list, with a text for each of the list's fields.
struct TypedEntry {
  /// The index of the old entry that it continues, whose notes it keeps.
  std::optional<std::size_t> was;
  std::vector<std::string> cells;
};

/// The columns of a list's own table. None for any other column.
std::vector<TableColumn> entry_columns_of(const TableColumn& list);
/// Replaces a list's entries. One with no text is left out.
Change set_entries(const Design& design, const TableLayout& layout, std::string_view row, std::string_view column,
                   const std::vector<TypedEntry>& entries);

}  // namespace opengdd
