#pragma once

#include <span>
#include <vector>

#include "core/balance/enclosure.hpp"

namespace opengdd {

/// Where a rule holds and fails as one of its numbers moves. Each list is in order, and no two of its ranges touch.
struct Sweep {
  std::vector<Range> holding;
  std::vector<Range> failing;
  /// False when the work ran out, so that some numbers are in neither list.
  bool is_complete = true;
};

/// How many times a rule of this length may be evaluated in answer to one question.
std::size_t budget_for(const Condition& rule);

/// Moves the number at `index` through `domain` and keeps the other `numbers`. Each bound is exact to the last bit.
/// Takes each evaluation from `budget`. What lies near the number's own value is decided first.
Sweep sweep(Enclosure& rule, std::span<const double> numbers, std::size_t index, Range domain, std::size_t& budget);

}  // namespace opengdd
