#include "core/format/advice/test_numbers.hpp"

#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kTestPrefix = "AT-";

/// The whole `AT-<n>` at `offset`, or nothing.
Span test_number_at(std::string_view text, std::size_t offset) {
  if (!text.substr(offset).starts_with(kTestPrefix)) return {};
  const Span span(offset, skip_while(text, offset + kTestPrefix.size(), is_digit));
  const char lead = peek(text, offset - 1);
  const bool is_glued = is_segment_char(lead) || lead == '/' || is_word(peek(text, span.end));
  return span.size() == kTestPrefix.size() || is_glued ? Span() : span;
}

/// In "an AT-4" and "fires AT-4 rockets" it is the name of a thing.
bool reads_as_test(std::string_view text, Span number) {
  const std::size_t lead_end = skip_back_while(text, number.begin, is_space);
  const std::string lead = ascii_lower(Span(skip_back_while(text, lead_end, is_alpha), lead_end).in(text));
  const std::size_t next_begin = skip_while(text, number.end, is_space);
  const std::string_view next = Span(next_begin, skip_while(text, next_begin, is_lower)).in(text);
  if (is_one_of(lead, {"see", "test", "tests", "scenario", "per"}) ||
      is_one_of(next, {"test", "tests", "scenario", "acceptance"}))
    return true;
  if (is_one_of(lead, {"a", "an", "the", "his", "her", "its", "their", "your", "each", "every", "one", "two"}))
    return false;
  return next.empty() || is_one_of(next, {"and",    "or",     "to",     "through",  "in",       "for",     "above",
                                          "below",  "also",   "is",     "has",      "must",     "should",  "will",
                                          "checks", "covers", "proves", "verifies", "confirms", "ensures", "shows",
                                          "passes", "fails",  "holds",  "measures", "expects",  "requires"});
}

std::string_view why_heading_is_no_test(std::string_view lead, std::string_view gap) {
  if (!std::ranges::all_of(lead, is_ascii) || !is_ascii(peek(gap, 0)))
    return "has a no-break or other special space beside its `#` marks";
  if (contains(lead, ">")) return "is inside a blockquote";
  if (!trim(lead).empty()) return "is indented under a list marker";
  return lead.empty() ? "has no space after its `#` marks" : "is indented";
}

}  // namespace

Span check_test_heading(Check& check, const std::vector<ChapterLine>& lines, std::size_t index) {
  if (check.path() != kBuildPlanFile) return {};
  const std::string_view text = check.text().substr(0, lines[index].span.end);
  if (const auto test = index == 0 ? test_block_of(check.text(), lines) : std::nullopt) return test->name;
  const std::size_t begin = skip_white_space(text, without_list_markers(text, lines[index]).begin);
  const Span marks(begin, skip_while(text, begin, [](char c) { return c == '#'; }));
  const Span number = test_number_at(text, skip_white_space(text, marks.end));
  if (marks.empty() || marks.size() > 6 || number.empty()) return {};

  const std::string_view lead = Span(lines[index].span.begin, marks.begin).in(text);
  Finding& finding =
      check.report(Code::AdviceNearTest, number, "{} does not count as a test, because its heading {}.",
                   shortened(number.in(text)), why_heading_is_no_test(lead, Span(marks.end, number.begin).in(text)));
  if (trim(lead).empty()) {
    finding.fix(fmt::format("Start the line with `{} `", marks.in(text)), {lines[index].span.begin, number.begin},
                fmt::format("{} ", marks.in(text)), FixSafety::Safe);
  }
  return number;
}

void check_test_numbers(Check& check, Span words, Span own_name) {
  const std::string_view text = check.text().substr(0, words.end);
  for (std::size_t at = text.find(kTestPrefix, words.begin); at != kNotFound; at = text.find(kTestPrefix, at + 1)) {
    const Span span = test_number_at(text, at);
    if (span.empty() || span == own_name) continue;
    const std::string name = test_name_of(span.in(text));
    check.refer(kTest, name, Use::Prose, span);
    if (check.has(kTest, name) || !reads_as_test(check.text(), span)) continue;
    check.report(Code::AdviceBrokenLink, span, "{} has no test {}.", kBuildPlanFile, shortened(name));
  }
}

}  // namespace opengdd
