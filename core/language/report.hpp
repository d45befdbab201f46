#pragma once

#include "core/index/package.hpp"
#include "core/language/verdict.hpp"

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

  static ReportItem of(const Finding& finding);
  /// The section of the specification, or nothing.
  std::string_view section() const;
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
  std::string_view verdict() const { return verdict_of(count(Severity::Error), count(Severity::Warning)); }
};

Report package_report(const Package& package);

}  // namespace opengdd
