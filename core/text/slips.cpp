#include "core/text/slips.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text/span.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string without_case_or_separator_style(std::string_view name) {
  std::string folded = ascii_lower(name);
  std::ranges::replace_if(
      folded, [](char c) { return !is_alnum(c); }, '_');
  return folded;
}

Span letters_around(std::string_view text, std::size_t offset) {
  return {skip_back_while(text, offset, is_alpha), skip_while(text, offset, is_alpha)};
}

/// English words that the rules below would take for a slip of another.
bool is_word_of_its_own(std::string_view word) {
  static const std::vector<std::string_view> kWords = split(
      "angel angle barn blot board bolt boots bran breath breathe bride bridge broad calm carve cast casual cats "
      "causal "
      "charge change chance clam coal cola crave dairy desert dessert diary diner dinner fiend field filed file "
      "fired flee forest form fried friend from garden gained gasp gaps golden grained health hearth heath height "
      "hooped inset insect insert lair launch liar lion loin lose loose marital martial master matter meter mister "
      "mental metal monster nets nest patrol petrol pets pest place palace plane planet plant poison potion portion "
      "pursue purse quiet quite rage ranged ranger reward retard sacred salt scared scare scarce scream shield shied "
      "silver skill slat sliver spell spear spice splice spire sprite spring spirit sprint stable stale staple state "
      "statue status steam steak sting strain stain stream streak strike string stripe stroke strong super supper "
      "swing thread threat tier tire trail tread treat trial unite untie waiter warp water winner winter wrap",
      ' ');
  return is_among(word, kWords);
}

/// Whether `longer` is a word with the letter at `at` added by a slip, or dropped by one.
bool is_stray_letter(std::string_view longer, std::size_t at) {
  // Nearly any short word makes another with one letter more: heat and heart, seed and speed.
  constexpr std::size_t kShortestWord = 6;
  if (at == 0) return false;
  if (longer[at] == longer[at - 1]) return longer[at] != 'o' && longer.size() > 4;
  const bool is_ending = at + 1 == longer.size() && contains("sdrny", longer.substr(at));
  return longer.size() >= kShortestWord && !is_ending;
}

}  // namespace

bool is_slip(std::string_view typed, std::string_view name) {
  // Short words that differ by a letter are usually both real.
  constexpr std::size_t kShortestWord = 4;
  constexpr std::size_t kShortestWordWithWrongLetter = 6;

  const std::string folded = without_case_or_separator_style(typed);
  std::string longer = folded;
  std::string shorter = without_case_or_separator_style(name);
  if (longer == shorter) return true;
  if (longer.size() < shorter.size()) longer.swap(shorter);
  std::size_t at = 0;
  while (at < shorter.size() && longer[at] == shorter[at]) ++at;
  const Span word = letters_around(longer, at);
  if (word.size() < kShortestWord || is_digit(longer[at]) || is_word_of_its_own(letters_around(folded, at).in(folded)))
    return false;

  if (longer.size() > shorter.size()) {
    const bool is_stray = !is_alpha(longer[at]) || is_stray_letter(word.in(longer), at - word.begin);
    return is_stray && longer.erase(at, 1) == shorter;
  }
  if (longer.substr(at + 1) == shorter.substr(at + 1)) {
    return at != word.begin && at + 1 != word.end && word.size() >= kShortestWordWithWrongLetter;
  }
  std::swap(longer[at], longer[at + 1]);
  return longer == shorter;
}

}  // namespace opengdd
