#include "core/format/advice/near_citations.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/near_addresses.hpp"
#include "core/index/faults.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/slips.hpp"

namespace opengdd {
namespace {

/// The key that `word` becomes when some of its `_` and `-` are dots, or nothing.
std::string key_with_dots(const View& view, std::string_view word) {
  constexpr std::size_t kMostSeparators = 5;
  std::vector<std::size_t> separators;
  for (std::size_t i = 0; i < word.size() && separators.size() < kMostSeparators; ++i) {
    if (!is_alnum(word[i])) separators.push_back(i);
  }
  for (unsigned choice = 1; choice < 1U << separators.size(); ++choice) {
    std::string key(word);
    for (std::size_t i = 0; i < separators.size(); ++i) {
      if ((choice >> i & 1U) != 0) key[separators[i]] = '.';
    }
    if (is_dotted(key) && view.has(kKey, key) && names_something(view, key)) return key;
  }
  return "";
}

/// Rules, questions, records and fields have undotted names, and prose may well mention them.
bool may_be_undotted_name(const View& view, std::string_view word) {
  if (view.has(kRule, word) || view.has(kQuestion, word) || view.has(kRuleset, word) || view.has(kCollection, word)) {
    return true;
  }
  // Each collection is asked in turn. With more than these, the advice is not worth the time.
  constexpr std::size_t kMostCollections = 200;
  const NameList& collections = view.names(kCollection);
  return collections.size() > kMostCollections || std::ranges::any_of(collections, [&](std::string_view collection) {
           const std::string name = owned_name(collection, word);
           return view.has(kRecord, name) || view.has(kField, name) || view.is_used(kField, name, {Use::Field});
         });
}

void check_undotted_code(Check& check, Span span) {
  const std::string_view word = span.in(check.text());
  const std::string key = key_with_dots(check, word);
  if (key.empty() || may_be_undotted_name(check, word)) return;
  check.report(Code::AdviceNearCitation, span, "`{}` has no dot, so it cites nothing.", shortened(word))
      .suggest(key)
      .because(DoubtedName{std::string(word)});
}

void check_name_in_formula(Check& check, Span span) {
  const std::string_view word = span.in(check.text());
  if (names_something(check, word)) return refer_to_address(check, word, span, Use::Text);
  const std::string near = nearest_address(check, word);
  if (near.empty() || !is_slip(word, near)) return;
  check
      .report(Code::AdviceNearCitation, span,
              "`{}` names nothing. It is no error only because it shares its backticks with other text.", word)
      .suggest(near)
      .because(DoubtedName{std::string(word)});
}

/// The name that the backtick at `part` opens, if no other seems to close it: "`dash.speed and `gap.width`".
Span unclosed_name(const View& view, std::string_view text, const Inline& part) {
  const Span name = Span::at(part.span.begin + 1, address_length(text.substr(part.span.begin + 1)));
  if (part.kind == Inline::Kind::Code) {
    const char lead = text[part.span.end - 2];
    const bool ends_in_opener = (is_space(lead) || lead == '(' || lead == '/') && is_word(peek(text, part.span.end));
    if (!ends_in_opener || name == part.content) return {};
  }
  const std::string_view word = name.in(text);
  return is_dotted(word) && !is_file_or_site_name(word) && !steps_of(view, word).empty() ? name : Span();
}

/// The name that the backtick at `part` was meant to close: "dash.speed` and".
Span unopened_name(const View& view, std::string_view text, const Inline& part) {
  const Span name(skip_back_while(text, part.span.begin, is_address_char), part.span.begin);
  const bool is_free = peek(text, name.begin - std::size_t{1}) != '`' && peek(text, name.end + 1) != '`';
  return is_dotted(name.in(text)) && is_free && names_something(view, name.in(text)) ? name : Span();
}

/// Used once in prose, and known to no clock and no test.
bool is_lone_runtime_value(const View& view, std::string_view name) {
  const auto uses = view.all(kRuntimeValue, name);
  return uses.size() == 1 && uses.front()->empty() && !view.is_used(kRuntimeValue, name, {Use::Field, Use::Text});
}

}  // namespace

void check_bare_names(Check& check, Span words) {
  const std::string_view text = check.text();
  for (const Span found : names_in_text(words.in(text))) {
    const Span span = found.shifted(words.begin);
    const std::string_view word = span.in(text);
    // New backticks would merge with a neighbour's.
    const bool touches_code = (span.begin > 0 && text[span.begin - 1] == '`') || peek(text, span.end) == '`';
    if (touches_code || !names_something(check, word)) continue;
    check
        .report(Code::AdviceNearCitation, span,
                "Without backticks, {} is plain text: it is not checked, and does not follow a rename.", word)
        .fix("Add backticks", span, fmt::format("`{}`", word), FixSafety::Safe);
  }
}

void check_near_code(Check& check, Span content) {
  const std::string_view code = content.in(check.text());
  if (is_dotted(code)) return;
  if (is_segment(code)) return check_undotted_code(check, content);
  for (const Span word : names_in_text(code)) check_name_in_formula(check, word.shifted(content.begin));
}

bool report_missing_backtick(Check& check, const Inline& part) {
  const std::string_view text = check.text();
  if (const Span name = unopened_name(check, text, part); !name.empty()) {
    check
        .report(Code::AdviceNearCitation, name,
                "The backtick before {} is missing, so neither it nor the citations after it in this paragraph are "
                "checked.",
                name.in(text))
        .fix("Add the opening backtick", Span::at(name.begin), "`", FixSafety::Safe);
    return true;
  }
  const Span name = unclosed_name(check, text, part);
  if (name.empty()) return false;
  const char next = peek(text, skip_while(text, name.end, is_blank));
  const bool may_be_formula = contains("+-*/<>=", next);
  check
      .report(
          Code::AdviceNearCitation, name,
          "The backtick after {} is missing, so neither it nor the citations after it in this paragraph are checked.",
          shortened(name.in(text)))
      .fix("Add the closing backtick", Span::at(name.end), "`", safe_if(!may_be_formula));
  return true;
}

void check_runtime_spellings(Check& check) {
  for (const std::string_view name : check.names(kRuntimeValue)) {
    const std::string_view near = check.nearest(kRuntimeValue, name);
    if (near.empty() || !is_slip(name, near) || !is_lone_runtime_value(check, name)) continue;
    const Place place = check.place_of(check.all(kRuntimeValue, name).front());
    const Place other = check.place_of(check.all(kRuntimeValue, near).front());
    // Of two spellings that are each used once, the first is taken to be right.
    if (is_lone_runtime_value(check, near) && place.is_before(other)) continue;
    const Span address(place.span.begin - kRuntimeValue.prefix.size(), place.span.end);
    check.on(place)
        .report(Code::AdviceNearCitation, address, "`{}` is used only here, which makes it a new runtime value.",
                address_of(kRuntimeValue, name))
        .suggest(address_of(kRuntimeValue, near))
        .note(other, "the other spelling")
        .because(DoubtedName{address_of(kRuntimeValue, name)});
  }
}

}  // namespace opengdd
