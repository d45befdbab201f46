#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// §2 and §2c, for the lines of one block.
void check_tags(Check& check, const std::vector<ChapterLine>& lines);

/// §2c rule 5, on the package's folder.
void check_initial_ruleset(Check& check);

}  // namespace opengdd
