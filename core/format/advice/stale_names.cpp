#include "core/format/advice/stale_names.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/near_addresses.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/faults.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/text/slips.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool has_keys_under(const View& view, std::string_view family) {
  const std::string prefix = std::string(family) + '.';
  const NameList& keys = view.names(kKey);
  const auto first = first_with_prefix(keys, prefix);
  return first != keys.end() && first->starts_with(prefix);
}

/// Whether a word that names nothing starts as this package's names do, and has no other likely meaning.
bool looks_like_own_name(const View& view, const std::vector<AddressStep>& steps, std::string_view word) {
  const AddressStep& first = steps.front();
  // A test may observe state that no chapter gives an address.
  if (first.kind == &kRuntimeValue) return false;
  // "the dash.Then" only lacks a space.
  if (is_upper(after_last(word, '.').front())) return false;
  if (first.kind != &kKey) return !view.names(*first.kind).empty();
  return has_keys_under(view, before(first.name, '.')) && !has_keys_under(view, first.name) &&
         !view.has(kRuntimeValue, word);
}

void check_word_in_text(Check& check, std::string_view text, Span span, JsonStringSource& source) {
  const std::string_view word = span.in(text);
  const bool is_abbreviation = before(word, '.').size() == 1;
  if (is_abbreviation || peek(text, span.end) == '(' || is_file_or_site_name(word)) return;
  const std::vector<AddressStep> steps = steps_of(check, word);
  if (steps.empty() || names_something(check, word) || !are_keys_known(check)) return;

  const std::string near = nearest_address(check, word);
  // A string that is one dotted word, such as "soldier.walk", is as likely the id of an animation or a message.
  const bool is_in_sentence = word.size() < text.size();
  const bool is_misspelled = !near.empty() && is_slip(word, near);
  if (!is_misspelled && !(is_in_sentence && looks_like_own_name(check, steps, word))) return;
  check
      .report(Code::AdviceStaleName, source.span_of(span),
              "`{}` names nothing in this package. If it was renamed or removed, this text is out of date.",
              shortened(word))
      .suggest(near)
      .because(DoubtedName{std::string(word)});
}

}  // namespace

void check_stale_names(Check& check, const JsonValue& value) {
  for (const JsonValue& child : value.children) check_stale_names(check, child);
  if (!contains(value.string, ".")) return;
  JsonStringSource source(check.text(), value.span);
  for (const Span word : names_in_text(value.string)) check_word_in_text(check, value.string, word, source);
}

}  // namespace opengdd
