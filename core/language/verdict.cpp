#include "core/language/verdict.hpp"

#include "core/index/file.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

std::string_view verdict_of(std::size_t errors, std::size_t warnings) {
  if (errors > 0) return "FAIL";
  return warnings > 0 ? "PASS WITH WARNINGS" : "PASS";
}

bool belongs_to_package(const Finding& finding) {
  return finding.place.file().path != kBuildRecordFile || finding.severity == Severity::Safety;
}

}  // namespace opengdd
