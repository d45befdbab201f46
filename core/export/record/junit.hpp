#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/text/explanation.hpp"

namespace opengdd {

/// One `<testcase>` of a test runner's report.
struct TestCase {
  enum class Result : std::uint8_t { Passed, Failed, Skipped };

  std::string name;
  Result result = Result::Skipped;
  /// The first line of why it failed or was skipped, if the report says.
  std::string message;
};

/// However its suites and cases are nested. A failure's reason completes "it cannot be read: ...".
std::variant<std::vector<TestCase>, Failure> read_junit(std::string xml);

}  // namespace opengdd
