#pragma once

#include "core/balance/solver/system.hpp"

namespace opengdd {

/// Whether the constraints put whole sides in a cycle that holds a strict step, as `a < b` and `b <= a` do.
/// No cutting of boxes can refute that, since its sides touch all along a line.
bool has_strict_cycle(const System& system);

}  // namespace opengdd
