#pragma once

#include <vector>

#include "core/sheet/columns.hpp"
#include "core/table/record_finder.hpp"

namespace opengdd {

// Which column says what each row is, in a sheet that has none called `id`.

/// Gives a header to a first column that has none, if it names the rows: `Name`, or `id` for ids, keys and numbers.
void head_key_column(Sheet& sheet);

/// Moves `columns.ids` off the first column where another names the rows better.
void choose_key_column(const Design& design, const TableLayout& layout, const Sheet& sheet, SheetColumns& columns,
                       RecordFinder& records);

/// The indices of the rows of each id. A row without an id or a name goes on from the one above it.
std::vector<std::vector<std::size_t>> rows_by_id(const Sheet& sheet, const SheetColumns& columns);
/// Whether that is too usual to be a slip.
bool has_several_rows_for_most_ids(const Sheet& sheet, const SheetColumns& columns);

}  // namespace opengdd
