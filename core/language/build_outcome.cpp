#include "core/language/build_outcome.hpp"

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Of the package's own faults, the report has only the syntax error that stopped the comparison.
void add_source_syntax_error(const Package& package, std::vector<ReportItem>& items) {
  for (const std::string_view path : {kManifestFile, kTuningFile}) {
    const File* file = package.file(path);
    if (file == nullptr || !file->entry.is_file()) return;
    for (const Finding* finding : findings_of(*file)) {
      if (finding->is_syntax_error) return items.push_back(ReportItem::of(*finding));
    }
  }
}

}  // namespace

Report build_report(const Package& package) {
  std::vector<ReportItem> items;
  for (const Finding* finding : findings_of(*package.file(kBuildRecordFile))) {
    if (finding->severity != Severity::Safety) items.push_back(ReportItem::of(*finding));
  }
  if (build_claims(View(package)).names_package) add_source_syntax_error(package, items);
  return Report(items);
}

// A record with no errors has the package's own total.
BuildOutcome outcome_of(const Report& report, const BuildClaims& claims, bool has_source) {
  using enum BuildOutcome::Kind;
  if (report.count(Severity::Error) > 0) return {Invalid, "invalid", "FAIL"};
  if (!has_source) return {NotChecked, "not checked", "NOT CHECKED"};
  if (claims.total_tests == 0) return {NotVerified, "not verified", "NOT VERIFIED", "The package has no tests."};
  if (!claims.tests_not_passed.empty()) {
    return {Incomplete, "incomplete", "INCOMPLETE", "Not passed: " + join(claims.tests_not_passed, ", ")};
  }
  return {Conforming, "conforming", report.verdict()};
}

}  // namespace opengdd
