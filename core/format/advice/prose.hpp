#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// Hands each line and each inline part of a block to the advice about it. It rides on the block's own check, whose
/// lines and inline code it is given.
void advise_on_prose(Check& check, const std::vector<ChapterLine>& lines, const std::vector<CodeSpan>& code);

}  // namespace opengdd
