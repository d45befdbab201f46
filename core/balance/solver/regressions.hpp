#pragma once

#include <optional>
#include <vector>

#include "core/balance/solver/problem.hpp"

namespace opengdd {

struct Regressions {
  /// Each holds now under its answers, and would not afterwards. Of a line that breaks in many builds or for many
  /// records, only the worst cases are here.
  std::vector<Requirement> broken;
  /// One for which the search over the answers gave up.
  std::optional<Requirement> unsettled;
};

/// What writing these numbers would do to the rules and the checks, under every way to answer the choice questions.
Regressions regressions_of(const Problem& problem, const NumbersByName& changes);

}  // namespace opengdd
