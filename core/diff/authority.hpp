#pragma once

#include "core/diff/difference.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// The passages whose authority (§2) changed, and the Delegated or personalized ones that came or went.
/// A passage is followed through a move to another chapter, and through light rewording.
std::vector<Difference> compare_authority(const Package& before, const Package& after);

}  // namespace opengdd
