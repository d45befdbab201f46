#include "core/format/review/hints.hpp"

#include "core/format/review/tie_breaks.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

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
