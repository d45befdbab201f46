#include "core/format/review/tie_breaks.hpp"

#include "core/format/review/phrases.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

/// `words` is the paragraph with its inline code blanked out, and starts at `paragraph.begin`.
void review_paragraph(Check& check, Span first_line, std::string_view words) {
  static const PhraseFinder kSettling{
      "tie|ties|tied|tiebreak|tiebreaker|tiebreaks|lowest|highest|priority|priorities|precedence|random|randomly|"
      "seeded|oldest|newest|"
      "earliest|leftmost|rightmost|topmost|clockwise|alphabetical|lexicographic|proportionally|evenly|ascending|"
      "descending",
      "in ~ order"};
  static const PhraseFinder kSum{"total|totals|combined|sum|summed|together|aggregate|shared|cumulative"};
  static const PhraseFinder kBound{"cap|caps|capped|limit|limits|limited|ceiling|maximum|clamped|exceed|exceeds"};
  static const PhraseFinder kChoice{
      "nearest|closest|farthest|furthest|first|target|targets|choose|chooses|select|selects|picks|simultaneous|"
      "simultaneously"};
  if (kSettling.find(words)) return;
  if (kSum.find(words) && kBound.find(words)) {
    check.report(Code::TieBreakSharedCeiling, first_line,
                 "This paragraph limits a total. Say how the limit is shared out when it is reached.");
  } else if (const auto choice = kChoice.find(words)) {
    check.report(Code::TieBreakChoice, first_line,
                 "This paragraph describes a choice (\"{}\"). Say what happens when two candidates are equal.",
                 choice->in(words));
  }
}

}  // namespace

void review_tie_breaks(Check& check, const std::vector<ChapterLine>& lines) {
  const std::string_view text = check.text();
  std::string without_code(text);
  for (const CodeSpan& code : code_spans(text, lines)) {
    without_code.replace(code.outer.begin, code.outer.size(), code.outer.size(), ' ');
  }
  std::optional<std::size_t> delegated_depth;
  Span first_line;
  std::string words;
  for (const ChapterLine& line : lines) {
    if (delegated_depth && line.quote_depth < *delegated_depth) delegated_depth.reset();
    const auto tag = tag_of(text, line);
    if (tag && tag->is_authority() && !delegated_depth) delegated_depth = line.quote_depth;
    const bool is_fixed_prose =
        line.is_prose() && !tag && !delegated_depth && !line.content.empty() && !heading_of(text, line);
    if (!words.empty() && (!is_fixed_prose || list_marker_length(line.content.in(text)) > 0)) {
      review_paragraph(check, first_line, std::exchange(words, ""));
    }
    if (!is_fixed_prose) continue;
    if (words.empty()) first_line = line.content;
    words.append(line.content.in(without_code)).append(" ");
  }
  if (!words.empty()) review_paragraph(check, first_line, words);
}

}  // namespace opengdd
