#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// ADVICE_NEAR_TEST, for a line of a block. Returns the `AT-<n>` of a test's heading, whether or not it counts.
Span check_test_heading(Check& check, const std::vector<ChapterLine>& lines, std::size_t index);

/// ADVICE_BROKEN_LINK, for every `AT-<n>` in some text of a chapter but the one at `own_name`, which declares a test.
/// Records each as a use of its test.
void check_test_numbers(Check& check, Span words, Span own_name);

}  // namespace opengdd
