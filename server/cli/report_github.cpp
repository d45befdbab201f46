#include "core/text/strings.hpp"
#include "server/cli/report_forms.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

std::string github_escaped(std::string_view text, std::string_view reserved) {
  std::string escaped;
  for (const char c : one_line(text))
    escaped += reserved.find(c) == kNotFound ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned>(c));
  return escaped;
}

/// GitHub shows an annotation beside the code only when it has a line.
std::string github_place(const Finding* finding) {
  if (finding == nullptr || finding->place.in_file() == Span()) return "line=1";
  const TextBuffer& buffer = finding->place.file().buffer;
  const LineColumn begin = buffer.position_of(finding->place.in_file().begin, ColumnUnit::Utf16);
  const LineColumn end = buffer.position_of(finding->place.in_file().end, ColumnUnit::Utf16);
  return begin.line == end.line
             ? fmt::format("line={},col={},endColumn={}", begin.line + 1, begin.column + 1, end.column + 1)
             : fmt::format("line={},endLine={}", begin.line + 1, end.line + 1);
}

/// GitHub reads a path from the top of the repository, wherever the step runs.
std::string github_path(const CommandContext& context, const std::string& path) {
  const auto workspace = context.terminal().variable("GITHUB_WORKSPACE");
  const auto top = workspace ? context.files().resolve(*workspace) : std::nullopt;
  const std::string real = join_path(real_path(context.files(), parent_path(path)), after_last(path, '/'));
  const auto inside = top ? path_below(*top, real) : std::nullopt;
  return inside ? std::string(*inside) : path;
}

std::string github_annotation(const ReportItem& item, std::string_view path) {
  std::string_view level = item.severity == Severity::Error ? "error" : "notice";
  if (item.severity == Severity::Warning) level = "warning";
  std::vector<std::string> lines;
  for (const std::string_view line : split(item.message, '\n')) lines.push_back(github_escaped(line, "%"));
  return fmt::format("::{} file={},{},title={}::{}\n", level, github_escaped(path, "%:,"), github_place(item.finding),
                     info_of(item.code).id, join(lines, "%0A"));
}

}  // namespace

std::string github_report(const CommandContext& context, const Report& report,
                          const std::function<std::string(std::string_view file)>& path_of) {
  std::string text;
  for (const auto* list : {&report.findings, &report.hints, &report.safety, &report.advice}) {
    for (const ReportItem& item : *list) {
      if (item.finding != nullptr && item.code != item.finding->code) continue;
      const bool is_in_file = item.finding != nullptr && item.finding->place.file().entry.is_file();
      text += github_annotation(
          item, github_path(context, path_of(is_in_file ? item.finding->place.file().path : item.file)));
    }
  }
  return text;
}

}  // namespace opengdd
