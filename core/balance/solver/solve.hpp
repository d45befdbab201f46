#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/balance/solver/conflict.hpp"

namespace opengdd {

struct Solution {
  enum class Status : std::uint8_t { Holds, Solved, Conflict, Undecided };

  Status status = Status::Undecided;
  /// When solved: the numbers to write, followers included.
  NumbersByName changes;
  /// For open numbers with no guess, which stay so: numbers with which every rule holds.
  NumbersByName guesses;
  /// When solved for one build: the rules that the changes would make false as written or with the default answers.
  std::vector<std::string_view> breaks;
  Conflict conflict;
  /// The ranged and open numbers of the conflict that stay put, since an answer sets them.
  NumbersByName answered;
  /// When undecided: why.
  std::optional<Failure> obstacle;
};

/// Why these names cannot be locked, if one is no quantity.
std::optional<Failure> fault_of_locks(const View& view, const Locks& locks);

/// Finds numbers that make every rule true at once. Ranged and open numbers may move unless they are locked, and
/// followers move with them. A solution has been put through the real evaluator, and a conflict is proved.
/// For supposed answers, it prefers numbers that break no rule of the package as it is validated.
Solution solve(RuleBook& book, const Locks& locks);

}  // namespace opengdd
