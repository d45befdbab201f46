#include "core/text/unicode_properties.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

#include "core/text/unicode_tables.inc"

/// Most text lies below it, and is spared a search of the tables.
constexpr char32_t kFirstBeyondAscii = 0x80;

bool is_between_edges(std::span<const char32_t> edges, char32_t value) {
  return (std::upper_bound(edges.begin(), edges.end(), value) - edges.begin()) % 2 == 1;
}

void append_decomposed(std::string& text, char32_t value) {
  // The Unicode Standard, section 3.12.
  constexpr char32_t kFirstSyllable = 0xAC00;
  constexpr char32_t kLastSyllable = 0xD7A3;
  constexpr char32_t kVowels = 21;
  constexpr char32_t kEndings = 28;
  const auto index = static_cast<std::size_t>(std::ranges::lower_bound(kComposites, value) - kComposites.begin());
  if (index < kComposites.size() && kComposites.at(index) == value) {
    append_decomposed(text, kPartsOfComposites.at(2 * index));
    append_scalar(text, kPartsOfComposites.at(2 * index + 1));
  } else if (value >= kFirstSyllable && value <= kLastSyllable) {
    const char32_t syllable = value - kFirstSyllable;
    append_scalar(text, 0x1100 + syllable / kEndings / kVowels);
    append_scalar(text, 0x1161 + syllable / kEndings % kVowels);
    if (syllable % kEndings > 0) append_scalar(text, 0x11A7 + syllable % kEndings);
  } else {
    append_scalar(text, value);
  }
}

}  // namespace

bool is_letter(char32_t value) {
  return value < kFirstBeyondAscii ? is_alpha(static_cast<char>(value)) : is_between_edges(kLetterEdges, value);
}

bool has_letter(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    if (is_letter(scalar_at(text, offset).value)) return true;
  }
  return false;
}

bool is_combining_mark(char32_t value) { return value >= kFirstBeyondAscii && is_between_edges(kMarkEdges, value); }

bool is_numeral(char32_t value) {
  return value < kFirstBeyondAscii ? is_digit(static_cast<char>(value)) : is_between_edges(kNumberEdges, value);
}

bool is_closer(char32_t value) { return value == '"' || value == '\'' || is_between_edges(kCloserEdges, value); }

bool is_sentence_terminal(char32_t value) { return is_between_edges(kSentenceTerminalEdges, value); }

char32_t lower_case_of(char32_t value) {
  if (value < kFirstBeyondAscii) return static_cast<char32_t>(to_lower(static_cast<char>(value)));
  const auto index = static_cast<std::size_t>(std::ranges::lower_bound(kCapitals, value) - kCapitals.begin());
  return index < kCapitals.size() && kCapitals.at(index) == value ? kLowerCaseOfCapitals.at(index) : value;
}

std::string lower_case_of(std::string_view text) {
  std::string lower;
  bool follows_letter = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const Scalar scalar = scalar_at(text, offset);
    offset += scalar.size;
    const bool is_final_sigma = scalar.value == U'Σ' && follows_letter && !is_letter(scalar_at(text, offset).value);
    append_scalar(lower, is_final_sigma ? U'ς' : lower_case_of(scalar.value));
    follows_letter = is_letter(scalar.value) || (follows_letter && is_combining_mark(scalar.value));
  }
  return lower;
}

std::string decomposed(std::string_view text) {
  std::string parts;
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    append_decomposed(parts, scalar_at(text, offset).value);
  }
  return parts;
}

std::size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return text.size();
  std::size_t width = 0;
  std::size_t last = 0;
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t value = scalar_at(text, offset).value;
    const bool is_skin_tone = value >= 0x1F3FB && value <= 0x1F3FF;
    const bool continues_emoji = last == 2 && (is_skin_tone || scalar_before(text, offset).value == U'\u200D');
    const bool continues_syllable = value >= 0x1160 && value <= 0x11FF;
    if (value == U'\uFE0F' && last == 1) width += std::exchange(last, 2);  // Shows the character before as an emoji.
    if (continues_emoji || continues_syllable || is_combining_mark(value) || (value >= 0x200B && value <= 0x200F))
      continue;
    last = is_between_edges(kWideEdges, value) ? 2 : 1;
    width += last;
  }
  return width;
}

}  // namespace opengdd
