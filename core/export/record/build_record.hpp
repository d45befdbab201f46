#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/export/record/test_report.hpp"
#include "core/export/record/test_results.hpp"
#include "core/export/snapshot.hpp"

namespace opengdd {

/// What ran the tests.
struct TestRunner {
  std::string id;
  std::string version;
};

struct BuildRecordRequest {
  std::string builder;
  BuildChoices choices;
  std::optional<TestRunner> runner;
  std::vector<TestReport> reports;
  /// The general tests that were checked over their whole scope. A report of cases cannot show that, so any other one
  /// that ran is recorded as sampled.
  std::vector<std::string> whole_scope;
  /// From the record's folder.
  std::string payload_path;
};

struct BuildRecordFiles {
  std::string record;
  /// In canonical form. The record holds its hash.
  std::string payload;
  std::vector<TestResult> results;
  std::vector<std::string> notes;
  /// With any of these, the files must not be used.
  std::vector<Explanation> errors;
};

/// §7
BuildRecordFiles write_build_record(const Design& design, const BuildRecordRequest& request);

}  // namespace opengdd
