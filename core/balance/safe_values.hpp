#pragma once

#include <vector>

#include "core/balance/followers.hpp"
#include "core/balance/rule_book.hpp"

namespace opengdd {

/// An unbroken run of safe values.
struct SafeStretch {
  Range exact;
  /// Inside `exact`, with short ends.
  Range shown;
  /// The rule that fails just past each end. Empty at an end of the number's range.
  std::string_view low_rule;
  std::string_view high_rule;
  /// Nothing short of overflow bounds it on that side.
  bool is_endless_below = false;
  bool is_endless_above = false;
};

/// The values that one number can take, inside its range, with its followers moving along, the others fixed and every
/// rule true.
struct SafeValues {
  /// In order.
  std::vector<SafeStretch> stretches;
  /// The rules that exclude some value.
  std::vector<std::string_view> limiting_rules;
  /// The rules that read the number, but are at fault or wait for an open number with no guess.
  std::vector<std::string_view> skipped_rules;
  /// False when the work ran out. The stretches are safe all the same.
  bool is_complete = true;
  /// Checks or formulas were tried at sample values, so a narrow gap in a stretch may have been missed.
  bool is_sampled = false;
  /// The checks and formulas that read the number, but would take too long to try.
  std::vector<std::string_view> untried;

  bool contains(double number) const;
};

/// The rules that read the number or one of these followers, in the order of their names.
std::vector<std::string_view> rules_reading(const Design& design, std::string_view name,
                                            const std::vector<Follower>& followers);

/// If a default answer replaces the written number, `environment` says which of the two moves. Otherwise the rules must
/// hold in both environments, as they must for the package to be valid.
SafeValues safe_values_of(RuleBook& book, const Quantity& quantity, const std::vector<Follower>& followers,
                          Environment environment, const std::set<std::string_view>& rules_left_out = {});

}  // namespace opengdd
