#include "core/format/advice/test_numbers.hpp"

#include "core/format/kinds.hpp"
#include "core/format/paths.hpp"
#include "core/format/shape.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {

void check_test_numbers(Check& check, Span words, Span own_name) {
  constexpr std::string_view kPrefix = "AT-";
  const std::string_view text = check.text().substr(0, words.end);
  for (std::size_t at = text.find(kPrefix, words.begin); at != kNotFound; at = text.find(kPrefix, at + 1)) {
    const Span span(at, skip_while(text, at + kPrefix.size(), is_digit));

    const bool is_glued =
        (at > 0 && (is_segment_char(text[at - 1]) || text[at - 1] == '/')) || is_word(peek(text, span.end));
    if (span.size() == kPrefix.size() || is_glued || span == own_name) continue;
    const std::string name = test_name_of(span.in(text));
    check.refer(kTest, name, Use::Prose, span);
    if (check.has(kTest, name)) continue;
    check.report(Code::AdviceBrokenLink, span, "{} has no test {}.", kBuildPlanFile, shortened(name));
  }
}

}  // namespace opengdd
