#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// Everything that one block of a chapter declares, cites or gets wrong, apart from a test.
void check_chapter_block(Check& check);

}  // namespace opengdd
