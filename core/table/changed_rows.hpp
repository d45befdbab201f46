#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/model/design.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// The ids of the rows that may have come, gone or changed, after these paths have had their text or their findings
/// changed. Nothing when that is not worth telling from all of them.
std::optional<std::set<std::string>> rows_changed_by(const Design& design, const TableLayout& layout,
                                                     const std::set<std::string>& paths);

}  // namespace opengdd
