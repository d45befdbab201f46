#pragma once

#include "core/table/table.hpp"
#include "server/operations/editing.hpp"

namespace opengdd {

/// Before a key, it names the key's range.
constexpr std::string_view kRangePrefix = "ranges.";

/// The request's edits as one change, with all that follows from them, whatever errors that adds.
Result<Change> change_of_values(Package& package, const SetRequest& request, const Cancellation& cancellation);

/// What a cell holds once `edit` is made at `path` inside it. `path` is empty for the cell itself, or as in
/// `[0].weight`: see ValueEdit. A missing Datum clears the cell.
Result<Datum> cell_after(const View& view, const TableColumn& column, const Value& old, std::string_view path,
                         const ValueEdit& edit);

}  // namespace opengdd
