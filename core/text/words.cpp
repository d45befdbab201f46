#include "core/text/words.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "core/text/sha256.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

std::string_view latin_letters_for(char32_t letter) {
  constexpr std::u32string_view kLetters = U"ßæœøđðþłı";
  constexpr std::array<std::string_view, kLetters.size()> kSpellings{"ss", "ae", "oe", "o", "d", "d", "th", "l", "i"};
  const std::size_t index = kLetters.find(letter);
  return index == kNotFound ? "" : kSpellings.at(index);
}

/// Of a lowercase letter without its marks. The soft sign is kept, since it alone tells some words apart.
std::optional<std::string_view> spelling_of_cyrillic(char32_t letter) {
  constexpr std::u32string_view kLetters = U"абвгдежзиклмнопрстуфхцчшщъыьэюяієґјљњћђџ";
  constexpr std::array<std::string_view, kLetters.size()> kSpellings{
      "a", "b",  "v",  "g", "d",  "e", "zh", "z",  "i",  "k",  "l",    "m", "n", "o",
      "p", "r",  "s",  "t", "u",  "f", "kh", "ts", "ch", "sh", "shch", "",  "y", "j",
      "e", "yu", "ya", "i", "ye", "g", "j",  "lj", "nj", "c",  "dj",   "dz"};
  const std::size_t index = kLetters.find(letter);
  return index == kNotFound ? std::nullopt : std::optional(kSpellings.at(index));
}

std::string folded_case(std::string_view text) {
  return std::ranges::all_of(text, is_ascii) ? ascii_lower(text) : lower_case_of(decomposed(text));
}

}  // namespace

std::string id_from_words(std::string_view words, OtherScripts others) {
  constexpr std::size_t kHexDigits = 10;
  const std::string text = folded_case(words);
  const bool spells = others == OtherScripts::Spell;
  std::string id;
  std::string unspelled;
  std::size_t unspelled_at = 0;
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t value = scalar_at(text, offset).value;
    if (is_alnum(text[offset])) {
      id += text[offset];
    } else if (const std::string_view letters = latin_letters_for(value); !letters.empty()) {
      id += letters;
    } else if (const auto spelling = spelling_of_cyrillic(value); spelling && spells) {
      id += *spelling;
    } else {
      if (value != '\'' && value != U'’' && !is_combining_mark(value) && !id.empty() && !id.ends_with('-')) id += '-';
      if (unspelled.empty()) unspelled_at = id.size();
      if (spells && (is_letter(value) || (!unspelled.empty() && (is_combining_mark(value) || is_numeral(value)))))
        append_scalar(unspelled, value);
    }
  }
  if (!unspelled.empty()) id.insert(unspelled_at, 'u' + sha256(unspelled).substr(0, kHexDigits) + '-');
  if (id.ends_with('-')) id.pop_back();
  return id;
}

std::string faithful_id_from(std::string_view words, OtherScripts others) {
  constexpr std::u32string_view kPunctuation = U"-–—_'’\"“”.,:/()·・«»";
  const std::string text = folded_case(words);
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t value = scalar_at(text, offset).value;
    const bool is_spelled = is_alnum(text[offset]) || !latin_letters_for(value).empty() || is_combining_mark(value) ||
                            (others == OtherScripts::Spell && is_letter(value));
    if (!is_spelled && !is_white_space(value) && kPunctuation.find(value) == kNotFound) return "";
  }
  // As in the rank "A-".
  return trim(words).ends_with('-') ? "" : id_from_words(words, others);
}

std::string folded_name(std::string_view name) {
  const std::string text = folded_case(name);
  std::string folded;
  for (std::size_t offset = skip_white_space(text, 0); offset < text.size();) {
    const std::size_t size = scalar_at(text, offset).size;
    const bool is_gap = text[offset] == '_' || (text[offset] == '-' && offset + 1 < text.size());
    if (!is_gap) folded.append(text, offset, size);
    offset = skip_white_space(text, offset + size);
  }
  return folded;
}

bool is_reserved_on_windows(std::string_view file_name) {
  const std::string stem = ascii_lower(trim(before(file_name, '.')));
  if (!stem.starts_with("com") && !stem.starts_with("lpt"))
    return is_one_of(stem, {"con", "prn", "aux", "nul", "conin$", "conout$"});
  const std::string port = stem.substr(3);
  return (port.size() == 1 && is_digit(port[0])) || is_one_of(port, {"¹", "²", "³"});
}

}  // namespace opengdd
