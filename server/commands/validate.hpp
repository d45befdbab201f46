#pragma once

#include <optional>
#include <string>

namespace opengdd {

enum class ReportFormat { Text, Json, Github };

struct ValidateOptions {
  std::optional<std::string> folder;
  ReportFormat format = ReportFormat::Text;
  bool review = false;
};

/// Prints the published validator's report, and returns its exit code.
int run_validate(const ValidateOptions& options);

/// Prints the tests that the packs generate. Fails when the package does, or has no contracts.
int run_render_contract_tests(const ValidateOptions& options);

/// What `--json` prints in place of a report when the command line is wrong.
std::string usage_error_json(std::string_view error, std::string_view usage);

}  // namespace opengdd
