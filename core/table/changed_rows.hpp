#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/model/design.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// The ids of the rows that may have been added, removed or changed, given the paths whose text or findings changed.
/// Nothing when any row may have changed, so that the whole table must be read again.
std::optional<std::set<std::string>> rows_changed_by(const Design& design, const TableLayout& layout,
                                                     const std::set<std::string>& paths);

}  // namespace opengdd
