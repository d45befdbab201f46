#include "core/index/file.hpp"

#include <algorithm>
#include <tuple>

namespace opengdd {

Place Reference::place() const { return {task->piece, span}; }

const JsonDocument& File::json() const {
  static const JsonDocument kNone;
  return type->layout == Layout::Json && !pieces.empty() ? *pieces.front()->json : kNone;
}

std::size_t File::piece_index_at(std::size_t offset) const {
  const auto ends_before = [&](const std::unique_ptr<Piece>& piece) { return piece->offset() + piece->size < offset; };
  return static_cast<std::size_t>(std::ranges::partition_point(pieces, ends_before) - pieces.begin());
}

std::vector<const Finding*> findings_of(const File& file) {
  const auto order = [](const Finding* finding) {
    return std::make_tuple(finding->place.in_file(), finding->code, std::string_view(finding->message));
  };
  const Finding* syntax_error = nullptr;
  for (const Finding& finding : file.findings) {
    if (finding.is_syntax_error && (syntax_error == nullptr || order(&finding) < order(syntax_error))) {
      syntax_error = &finding;
    }
  }

  std::vector<const Finding*> findings;
  for (const Finding& finding : file.findings) {
    const bool stands = syntax_error == nullptr || &finding == syntax_error || finding.severity == Severity::Safety ||
                        finding.code == Code::AdviceEncoding || finding.code == Code::InternalError;
    if (stands) findings.push_back(&finding);
  }
  std::sort(findings.begin(), findings.end(), [&](const Finding* a, const Finding* b) { return order(a) < order(b); });
  const auto same = [&](const Finding* a, const Finding* b) { return order(a) == order(b); };
  findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
  return findings;
}

}  // namespace opengdd
