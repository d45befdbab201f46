#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/table/gesture.hpp"

namespace opengdd {

// These throw GestureRefused.

/// Types one text into every cell of a block, but for ids and computed cells. Where the block has number columns,
/// `*1.1` and the like change those alone: an empty cell stays empty, and an integer is rounded. `=-5` is the number
/// -5, which over several cells must be written so.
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
