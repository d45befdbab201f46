#include "core/balance/solver/solve.hpp"
#include "core/balance/solver/system_builder.hpp"
#include "core/balance/solver/wording.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/text/numbers.hpp"
#include "tests/support/packages.hpp"
#include "tests/unit/fixture.hpp"
#include "tests/unit/random_tuning.hpp"

namespace opengdd::testing {
namespace {

Solution solution_of(const Fixture& fixture, const Locks& locks = {}) {
  RuleBook book(fixture.package());
  return solve(book, locks);
}

Fixture rules_over(const std::string& tables, const Lines& rules) {
  Lines entries;
  for (const std::string& rule : rules) entries.push_back(fmt::format(R"("r{}": "{}")", entries.size(), rule));
  return Fixture("//- tuning.json\n{" + tables + ", \"rules\": {" + join(entries, ", ") + "}}\n");
}

/// The changes, the rules in conflict, or else the status.
std::string outcome_of_rules(const std::string& tables, const Lines& rules, const Locks& locks = {}) {
  Fixture fixture = rules_over(tables, rules);
  const Solution solution = solution_of(fixture, locks);
  Lines parts(solution.conflict.rules.begin(), solution.conflict.rules.end());
  for (const auto& [name, number] : solution.changes)
    parts.push_back(fmt::format("{}={}", name, format_number(number)));
  if (solution.status == Solution::Status::Solved) {
    fixture.apply(set_numbers(View(fixture.package()), solution.changes));
    CHECK_EQ(fixture.findings(), Lines{});
    CHECK(solution_of(fixture, locks).status == Solution::Status::Holds);
  }
  return parts.empty() ? std::string(name_of(solution.status)) : join(parts, " ");
}

const std::string kTwoCounts =
    R"("values": {"a.x": 5, "a.y": 5, "a.k": 10}, "ranges": {"a.x": [0, 20], "a.y": [0, 100]})";

}  // namespace

TEST_CASE("the solver moves few numbers, each a little, and keeps counts whole while it can") {
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y >= a.k"}), "holds");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y > a.k + 2.5"}), "a.y=8");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y > a.k + 2.5"}, {"a.y"}), "a.x=8");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x > 6.2", "a.x < 6.9"}), "a.x=6.21");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y == 14", "a.x - a.y == 10"}), "a.x=12 a.y=2");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x * 2 == 7", "a.x * a.y == 21"}), "a.x=3.5 a.y=6");
}

TEST_CASE("followers move with a solution, and a formula that matters is part of a conflict") {
  const std::string tables = R"("values": {"a.x": 5, "a.f": 10, "a.g": 11}, "ranges": {"a.x": [0, 20]})";
  CHECK_EQ(outcome_of_rules(tables, {"a.f == a.x * 2", "a.g == a.f + 1", "a.g > 20"}), "a.f=20 a.g=21 a.x=10");
  CHECK_EQ(outcome_of_rules(tables, {"a.f == a.x * 3", "a.g == a.f + 1"}), "a.f=15 a.g=16");
  CHECK_EQ(outcome_of_rules(tables, {"a.f == a.x * 5"}, {"a.f"}), "a.x=2");
  CHECK_EQ(outcome_of_rules(tables, {"a.f == a.x * 2", "a.g == a.f + 1", "a.f > 50"}), "r0 r2");
}

TEST_CASE("a conflict holds only the rules that it needs") {
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.y > 1", "a.k > 11"}), "r1");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x < a.y", "a.x > 1", "a.y <= a.x"}), "r0 r2");
  CHECK_EQ(outcome_of_rules(R"("values": {}, "open": {"a.x": 1, "a.y": null})",
                            {"a.x + a.y > 10", "a.x > 0", "a.x + a.y < 5"}),
           "r0 r2");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x * a.y > 50", "a.x < 19", "a.x + a.y < 14"}), "r0 r2");
}

TEST_CASE("the solver claims nothing of rules that it cannot read") {
  check_contains(solution_of(rules_over(kTwoCounts, {"a.x > a.none"})).obstacle->reason, {"\"r0\"", "`a.none`"});
  check_contains(fault_of_locks(View(rules_over(kTwoCounts, {}).package()), {"a.z"})->reason, {"no number `a.z`"});
}

TEST_CASE("no solution breaks a rule or a range, and no sampled point contradicts a conflict") {
  std::map<Solution::Status, std::size_t> counts;
  for (std::uint32_t seed = 1; seed <= number_from_environment("OPENGDD_SOLVER_SEEDS", 60); ++seed) {
    RandomTuning tuning(seed);
    const std::string text = tuning.text();
    CAPTURE(text);
    const Fixture fixture(Files{{"tuning.json", text}});
    const Solution solution = solution_of(fixture);
    ++counts[solution.status];
    if (solution.status == Solution::Status::Undecided) continue;
    for (int sample = 0; sample < 300 && !solution.conflict.rules.empty(); ++sample) {
      const NumbersByName build = tuning.sample_build();
      REQUIRE(std::ranges::any_of(solution.conflict.rules, [&](std::string_view rule) {
        return !holds_over(tuning.rules.find(rule)->second, build);
      }));
    }
    if (solution.status == Solution::Status::Conflict) continue;
    NumbersByName numbers = solution.changes;
    numbers.insert(tuning.values.begin(), tuning.values.end());
    for (const auto& rule : tuning.rules) REQUIRE(holds_over(rule.second, numbers));
    for (const auto& range : tuning.ranges) REQUIRE(range.second.contains(numbers.at(range.first)));
  }
  CHECK_GT(counts[Solution::Status::Solved], 5);
  CHECK_GT(counts[Solution::Status::Conflict], 5);
}

TEST_CASE("narrowing a box never cuts a point at which the rule holds") {
  std::size_t kept = 0;
  for (std::uint32_t seed = 1; seed <= 150; ++seed) {
    RandomTuning tuning(seed);
    for (const auto& entry : tuning.rules) {
      const Rule& rule = entry.second;
      CAPTURE(rule.line);
      for (int sample = 0; sample < 20; ++sample) {
        const std::array builds{tuning.sample_build(), tuning.sample_build()};
        if (!holds_over(rule, builds[0])) continue;
        Box box;
        for (const std::string& name : rule.names)
          box.push_back(
              {std::min(builds[0].at(name), builds[1].at(name)), std::max(builds[0].at(name), builds[1].at(name))});
        REQUIRE(Enclosure(rule).narrow(box) != Truth::Fails);
        for (std::size_t i = 0; i < box.size(); ++i) REQUIRE(box[i].contains(builds[0].at(rule.names[i])));
        ++kept;
      }
    }
  }
  CHECK_GT(kept, 1000);
}

}  // namespace opengdd::testing
