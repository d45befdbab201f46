#pragma once

#include "core/model/edits/change.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// Sets and clears cells, and adds and removes rows, as one minimal change: see `edit_records`. Each field of a RowEdit
/// is a TableColumn's `field`, with what a CellReader gave.
/// In `tuning`, a range needs both ends. When an edit sets only one end of a new range, the other is the key's value,
/// and when it clears only one end, the range goes.
Result<Change> edit_table(const Design& design, const TableLayout& layout, const RowEdits& edits);

/// Null when the edit leaves that field alone.
const Datum* cell_in(const RowEdit& row, std::string_view field);
/// What `edit_table` makes of one row of `tuning`.
Result<KeyEdit> key_edit_for(const View& view, const RowEdit& row);

}  // namespace opengdd
