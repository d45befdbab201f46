#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// ADVICE_MERGE_CONFLICT, for the lines of a block: once for each conflict, or for each marker that a half-finished
/// merge left behind. A test's JSON names a conflict in its own error.
void check_merge_conflicts(Check& check, const std::vector<ChapterLine>& lines);

}  // namespace opengdd
