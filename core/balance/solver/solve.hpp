#pragma once

#include <cstdint>
#include <optional>

#include "core/balance/solver/conflict.hpp"

namespace opengdd {

struct Solution {
  enum class Status : std::uint8_t { Holds, Solved, Conflict, Undecided };

  Status status = Status::Undecided;
  /// When solved: the numbers to write, followers included.
  NumbersByName changes;
  /// For open numbers with no guess, which stay so: numbers with which every rule holds.
  NumbersByName guesses;
  Conflict conflict;
  /// When undecided: why.
  std::optional<Failure> obstacle;
};

/// Why these names cannot be locked, if one is no quantity.
std::optional<Failure> fault_of_locks(const View& view, const Locks& locks);

/// Finds numbers that make every rule true at once. Ranged and open numbers may move unless they are locked, and
/// followers move with them. A solution has been put through the real evaluator, and a conflict is proved.
Solution solve(RuleBook& book, const Locks& locks);

}  // namespace opengdd
