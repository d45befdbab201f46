#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// §1a, on 01-overview.md as a whole. It reads no further than the end of the block.
void check_fantasy(Check& check);

}  // namespace opengdd
