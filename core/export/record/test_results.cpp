#include "core/export/record/test_results.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "core/export/record/test_names.hpp"

namespace opengdd {
namespace {

using TestIndices = std::set<std::size_t>;

/// The tests that each case of the report belongs to.
std::vector<TestIndices> tests_by_case(const TestReport& report, const TestNames& names) {
  std::vector<TestIndices> named;
  named.reserve(report.cases.size());
  for (const TestCase& each : report.cases) named.push_back(names.found_in(each.name));

  std::vector<TestIndices> owners = named;
  const auto inherit = [&](std::size_t index, const TestIndices& of_group) {
    // A group such as "AT-1 to AT-6" does not say which test a case of it has passed.
    const TestCase::Outcome result = report.cases[index].result;
    const bool counts = named[index].empty() ? of_group.size() == 1 || result != TestCase::Outcome::Passed
                                             : of_group.size() == 1 && result == TestCase::Outcome::Failed;
    if (counts) owners[index].insert(of_group.begin(), of_group.end());
  };
  for (std::size_t index = 0; index < report.cases.size(); ++index)
    inherit(index, names.found_in(report.cases[index].class_name));
  for (const TestSuite& suite : report.suites) {
    const TestIndices of_suite = names.found_in(suite.name);
    for (std::size_t index = suite.begin; index < suite.end && !of_suite.empty(); ++index) inherit(index, of_suite);
  }
  return owners;
}

void judge_by_cases(TestResult& test) {
  const auto count = [&](TestCase::Outcome result) {
    return static_cast<std::size_t>(std::ranges::count(test.cases, result, &TestCase::result));
  };
  const auto describe = [&](TestCase::Outcome result, std::string_view verb) {
    const TestCase& first = *std::ranges::find(test.cases, result, &TestCase::result);
    return fmt::format("{} of {} {}: \"{}\"{}", count(result), count_of(test.cases.size(), "case"), verb, first.name,
                       first.message.empty() ? "." : ". " + first.message);
  };
  if (test.cases.empty()) {
    test.reason = "No test result names it.";
  } else if (count(TestCase::Outcome::Failed) > 0) {
    test.kind = TestResult::Kind::Failed;
    test.reason = describe(TestCase::Outcome::Failed, "failed");
  } else if (count(TestCase::Outcome::Skipped) > 0) {
    test.kind = count(TestCase::Outcome::Passed) > 0 ? TestResult::Kind::Partial : TestResult::Kind::NotRun;
    test.reason = describe(TestCase::Outcome::Skipped, "did not run");
  } else {
    test.kind = TestResult::Kind::Passed;
  }
}

/// What a fault means for the tests that would otherwise have passed.
struct Doubt {
  TestResult::Kind kind = TestResult::Kind::Partial;
  std::string reason;
};

/// The doubts by test, and one that concerns them all because it is near none.
struct Doubts {
  std::map<std::size_t, Doubt> by_test;
  std::optional<Doubt> of_all;

  void add(const ReportFault& fault, const std::vector<TestIndices>& owners) {
    const bool is_failure = fault.kind == ReportFault::Kind::AroundSuspects;
    bool is_placed = fault.kind == ReportFault::Kind::AmongSuspects;
    for (const std::size_t suspect : fault.suspects) {
      for (const std::size_t test : owners[suspect]) {
        by_test.try_emplace(test,
                            Doubt{is_failure ? TestResult::Kind::Failed : TestResult::Kind::Partial, fault.reason});
        is_placed = true;
      }
    }
    if (!is_placed && !of_all) of_all = Doubt{.reason = fault.reason};
  }

  void apply(std::size_t index, TestResult& test) const {
    const auto own = by_test.find(index);
    const std::optional<Doubt> doubt = own == by_test.end() ? of_all : own->second;
    if (!doubt || test.kind != TestResult::Kind::Passed) return;
    test.kind = doubt->kind;
    test.reason = doubt->reason;
  }
};

std::optional<std::string> note_on_strays(const std::vector<const TestCase*>& strays,
                                          const std::vector<TestResult>& results) {
  const auto has_failed = [](const TestCase* each) { return each->result == TestCase::Outcome::Failed; };
  if (const auto failed = std::ranges::find_if(strays, has_failed); failed != strays.end()) {
    return fmt::format("The record leaves out {} that failed and named no test, such as \"{}\".",
                       count_of(static_cast<std::size_t>(std::ranges::count_if(strays, has_failed)), "case"),
                       shortened((*failed)->name));
  }
  const auto unnamed = std::ranges::find_if(results, [](const TestResult& test) { return test.cases.empty(); });
  if (strays.empty() || unnamed == results.end()) return std::nullopt;
  return fmt::format(
      "{} named no test, such as \"{}\". A case counts when its name holds a test's, as in `{}` or `test_{}`.",
      count_of(strays.size(), "case"), shortened(strays.front()->name), unnamed->name, function_name_of(unnamed->name));
}

}  // namespace

std::string_view name_of(TestResult::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"passed", "failed", "partial", "not-run"});
  return kNames.at(static_cast<std::size_t>(kind));
}

std::vector<TestResult> results_of(const std::vector<Test>& tests, const std::vector<TestReport>& reports,
                                   std::vector<std::string>& notes) {
  std::vector<TestResult> results;
  results.reserve(tests.size());
  for (const Test& test : tests) results.push_back({test.name, test.body["type"].text() == "general"});

  const TestNames names(tests);
  std::vector<const TestCase*> strays;
  Doubts doubts;
  for (const TestReport& report : reports) {
    const std::vector<TestIndices> owners = tests_by_case(report, names);
    for (std::size_t index = 0; index < owners.size(); ++index) {
      for (const std::size_t test : owners[index]) results[test].cases.push_back(report.cases[index]);
      if (owners[index].empty()) strays.push_back(&report.cases[index]);
    }
    for (const ReportFault& fault : report.faults) doubts.add(fault, owners);
  }
  for (std::size_t index = 0; index < results.size(); ++index) {
    judge_by_cases(results[index]);
    doubts.apply(index, results[index]);
  }
  if (auto note = note_on_strays(strays, results)) notes.push_back(std::move(*note));
  return results;
}

}  // namespace opengdd
