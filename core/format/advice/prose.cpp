#include "core/format/advice/prose.hpp"

#include "core/format/advice/link_targets.hpp"
#include "core/format/advice/links.hpp"
#include "core/format/advice/near_citations.hpp"
#include "core/format/advice/near_tags.hpp"
#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kTestPrefix = "AT-";

/// The whole `AT-<n>` at `offset`, or nothing.
Span test_number_at(std::string_view text, std::size_t offset) {
  const std::size_t size = size_of_test_name_in(text.substr(offset));
  const char lead = peek(text, offset - 1);
  return size == 0 || is_segment_char(lead) || lead == '/' ? Span() : Span::at(offset, size);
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

/// ADVICE_NEAR_TEST, for a line of a block. Returns the `AT-<n>` of a test's heading, whether or not it counts.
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

/// ADVICE_BROKEN_LINK, for every `AT-<n>` in some text of a chapter but the one at `own_name`, which declares a test.
/// Records each as a use of its test.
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

/// By the path of a chapter in which a conflict opens.
constexpr Kind<> kConflictedChapter{};

bool is_in_test(const Check& check, const std::vector<ChapterLine>& lines, Span span) {
  const auto test = check.path() == kBuildPlanFile ? test_block_of(check.text(), lines) : std::nullopt;
  return test && test->body && test->body->covers(span);
}

/// ADVICE_MERGE_CONFLICT, for the lines of a block: once for each conflict, or for each marker that a half-finished
/// merge left behind. A test's JSON names a conflict in its own error.
void check_merge_conflicts(Check& check, const std::vector<ChapterLine>& lines) {
  for (const ChapterLine& line : lines) {
    std::string_view text = line.span.in(check.text());
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const auto mark = conflict_marker_of(text);
    // `=======` also underlines a heading. Without the name of a version, the others may be a drawing or a table.
    const bool names_version = mark && !trim(text.substr(run_length(text, 0))).empty();
    if (!mark || mark == '=' || (!names_version && (!line.is_prose() || mark == '|'))) continue;
    if (mark == '<') {
      check.declare(kConflictedChapter, check.path());
      if (is_in_test(check, lines, line.span)) return;
      check.report(Code::AdviceMergeConflict, line.span, "{}", kMergeConflictWords);
    } else if (line.is_prose() && !check.has(kConflictedChapter, check.path())) {
      check.report(Code::AdviceMergeConflict, line.span,
                   "This line is left from a merge conflict. See that only one version remains, and delete the line.");
    }
  }
}

class ProseAdviser {
 public:
  ProseAdviser(Check& check, const std::vector<ChapterLine>& lines)
      : check_(check), lines_(lines), has_test_numbers_(contains(check.text(), "AT-")) {}

  void read(std::span<const Inline> parts) {
    std::size_t read_end = 0;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const ChapterLine& line = lines_[index];
      if (line.role == ChapterLine::Role::None) continue;
      if (line.role != ChapterLine::Role::Continuation) are_backticks_paired_ = true;
      // Otherwise it starts inside a comment, or inside code that wraps.
      if (read_end <= line.content.begin) read_line_start(index);
      for (; !parts.empty() && parts.front().span.begin < line.span.end; parts = parts.subspan(1)) {
        read_part(parts.front(), index);
        read_end = parts.front().span.end;
      }
    }
  }

 private:
  void read_line_start(std::size_t index) {
    if (has_test_numbers_) heading_number_ = check_test_heading(check_, lines_, index);
    if (lines_[index].role == ChapterLine::Role::IndentedCode) return;
    check_near_tag(check_, lines_, index);
    declare_heading_targets(check_, lines_, index);
  }

  void read_part(const Inline& part, std::size_t line) {
    switch (part.kind) {
      case Inline::Kind::Words:
        if (are_backticks_paired_) check_bare_names(check_, part.span);
        check_joined_tags(check_, lines_, line, part.span);
        break;
      case Inline::Kind::Code:
        if (are_backticks_paired_) are_backticks_paired_ = !report_missing_backtick(check_, part);
        check_near_code(check_, part.content);
        break;
      case Inline::Kind::StrayBackticks:
        if (std::exchange(are_backticks_paired_, false)) report_missing_backtick(check_, part);
        return;
      case Inline::Kind::Destination:
      case Inline::Kind::GluedDestination: return check_link(check_, part);
      case Inline::Kind::HtmlTag: check_html_links(check_, part); [[fallthrough]];
      case Inline::Kind::Id: return declare_inline_targets(check_, part);
      case Inline::Kind::Other: return;
    }
    if (has_test_numbers_) check_test_numbers(check_, part.content, heading_number_);
  }

  Check& check_;
  const std::vector<ChapterLine>& lines_;
  /// Most blocks have none, and one search of the block saves one in each part.
  bool has_test_numbers_;
  Span heading_number_;
  /// So far in this paragraph. After one that has no partner, words and code may be the wrong way round.
  bool are_backticks_paired_ = true;
};

}  // namespace

void advise_on_prose(Check& check, const std::vector<ChapterLine>& lines, const std::vector<CodeSpan>& code) {
  check_merge_conflicts(check, lines);
  ProseAdviser(check, lines).read(inlines_of(check.text(), lines, code));
}

}  // namespace opengdd
