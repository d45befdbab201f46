#include "server/commands/report.hpp"

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string github_escaped(std::string_view text, std::string_view reserved) {
  std::string escaped;
  for (const char c : text)
    escaped += reserved.find(c) == kNotFound ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned>(c));
  return escaped;
}

std::string github_annotation(const ReportItem& item, const WorkflowPath& path_of) {
  std::string_view level = item.severity == Severity::Error ? "error" : "notice";
  if (item.severity == Severity::Warning) level = "warning";
  const bool has_token = item.finding != nullptr && !item.finding->place.span.empty();
  const std::string& file = has_token ? item.finding->place.file().path : item.file;
  std::string place;
  if (has_token) {
    const TextBuffer& buffer = item.finding->place.file().buffer;
    const LineColumn begin = buffer.position_of(item.finding->place.in_file().begin, ColumnUnit::Utf16);
    const LineColumn end = buffer.position_of(item.finding->place.in_file().end, ColumnUnit::Utf16);
    place = fmt::format(",line={}", begin.line + 1);
    place += begin.line == end.line ? fmt::format(",col={},endColumn={}", begin.column + 1, end.column + 1)
                                    : fmt::format(",endLine={}", end.line + 1);
  }
  return fmt::format("::{} file={}{},title={}::{}\n", level, github_escaped(path_of(file), "%\r\n:,"), place,
                     info_of(item.code).id, github_escaped(item.message, "%\r\n"));
}

}  // namespace

std::string github_report(const Report& report, const WorkflowPath& path_of) {
  std::string text;
  for (const auto* list : {&report.findings, &report.hints, &report.safety, &report.advice}) {
    for (const ReportItem& item : *list) {
      if (item.finding == nullptr || item.code == item.finding->code) text += github_annotation(item, path_of);
    }
  }
  return text;
}

}  // namespace opengdd
