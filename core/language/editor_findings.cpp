#include "core/language/editor_findings.hpp"

#include <algorithm>
#include <set>

namespace opengdd {
namespace {

bool is_generic(const Finding& finding) {
  return info_of(finding.code).id.ends_with("_SCHEMA") && finding.code != Code::CollectionRecordSchema;
}

}  // namespace

std::vector<const Finding*> editor_findings(const File& file) {
  std::vector<const Finding*> findings = findings_of(file);
  std::erase_if(findings, [](const Finding* finding) { return finding->is_echo; });
  if (std::ranges::none_of(findings, [](const Finding* finding) { return is_generic(*finding); })) return findings;
  std::set<Span> specific;
  for (const Finding* finding : findings) {
    if (finding->severity == Severity::Error && !is_generic(*finding)) specific.insert(finding->place.in_file());
  }
  std::erase_if(findings, [&](const Finding* finding) {
    return is_generic(*finding) && specific.contains(finding->place.in_file());
  });
  return findings;
}

}  // namespace opengdd
