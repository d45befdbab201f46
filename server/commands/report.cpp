#include "server/commands/report.hpp"

#include <nlohmann/json.hpp>

#include "core/ide/verdict.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "server/commands/command.hpp"
#include "server/platform/process.hpp"

namespace opengdd {
namespace {

/// Dictionary order: letter case aside, and punctuation before digits and letters.
std::string sort_key(std::string_view file) {
  std::string key = ascii_lower(file);
  for (char& c : key) {
    if (const std::size_t rank = std::string_view(" _-./").find(c); rank != kNotFound) c = static_cast<char>(rank + 1);
  }
  return key;
}

void sort_and_merge(std::vector<ReportItem>& items) {
  using Key = std::tuple<bool, std::string, std::string, std::size_t, std::string_view, std::string>;
  std::map<Key, ReportItem> sorted;
  for (const ReportItem& item : items) {
    sorted.emplace(Key(item.severity != Severity::Error, sort_key(item.file), item.file, item.line,
                       info_of(item.code).id, item.message),
                   item);
  }
  items.clear();
  for (auto& [key, item] : sorted) items.push_back(std::move(item));
}

std::string_view severity_word(Severity severity) {
  if (severity == Severity::Error) return "error";
  if (is_advice(severity)) return "advice";
  return severity == Severity::Hint ? "hint" : "warning";
}

std::string_view section_of(const ReportItem& item) {
  return item.finding != nullptr && !item.finding->section.empty() ? item.finding->section : info_of(item.code).section;
}

nlohmann::ordered_json json_list(const std::vector<ReportItem>& items) {
  auto list = nlohmann::ordered_json::array();
  for (const ReportItem& item : items) {
    nlohmann::ordered_json json{{"severity", severity_word(item.severity)}, {"code", info_of(item.code).id}};
    if (!section_of(item).empty()) json["spec_section"] = section_of(item);
    json["file"] = item.file;
    json["message"] = item.message;
    if (item.line > 0) json["line"] = item.line;
    if (item.finding != nullptr) {
      if (auto data = nlohmann::ordered_json::parse(item.finding->data, nullptr, false); !data.is_discarded())
        json["data"] = std::move(data);
      if (item.finding->is_dependent) json["dependent"] = true;
    }
    list.push_back(std::move(json));
  }
  return list;
}

/// The finding's line, cut to a readable width, with carets under its token.
std::string source_excerpt(const Finding& finding) {
  constexpr std::size_t kContext = 60;
  const TextBuffer& buffer = finding.place.file().buffer;
  const Span span = finding.place.in_file();
  const std::size_t number = buffer.line_of(span.begin);
  const Span line = buffer.line_span(number);
  if (span.empty() || span.begin > line.end) return "";
  const std::size_t begin =
      skip_while(buffer.text(), std::max<std::size_t>(line.begin + kContext, span.begin) - kContext, is_continuation);
  const std::string lead(Span(begin, span.begin).in(buffer.text()));
  const std::string token = shortened(Span(span.begin, std::min(span.end, line.end)).in(buffer.text()), 2 * kContext);
  const std::string rest = shortened(Span(std::min(span.end, line.end), line.end).in(buffer.text()), kContext);
  return fmt::format("{:>6} | {}\n       | {}\x1b[1m{}\x1b[0m\n", number + 1, printable(lead + token + rest),
                     std::string(count_scalars(lead), ' '),
                     std::string(std::max<std::size_t>(1, count_scalars(token)), '^'));
}

int terminal_color(Severity severity) {
  constexpr int kRed = 31;
  constexpr int kYellow = 33;
  constexpr int kCyan = 36;
  if (severity == Severity::Error) return kRed;
  return severity == Severity::Warning ? kYellow : kCyan;
}

std::string text_list(const std::vector<ReportItem>& items, bool is_terminal) {
  std::string text;
  for (const ReportItem& item : items) {
    std::string word = ascii_upper(severity_word(item.severity));
    if (is_terminal) word = fmt::format("\x1b[1;{}m{}\x1b[0m", terminal_color(item.severity), word);
    const std::string line = item.line > 0 ? fmt::format(":{}", item.line) : "";
    const std::string section = section_of(item).empty() ? "" : fmt::format(" (SPEC {})", section_of(item));
    text += word + printable(fmt::format(" [{}] {}{} — {}{}\n", info_of(item.code).id, item.file, line, item.message,
                                         section));
    if (is_terminal && item.finding != nullptr && item.code == item.finding->code)
      text += source_excerpt(*item.finding);
  }
  return text;
}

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

Report::Report(const std::vector<ReportItem>& items) {
  for (ReportItem item : items) {
    auto* list = is_advice(item.severity) ? &advice : &findings;
    if (item.severity == Severity::Hint) list = &hints;
    if (item.severity == Severity::Safety) list = &safety;
    list->push_back(item);
    if (item.finding == nullptr || !item.finding->twin) continue;
    item.code = *item.finding->twin;
    list->push_back(std::move(item));
  }
  for (auto* list : {&findings, &hints, &safety, &advice}) sort_and_merge(*list);
}

std::size_t Report::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(findings, severity, &ReportItem::severity));
}

ReportItem report_item(const Finding& finding) {
  ReportItem item{finding.severity, finding.code, finding.filed_path, 0, finding.message, &finding};
  if (!item.file.empty()) return item;
  const Place place = finding.filed_place.value_or(finding.place);
  item.file = place.file().path;
  if (place.file().entry.is_file()) item.line = place.file().buffer.line_of(place.in_file().begin) + 1;
  return item;
}

std::string json_report(nlohmann::ordered_json opening, const Report& report) {
  const auto is_dependent = [](const ReportItem& item) {
    return item.finding != nullptr && item.finding->is_dependent;
  };
  opening["summary"] = {{"errors", report.count(Severity::Error)},
                        {"dependent", std::ranges::count_if(report.findings, is_dependent)},
                        {"warnings", report.count(Severity::Warning)},
                        {"hints", report.hints.size()},
                        {"safety", report.safety.size()},
                        {"findings", report.findings.size()}};
  opening["findings"] = json_list(report.findings);
  opening["hints"] = json_list(report.hints);
  opening["safety"] = json_list(report.safety);
  opening["advice"] = json_list(report.advice);
  return indented_json(opening);
}

std::string text_report(const Report& report, std::string_view verdict, ReportSections sections) {
  const bool is_terminal = is_output_a_color_terminal();
  std::string text = fmt::format("Result: {} — {} error(s), {} warning(s)\n", verdict, report.count(Severity::Error),
                                 report.count(Severity::Warning));
  if (!report.findings.empty()) text += '\n' + text_list(report.findings, is_terminal);
  const auto add_section = [&](std::string_view title, std::string_view explanation,
                               const std::vector<ReportItem>& items) {
    text += fmt::format("\n{} ({})\n{}\n{}", title, items.size(), explanation, text_list(items, is_terminal));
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
