#pragma once

#include <cstdint>
#include <vector>

#include "core/balance/enclosure.hpp"
#include "core/balance/rule_model.hpp"

namespace opengdd {

enum class Outlook : std::uint8_t { AlwaysHolds, Breakable, Undecided };

struct Proof {
  Outlook outlook = Outlook::Undecided;
  /// For a breakable rule: a number for each quantity, over which `evaluate` has found that it does not hold.
  std::vector<double> witness;
  /// About how many steps of arithmetic it took.
  std::size_t steps = 0;
};

/// Each quantity's freedom.
Box box_of(const RuleModel& model);

/// Decides the rule over `box`, within about `budget` evaluations.
Proof prove_over(const RuleModel& model, const Box& box, std::size_t budget);

/// Decides the rule over all that a build may choose. A witness is made for reading: it keeps the present numbers
/// where it can, and moves a number without a range only when the ranges alone cannot break the rule.
Proof prove(const RuleModel& model);

}  // namespace opengdd
