#pragma once

#include "core/balance/solver/problem.hpp"

namespace opengdd {

struct SampledSolution {
  /// With their followers and stored results.
  NumbersByName changes;
  /// With any of these, no numbers were found.
  std::vector<Requirement> unmet;
};

/// Puts `changes` through real builds, and moves further numbers until every requirement holds in them. It tries
/// values, so it works for any formula and proves nothing when it fails.
SampledSolution complete_by_sampling(const Problem& problem, const NumbersByName& changes);

}  // namespace opengdd
