#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// ADVICE_NEAR_TAG, for one of the prose lines of a block.
void check_near_tag(Check& check, const std::vector<ChapterLine>& lines, std::size_t index);
/// The same for some running text of that line: a tag in its middle, as a formatter leaves it after joining two lines.
void check_joined_tags(Check& check, const std::vector<ChapterLine>& lines, std::size_t index, Span words);

}  // namespace opengdd
