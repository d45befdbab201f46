#include "core/text/aligned_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/report_forms.hpp"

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

}  // namespace opengdd
