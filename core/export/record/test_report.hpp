#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

struct TestCase {
  enum class Outcome : std::uint8_t { Passed, Failed, Skipped };

  std::string name;
  std::string class_name;
  Outcome result = Outcome::Skipped;
  /// The first line of why it failed or was skipped, if the report says.
  std::string message;
};

/// It holds the report's cases from `begin` up to `end`.
struct TestSuite {
  std::string name;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A failure or an unrun case that a report tells of, but not in any one case.
struct ReportFault {
  enum class Kind : std::uint8_t {
    /// What runs around the suspects failed, such as their teardown.
    AroundSuspects,
    /// It is some of the suspects, and no other case.
    AmongSuspects,
    /// It is near the suspects, but may be a case that the report does not list.
    Unlisted,
  };

  Kind kind = Kind::Unlisted;
  std::string reason;
  /// Indices of the report's cases.
  std::vector<std::size_t> suspects;
};

/// What one run of a test runner says.
struct TestReport {
  std::vector<TestCase> cases;
  std::vector<TestSuite> suites;
  std::vector<ReportFault> faults;
};

/// Reads JUnit XML, and the NUnit 3 XML that Unity writes. A failure's reason completes "it cannot be read: ...".
Result<TestReport> read_test_report(std::string xml);

}  // namespace opengdd
