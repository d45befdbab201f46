#include "server/commands/report.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "server/commands/command.hpp"
#include "server/platform/process.hpp"

namespace opengdd {
namespace {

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

}  // namespace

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

}  // namespace opengdd
