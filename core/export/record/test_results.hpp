#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/export/record/test_report.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

/// What a runner's cases say of one acceptance test.
struct TestResult {
  /// §7. A partial one has cases that passed, and others that did not run or may not have passed.
  enum class Kind : std::uint8_t { Passed, Failed, Partial, NotRun };

  std::string name;
  bool is_general = false;
  Kind kind = Kind::NotRun;
  /// Why it did not pass.
  std::string reason;
  std::vector<TestCase> cases;
};

/// As a build record writes it.
std::string_view name_of(TestResult::Kind kind);

/// One for each test, in their order. A case belongs to the tests that it names, or else to the test that its class or
/// suite names. A fault of a report keeps at least one test from passing, unless it is among cases that belong to none.
/// `notes` is told of such cases, when one of them failed or a test has no case.
std::vector<TestResult> results_of(const std::vector<Test>& tests, const std::vector<TestReport>& reports,
                                   std::vector<std::string>& notes);

}  // namespace opengdd
