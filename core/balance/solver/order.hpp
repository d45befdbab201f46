#pragma once

#include "core/balance/solver/system.hpp"

namespace opengdd {

/// Whether the comparisons form a cycle with a strict one in it, as `a < b` and `b <= a` do. That is a contradiction
/// which splitting boxes cannot prove, since every box on the line a = b stays undecided.
bool has_strict_cycle(const System& system);

}  // namespace opengdd
