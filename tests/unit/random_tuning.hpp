#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>

#include "core/balance/overview.hpp"
#include "core/format/shape.hpp"

namespace opengdd {

/// A tuning.json of random ranges and rules. The same seed gives the same file on every platform.
class RandomTuning {
 public:
  explicit RandomTuning(std::uint32_t seed);

  std::string text() const;
  /// An end of the range, a number beside an end, a round number, or any other.
  double sample(Range range);
  /// One choice that a build could make.
  NumbersByName sample_build();

  /// Recomputes the key of each rule `key == expression` that is a formula and that `is_wanted`. Returns those keys.
  std::set<std::string> follow_formulas(
      NumbersByName& numbers, const std::function<bool(const std::string& key, const Rule& formula)>& is_wanted) const;

  NumbersByName values;
  std::map<std::string, Range, std::less<>> ranges;
  std::map<std::string, Rule, std::less<>> rules;
  /// The one open key, which may have no range.
  std::string open_key;

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  double short_number();
  std::string expression(int depth);
  std::string rule_line();
  const Rule* only_equation_of(const std::string& key) const;

  std::mt19937 random_;
};

inline Overview whole_overview_of(const Package& package) {
  RuleBook book(package);
  return overview_of(book);
}

/// By the real evaluator.
bool holds_over(const Rule& rule, const NumbersByName& numbers);

}  // namespace opengdd
