#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/balance/solver/conflict.hpp"
#include "core/text/result.hpp"

namespace opengdd {

struct Solution {
  enum class Status : std::uint8_t { Holds, Solved, Conflict, Undecided };

  Status status = Status::Undecided;
  /// When solved: the numbers to write, followers included.
  NumbersByName changes;
  /// For open numbers with no guess, which stay so: numbers with which every rule holds.
  NumbersByName guesses;
  /// How many errors in other files than tuning.json and personalization.json stay, since no rule is their cause.
  std::size_t other_errors = 0;
  /// The names of the lines of `_checks` that were false for some record, and still are.
  std::vector<std::string> checks_left_false;
  /// The checks that cannot be read, and so were not tried.
  std::vector<std::string> unreadable_checks;
  /// The rules, checks and results that other presets still break, each with those presets.
  std::map<std::string, std::vector<std::string>> false_under;
  /// There are too many presets to be sure that this lists them all.
  bool has_untried_presets = false;
  Conflict conflict;
  /// The numbers of the conflict that stay put, since an answer sets them.
  std::vector<std::string> answered;
  /// When undecided: why.
  std::string obstacle;

  bool is_met() const { return status == Status::Holds || status == Status::Solved; }
};

/// Finds numbers that make every rule and check true at once: as written, with the default answers, and with `answers`,
/// which must be valid. Ranged and open numbers may move unless they are locked, and followers move with them. Whatever
/// held goes on holding: each rule and each check under every preset, and each contract's rules and ranges. A solution
/// has been put through a Build, and a conflict is proved. Fails for a lock that names no number.
Result<Solution> solve(const Design& design, const TypedPairs& answers, const Locks& locks,
                       const Cancellation& cancellation = {});

}  // namespace opengdd
