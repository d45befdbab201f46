#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

/// One `<testcase>` of a test runner's report.
struct TestCase {
  enum class Outcome : std::uint8_t { Passed, Failed, Skipped };

  std::string name;
  Outcome result = Outcome::Skipped;
  /// The first line of why it failed or was skipped, if the report says.
  std::string message;
};

/// However its suites and cases are nested. A failure's reason completes "it cannot be read: ...".
Result<std::vector<TestCase>> read_junit(std::string xml);

}  // namespace opengdd
