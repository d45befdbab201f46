#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

struct Outcome {
  double value = 0;
  double chance = 0;

  bool operator==(const Outcome&) const = default;
};

/// Everything that a roll can give, with the exact chance of each: nothing is sampled. A truth is 1 or 0.
///
/// Values that differ only by the rounding of arithmetic, as 0.1 + 0.2 and 0.3 do, are one outcome, with the shorter
/// value. Whatever takes `steps_left` subtracts its work from it, in steps of about 10 ns, and fails rather than
/// overdraw it or make more than kMostOutcomes. It also fails on a value that is not finite.
class Distribution {
 public:
  static constexpr std::size_t kMostOutcomes = 200'000;
  /// A fair allowance for one formula.
  static constexpr std::int64_t kUsualSteps = 50'000'000;

  /// A roll, and how often it is the one that is made.
  struct Branch {
    const Distribution* roll;
    double weight;
  };
  struct Cards {
    double value;
    double copies;
  };

  /// The failure for want of steps.
  static Failure too_slow();

  static Distribution certain(double value) { return Distribution({{value, 1}}); }
  /// 1 with that chance, and otherwise 0.
  static Result<Distribution> happens(double chance);
  /// The total of `count` dice.
  static Result<Distribution> dice(double count, double sides, std::int64_t& steps_left);
  /// One of `weighted`, whose chances are weights: none negative, and not all zero.
  static Result<Distribution> pick(std::vector<Outcome> weighted, std::int64_t& steps_left);
  /// The same over rolls. A branch whose weight is zero needs no roll.
  static Result<Distribution> mix(const std::vector<Branch>& branches, std::int64_t& steps_left);
  /// The total of a hand of `count` cards, drawn without putting back.
  static Result<Distribution> draw(std::vector<Cards> deck, double count, std::int64_t& steps_left);

  Result<Distribution> map(const std::function<double(double)>& function, std::int64_t& steps_left) const;
  /// A function of this roll and an independent one.
  Result<Distribution> combine(const Distribution& other, const std::function<double(double, double)>& function,
                               std::int64_t& steps_left) const;
  /// `combine` by addition, which is far quicker where all outcomes are whole.
  Result<Distribution> plus(const Distribution& other, std::int64_t& steps_left) const;

  /// Least first. There is at least one, and every chance is above zero.
  const std::vector<Outcome>& outcomes() const { return outcomes_; }

  // These lose the noise of their sums, so that an even chance is exactly 0.5.

  double average() const;
  /// How often the outcome is not 0.
  double chance() const;
  /// The least outcome that is reached or undercut at least `share` of the time.
  Result<double> percentile(double share) const;

  bool operator==(const Distribution&) const = default;

 private:
  explicit Distribution(std::vector<Outcome> outcomes) : outcomes_(std::move(outcomes)) {}
  static Result<Distribution> from(Result<std::vector<Outcome>> outcomes);

  std::vector<Outcome> outcomes_;
};

}  // namespace opengdd
