#pragma once

#include <optional>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// Why a package cannot be compared. What a file that does not parse holds would seem removed.
std::optional<Failure> obstacle_to_comparing(const Package& package);

/// How two packages differ as designs, by subject. Formatting and the order of entries make no difference.
std::vector<Difference> compare_designs(const Package& before, const Package& after);

}  // namespace opengdd
