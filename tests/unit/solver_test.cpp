#include "core/balance/solver/solve.hpp"
#include "core/balance/solver/wording.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/text/numbers.hpp"
#include "tests/support/packages.hpp"
#include "tests/unit/fixture.hpp"
#include "tests/unit/random_tuning.hpp"

namespace opengdd::testing {
namespace {

Solution solution_of(const Fixture& fixture, const Locks& locks = {}) { return *solve(fixture.package(), {}, locks); }

Fixture rules_over(const std::string& tables, const Lines& rules) {
  Lines entries;
  for (const std::string& rule : rules) entries.push_back(fmt::format(R"("r{}": "{}")", entries.size(), rule));
  return Fixture("//- tuning.json\n{" + tables + ", \"rules\": {" + join(entries, ", ") + "}}\n");
}

/// The changes, the rules in conflict, or else the status.
std::string outcome_of_rules(const std::string& tables, const Lines& rules, const Locks& locks = {}) {
  Fixture fixture = rules_over(tables, rules);
  const Solution solution = solution_of(fixture, locks);
  Lines parts;
  for (const Requirement& requirement : solution.conflict.requirements) parts.push_back(requirement.name);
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
const std::string kTwoAmounts = R"("values": {"a.x": 5, "a.y": 5}, "ranges": {"a.x": [0.0, 20.0], "a.y": [0, 100]})";

std::string summary_of(const Fixture& fixture, const Locks& locks = {}) {
  return describe_solution(View(fixture.package()), solution_of(fixture, locks)).headline;
}

}  // namespace

TEST_CASE("the solver moves few numbers, each a little, and keeps counts whole") {
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y >= a.k"}), "holds");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y > a.k + 2.5"}), "a.y=8");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y > a.k + 2.5"}, {"a.y"}), "a.x=8");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x > 6.2", "a.x < 6.9"}), "r0 r1");
  CHECK_EQ(outcome_of_rules(kTwoAmounts, {"a.x > 6.2", "a.x < 6.9"}), "a.x=6.21");
  CHECK_EQ(outcome_of_rules(R"("values": {"a.p": 0}, "ranges": {"a.p": [0, 1]})", {"a.p >= 0.25"}), "a.p=0.25");
  CHECK_EQ(outcome_of_rules(R"("values": {}, "open": {"a.lives": 3})", {"a.lives > 3"}), "a.lives=4");
  CHECK_EQ(outcome_of_rules(kTwoCounts, {"a.x + a.y == 14", "a.x - a.y == 10"}), "a.x=12 a.y=2");
  CHECK_EQ(outcome_of_rules(kTwoAmounts, {"a.x * 2 == 7", "a.x * a.y == 21"}), "a.x=3.5 a.y=6");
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

TEST_CASE("a conflict blames the locks or the count that cause it, and only those") {
  const Fixture sum = rules_over(kTwoCounts, {"a.x + a.y > 50"});
  check_contains(summary_of(sum, {"a.y", "a.k"}), {"A lock is the cause: unlock `a.y`."});
  check_contains(summary_of(rules_over(kTwoCounts, {"a.x + a.y > 12"}), {"a.x", "a.y"}), {"unlock `a.x` or `a.y`."});
  check_contains(summary_of(rules_over(kTwoCounts, {"a.x + a.y > 119"}), {"a.x", "a.y"}), {"unlock `a.x` and `a.y`."});
  CHECK(solution_of(rules_over(kTwoCounts, {"a.x + a.y > 500"}), {"a.x"}).conflict.locks.empty());
  check_contains(summary_of(rules_over(kTwoCounts, {"a.x * 2 == 7"})), {"Only a fraction in `a.x`"});
}

TEST_CASE("a number outside its range is moved into it, though no rule reads it") {
  const std::string tables = R"("values": {"a.x": 30}, "ranges": {"a.x": [0, 20]})";
  CHECK_EQ(outcome_of_rules(tables, {}), "a.x=20");
  check_contains(summary_of(rules_over(tables, {}), {"a.x"}), {"`a.x` is locked at 30, which is outside its range"});
}

TEST_CASE("a long curve with floor is solved, and proved") {
  Lines values{R"("xp.l0": 100, "xp.growth": 0.1)"};
  Lines rules{"xp.l40 <= 3000"};
  for (int level = 1, xp = 100; level <= 40; ++level) {
    values.push_back(fmt::format(R"("xp.l{}": {})", level, xp += xp / 10));
    rules.push_back(fmt::format("xp.l{0} == xp.l{1} + floor(xp.l{1} * xp.growth)", level, level - 1));
  }
  const std::string tables = R"("values": {)" + join(values, ", ") + R"(}, "ranges": {"xp.growth": [0.05, 0.2]})";
  check_contains(outcome_of_rules(tables, rules), {"xp.growth=0.0", "xp.l40="});
  CHECK_EQ(solution_of(rules_over(tables, rules), {"xp.growth"}).conflict.locks, Lines{"xp.growth"});
}

TEST_CASE("the solver claims nothing of rules that it cannot read") {
  check_contains(solution_of(rules_over(kTwoCounts, {"a.x > a.none"})).obstacle, {"\"r0\"", "`a.none`"});
  check_contains(solve(rules_over(kTwoCounts, {}).package(), {}, {"a.z"}).error().reason, {"no number `a.z`"});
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
    for (int sample = 0;
         sample < 300 && solution.status == Solution::Status::Conflict && solution.conflict.counts.empty(); ++sample) {
      const NumbersByName build = tuning.sample_build();
      REQUIRE(std::ranges::any_of(solution.conflict.requirements, [&](const Requirement& rule) {
        return !holds_over(tuning.rules.find(rule.name)->second, build);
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
        REQUIRE(Enclosure(Condition::of(rule)).narrow(box) != Truth::Fails);
        for (std::size_t i = 0; i < box.size(); ++i) REQUIRE(box[i].contains(builds[0].at(rule.names[i])));
        ++kept;
      }
    }
  }
  CHECK_GT(kept, 1000);
}

}  // namespace opengdd::testing
