#pragma once

#include <string>
#include <vector>

namespace opengdd {

struct ExportOptions {
  std::string folder = ".";
  /// Each is ID=VALUE.
  std::vector<std::string> answers;
  /// Each is KEY=NUMBER.
  std::vector<std::string> numbers;
  std::string format = "json";
};

/// The names that `format` may hold.
std::vector<std::string> export_formats();

/// Prints §5's resolved snapshot, or else nothing at all on stdout.
int run_export(const ExportOptions& options);

}  // namespace opengdd
