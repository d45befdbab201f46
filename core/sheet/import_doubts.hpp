#pragma once

#include "core/sheet/import.hpp"
#include "core/sheet/sheet_ids.hpp"

namespace opengdd {

// Each adds notes on what the plan may do, but its author is likely to regret.

/// For a new collection. A download is called `items (1).csv`, or `Fenlight - items.csv`.
void note_similar_tables(const Design& design, ImportPlan& plan);
/// Such as `con`, for constitution.
void note_device_names(ImportPlan& plan);
/// A heading between the rows, or a remark under them, becomes a record.
void note_bare_rows(const Sheet& sheet, const SheetIds& ids, ImportPlan& plan);

}  // namespace opengdd
