#include "core/format/review/hints.hpp"

#include "core/format/review/phrases.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/numbers.hpp"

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

/// §2a's tie-break rule, for the Fixed paragraphs of a block. A quote can hold several.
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

/// By the number's shortest text. The fact is a key of `values` that holds it.
constexpr Kind<std::string> kKeyWithValue{};

void review_number(Check& check, Span span) {
  constexpr std::size_t kMostKeysNamed = 20;
  static_assert(kMostKeysNamed >= kMostNamesListed);
  const double number = parse_number(span.in(check.text()));
  const auto holders = check.all(kKeyWithValue, format_number(number));
  if (holders.empty()) return;
  std::vector<std::string_view> keys;
  for (const auto& key : holders.first(kMostKeysNamed)) keys.emplace_back(*key);
  check
      .report(Code::ProseTuningLiteral, span,
              "{} is also the value of {}. If it is the same thing, cite the key instead.",
              format_readable(number, Digits::Full), list_of_first(keys, holders.size(), "and"))
      .with_data("value", number)
      .with_data("tuning_keys", std::vector<std::string>(keys.begin(), keys.end()));
}

/// A number that touches a letter, a hyphen or a further dot is part of something else.
void review_numbers(Check& check, const ChapterLine& line) {
  const std::string_view text = check.text();
  const std::string_view content = line.content.in(text);
  if (heading_of(text, line) || (is_digit(peek(content, 0)) && list_marker_length(content) > 0)) return;
  for (std::size_t begin = 0; begin < content.size();) {
    const std::size_t end = skip_while(content, begin, is_address_char);
    const std::string_view word = Span(begin, end).in(content);
    const std::string_view lead = content.substr(0, begin);
    if (is_number(word) && !lead.ends_with("§") && !lead.ends_with("§ "))
      review_number(check, Span::within(text, word));
    begin = end + 1;
  }
}

}  // namespace

void declare_value_for_review(Check& check) {
  const JsonPart& part = check.json();
  if (!check.is_review() || part.table != Table::Values || !part.root.is_number() ||
      !is_entry_in_force(check, check.json()))
    return;
  check.declare(kKeyWithValue, format_number(part.root.number), {}, part.root.key);
}

void review_block(Check& check) {
  if (!check.is_review()) return;
  const std::vector<ChapterLine> lines = lines_of(check.text());
  for (const ChapterLine& line : lines) {
    if (line.is_prose()) review_numbers(check, line);
  }
  if (check.path() == kMechanicsFile) review_tie_breaks(check, lines);
}

}  // namespace opengdd
