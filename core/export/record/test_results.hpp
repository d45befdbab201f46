#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/export/record/junit.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

/// What a runner's cases say of one acceptance test.
struct TestResult {
  /// §7. A partial one has cases that passed and cases that were skipped.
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

/// One for each test, in their order. A case belongs to each test whose whole name stands in its own, so that `AT-1`
/// is not in `AT-12`. `AT_1` counts too, for the runners that name a case after its function. `notes` is told of the
/// cases that name no test, when one of them failed or a test has no case.
std::vector<TestResult> results_of(const std::vector<Test>& tests, const std::vector<TestCase>& cases,
                                   std::vector<std::string>& notes);

}  // namespace opengdd
