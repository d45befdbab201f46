#include "server/cli/report_forms.hpp"

#include "core/index/codes.hpp"
#include "core/text/aligned_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// The finding's line, cut to a readable width, with carets under its token.
std::string source_excerpt(const Finding& finding) {
  const TextBuffer& buffer = finding.place.file().buffer;
  const Span span = finding.place.in_file();
  const std::size_t number = buffer.line_of(span.begin);
  if (span.empty() || span.begin > buffer.line_span(number).end) return "";
  const auto [line, indent, carets] = mark_place(buffer.text(), span);
  return fmt::format("{:>6} | {}\n       | {}\x1b[1m{}\x1b[0m\n", number + 1, line, indent, carets);
}

int terminal_color(Severity severity) {
  constexpr int kRed = 31;
  constexpr int kYellow = 33;
  constexpr int kCyan = 36;
  if (severity == Severity::Error) return kRed;
  return severity == Severity::Warning ? kYellow : kCyan;
}

std::string text_list(const std::vector<ReportItem>& items, bool in_color) {
  std::string text;
  for (const ReportItem& item : items) {
    std::string word = ascii_upper(severity_word(item.severity));
    if (in_color) word = fmt::format("\x1b[1;{}m{}\x1b[0m", terminal_color(item.severity), word);
    const std::string line = item.line > 0 ? fmt::format(":{}", item.line) : "";
    const std::string section = item.section().empty() ? "" : fmt::format(" (SPEC {})", item.section());
    text += fmt::format("{} [{}] {}{} — {}{}\n", word, info_of(item.code).id, one_line(item.file), line, item.message,
                        section);
    if (in_color && item.finding != nullptr && item.code == item.finding->code) text += source_excerpt(*item.finding);
  }
  return text;
}

Datum report_item_datum(const ReportItem& item) {
  Datum datum = Datum::group({{"severity", severity_word(item.severity)}, {"code", info_of(item.code).id}});
  if (!item.section().empty()) datum.add("spec_section", item.section());
  datum.add("file", item.file);
  datum.add("message", item.message);
  if (item.line > 0) datum.add("line", item.line);
  if (item.finding == nullptr) return datum;
  if (!item.finding->data.empty()) datum.add("data", Datum::data_of(*item.finding));
  if (item.finding->is_dependent) datum.add("dependent", true);
  return datum;
}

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

std::string text_report(const Report& report, std::string_view verdict, ReportSections sections, bool in_color) {
  std::string text = fmt::format("Result: {} — {} error(s), {} warning(s)\n", verdict, report.count(Severity::Error),
                                 report.count(Severity::Warning));
  if (!report.findings.empty()) text += '\n' + text_list(report.findings, in_color);
  const auto add_section = [&](std::string_view title, std::string_view explanation,
                               const std::vector<ReportItem>& items) {
    text += fmt::format("\n{} ({})\n{}\n{}", title, items.size(), explanation, text_list(items, in_color));
  };
  if (sections == ReportSections::Hints)
    add_section("Hints", "Suggestions from reading the prose as English. They never change the result.", report.hints);
  if (sections != ReportSections::Findings)
    add_section("Safety scan",
                "Places to read before an AI agent does. Some patterns are English only, and none changes the result.",
                report.safety);
  if (!report.advice.empty())
    add_section("Advice", "From opengdd-lsp itself, beyond the specification. It never changes the result.",
                report.advice);
  return text;
}

std::string json_report(std::string_view subject, std::initializer_list<Datum::Member> fields, const Report& report) {
  Datum json = Datum::group({{"validator", fmt::format("OpenGDD v{} {} conformance", kFormatVersion, subject)},
                             {"format", kFormatVersion},
                             {"validator_version", OPENGDD_LSP_VERSION}});
  for (const auto& [name, field] : fields) json.add(name, field);
  const auto is_dependent = [](const ReportItem& item) {
    return item.finding != nullptr && item.finding->is_dependent;
  };
  json.add("summary", Datum::group({{"errors", report.count(Severity::Error)},
                                    {"dependent", std::ranges::count_if(report.findings, is_dependent)},
                                    {"warnings", report.count(Severity::Warning)},
                                    {"hints", report.hints.size()},
                                    {"safety", report.safety.size()},
                                    {"findings", report.findings.size()}}));
  json.add("findings", Datum::list_of(report.findings, report_item_datum));
  json.add("hints", Datum::list_of(report.hints, report_item_datum));
  json.add("safety", Datum::list_of(report.safety, report_item_datum));
  json.add("advice", Datum::list_of(report.advice, report_item_datum));
  return json.as_json_file();
}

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
