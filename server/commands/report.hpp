#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "core/index/package.hpp"

namespace opengdd {

/// A finding as `validate` reports it.
struct ReportItem {
  Severity severity = Severity::Error;
  Code code = Code::PackageDirectory;
  std::string file;
  /// From 1; 0 for none.
  std::size_t line = 0;
  std::string message;
  /// Null for a fault of something that is not in the index, such as a missing folder.
  const Finding* finding = nullptr;
};

/// The lists of the published validator's report (§2d), and this project's advice.
struct Report {
  std::vector<ReportItem> findings;
  std::vector<ReportItem> hints;
  std::vector<ReportItem> safety;
  std::vector<ReportItem> advice;

  /// Files each item, adds the generic twins, merges repeats, and sorts as the published validator does.
  explicit Report(const std::vector<ReportItem>& items);

  std::size_t count(Severity severity) const;
};

/// The lists that a text report shows even when they are empty. Each includes the ones before it.
enum class ReportSections { Findings, Safety, Hints };

/// Gives the path, as a workflow knows it, of a file that a report names.
using WorkflowPath = std::function<std::string(std::string_view file)>;

ReportItem report_item(const Finding& finding);
std::string_view severity_word(Severity severity);
/// The section of the specification, or nothing.
std::string_view section_of(const ReportItem& item);

/// `subject` is "package" or "build". Its own `fields` go between the validator's and the lists.
std::string json_report(std::string_view subject, const nlohmann::ordered_json& fields, const Report& report);
/// Everything from the "Result" line on. On a terminal, in color and with each finding's source line.
std::string text_report(const Report& report, std::string_view verdict, ReportSections sections);
/// GitHub Actions' workflow commands.
std::string github_report(const Report& report, const WorkflowPath& path_of);

}  // namespace opengdd
