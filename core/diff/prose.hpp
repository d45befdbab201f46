#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/design.hpp"

namespace opengdd {

/// The passages whose authority (§2) changed, and the Delegated or personalized ones that came or went.
/// A passage is followed through a move to another chapter, and through light rewording.
std::vector<Difference> compare_authority(const Design& before, const Design& after);

/// The same, and each other sentence outside the tests that came, went, was reworded or changed its ruleset, and
/// each numbered list or block of code whose order changed.
std::vector<Difference> compare_wording(const Design& before, const Design& after);

/// The chapters that do not say the same words in the same order.
std::set<std::string> reworded_chapters(const Design& before, const Design& after);

}  // namespace opengdd
