#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// §2a's tie-break rule, for the Fixed paragraphs of a block. A quote can hold several.
void review_tie_breaks(Check& check, const std::vector<ChapterLine>& lines);

}  // namespace opengdd
