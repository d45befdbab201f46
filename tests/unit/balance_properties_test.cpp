// Every claim of the reasoning, put to the real evaluator over random rules and ranges.

#include <doctest/doctest.h>

#include "core/balance/number_line.hpp"
#include "core/balance/overview.hpp"
#include "core/balance/repair.hpp"
#include "core/index/package.hpp"
#include "core/language/file_types.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"
#include "tests/unit/random_tuning.hpp"

namespace opengdd {
namespace {

constexpr int kSamplesPerClaim = 60;

/// Calls `test` for each seed, and returns the sum of its results: how many claims it tried.
template <typename Test>
std::size_t for_each_random_tuning(Test test) {
  const unsigned seeds = testing::number_from_environment("OPENGDD_BALANCE_SEEDS", 400);
  std::size_t claims = 0;
  for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
    RandomTuning tuning(seed);
    INFO("seed ", seed, ": ", tuning.text());
    Package package(classify_file);
    package.set_file("tuning.json", {}, tuning.text());
    package.update();
    claims += test(tuning, package);
  }
  return claims;
}

/// Whether the rules that read the moved numbers hold, and those numbers are in their ranges.
bool hold_after_moving(const RandomTuning& tuning, const NumbersByName& numbers, const std::set<std::string>& moved) {
  const auto is_moved = [&](const std::string& name) { return moved.contains(name); };
  return std::ranges::all_of(tuning.rules,
                             [&](const auto& rule) {
                               return std::ranges::none_of(rule.second.names, is_moved) ||
                                      holds_over(rule.second, numbers);
                             }) &&
         std::ranges::all_of(tuning.ranges, [&](const auto& range) {
           return !is_moved(range.first) || range.second.contains(numbers.at(range.first));
         });
}

/// With the key's followers moving along.
bool rules_hold_with(const RandomTuning& tuning, std::string_view key, double number) {
  NumbersByName numbers = tuning.values;
  numbers[std::string(key)] = number;
  std::set<std::string> moved{std::string(key)};
  tuning.follow_formulas(numbers, [&](const std::string& follower, const Rule& formula) {
    if (follower != key && std::any_of(formula.names.begin() + 1, formula.names.end(),
                                       [&](const std::string& name) { return moved.contains(name); }))
      moved.insert(follower);
    return follower != key && moved.contains(follower);
  });
  return hold_after_moving(tuning, numbers, moved);
}

Range allowed_range(const RandomTuning& tuning, std::string_view key) {
  const auto range = tuning.ranges.find(key);
  return range == tuning.ranges.end() ? kEveryNumber : range->second;
}

void check_no_build_breaks(RandomTuning& tuning, const Rule& rule) {
  for (int i = 0; i < kSamplesPerClaim; ++i) {
    NumbersByName build = tuning.sample_build();
    // A build computes an open number that has a formula and no range.
    tuning.follow_formulas(build, [&](const std::string& key, const Rule& /*formula*/) {
      return key == tuning.open_key && !tuning.ranges.contains(key);
    });
    REQUIRE(holds_over(rule, build));
  }
}

}  // namespace

TEST_CASE("no sampled build breaks a rule that always holds") {
  const auto proofs = for_each_random_tuning([](RandomTuning& tuning, const Package& package) {
    std::size_t count = 0;
    for (const RuleOverview& rule : whole_overview_of(package).rules) {
      if (rule.outlook != Outlook::AlwaysHolds) continue;
      check_no_build_breaks(tuning, tuning.rules.find(rule.name)->second);
      ++count;
    }
    return count;
  });
  CHECK(proofs > 80);
}

TEST_CASE("every witness is a choice that a build may make, and breaks its rule") {
  std::size_t undecided = 0;
  const auto witnesses = for_each_random_tuning([&](const RandomTuning& tuning, const Package& package) {
    std::size_t count = 0;
    for (const RuleOverview& rule : whole_overview_of(package).rules) {
      if (rule.outlook == Outlook::Undecided) ++undecided;
      if (rule.outlook != Outlook::Breakable) continue;
      REQUIRE_FALSE(holds_over(tuning.rules.find(rule.name)->second, rule.witness));
      for (const auto& chosen : rule.witness) {
        const bool can_move = chosen.first == tuning.open_key || tuning.ranges.contains(chosen.first);
        REQUIRE(allowed_range(tuning, chosen.first).contains(chosen.second));
        REQUIRE((can_move || chosen.second == tuning.values.at(chosen.first)));
      }
      ++count;
    }
    return count;
  });
  CHECK(witnesses > 300);
  CHECK(undecided < witnesses / 25);
}

TEST_CASE("safe values are safe, and no other value is") {
  const auto stretches = for_each_random_tuning([](RandomTuning& tuning, const Package& package) {
    std::size_t count = 0;
    for (const NumberOverview& number : whole_overview_of(package).numbers) {
      const std::string_view key = number.quantity.name;
      for (const SafeStretch& stretch : number.safe.stretches) {
        REQUIRE(stretch.shown.low <= stretch.shown.high);
        REQUIRE((stretch.exact.contains(stretch.shown.low) && stretch.exact.contains(stretch.shown.high)));
        for (int i = 0; i < 12; ++i) REQUIRE(rules_hold_with(tuning, key, tuning.sample(stretch.exact)));
        ++count;
      }
      for (int i = 0; i < kSamplesPerClaim && number.safe.is_complete; ++i) {
        const double tried = tuning.sample(allowed_range(tuning, key));
        // Without a range, a stretch that lies wholly among the vast numbers is not listed.
        if (!number.quantity.range && std::abs(tried) > kVast) continue;
        REQUIRE(number.safe.contains(tried) == rules_hold_with(tuning, key, tried));
      }
    }
    return count;
  });
  CHECK(stretches > 500);
}

TEST_CASE("every repair stays in range and leaves all the rules that it touches true") {
  const auto repairs = for_each_random_tuning([](const RandomTuning& tuning, const Package& package) {
    std::size_t count = 0;
    RuleBook book(package);
    for (const auto& rule : tuning.rules) {
      for (const std::string_view number : numbers_to_repair(book, rule.first)) {
        const auto found = repair_by(book, rule.first, number);
        if (!found) continue;
        const Repair& repair = *found;
        REQUIRE_FALSE(holds_over(rule.second, tuning.values));
        REQUIRE(repair.written);
        REQUIRE(allowed_range(tuning, repair.name).contains(repair.written->number));
        NumbersByName numbers = repair.followers;
        numbers.emplace(repair.name, repair.written->number);
        std::set<std::string> moved;
        for (const auto& entry : numbers) moved.insert(entry.first);
        numbers.insert(tuning.values.begin(), tuning.values.end());
        REQUIRE(hold_after_moving(tuning, numbers, moved));
        REQUIRE(holds_over(rule.second, numbers));
        ++count;
      }
    }
    return count;
  });
  CHECK(repairs > 100);
}

TEST_CASE("narrowed ranges keep their values, and no sampled build breaks the rule inside them") {
  const auto narrowings = for_each_random_tuning([](const RandomTuning& tuning, const Package& package) {
    std::size_t count = 0;
    RuleBook book(package);
    for (const auto& rule : tuning.rules) {
      for (const Narrowing& narrowing : narrowings_of(book, rule.first)) {
        RandomTuning narrowed = tuning;
        for (const NarrowedRange& change : narrowing) {
          Range& range = narrowed.ranges.find(change.key)->second;
          REQUIRE((range.contains(change.range.low) && range.contains(change.range.high)));
          REQUIRE(change.range.contains(tuning.values.find(change.key)->second));
          range = change.range;
        }
        check_no_build_breaks(narrowed, rule.second);
        ++count;
      }
    }
    return count;
  });
  CHECK(narrowings > 50);
}

}  // namespace opengdd
