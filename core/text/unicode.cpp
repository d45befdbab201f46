#include "core/text/unicode.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

namespace opengdd {

Scalar scalar_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {};
  const char32_t lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) return {lead, 1};

  constexpr std::size_t kLongestCharacter = 4;
  const std::string_view bytes = text.substr(offset, kLongestCharacter);
  if (utf8::find_invalid(bytes) == 0) return {kReplacementCharacter, 1};
  const char* next = bytes.data();
  const char32_t value = utf8::unchecked::next(next);
  return {value, static_cast<std::size_t>(next - bytes.data())};
}

Scalar scalar_before(std::string_view text, std::size_t offset) {
  if (offset == 0) return {};
  std::size_t begin = offset - 1;
  while (begin > 0 && offset - begin < 4 && is_continuation(text[begin])) --begin;
  const Scalar scalar = scalar_at(text, begin);
  return begin + scalar.size == offset ? scalar : Scalar{kReplacementCharacter, 1};
}

void append_scalar(std::string& text, char32_t value) {
  if (is_high_surrogate(value) || is_low_surrogate(value)) value = kReplacementCharacter;
  utf8::unchecked::append(value, std::back_inserter(text));
}

std::size_t count_scalars(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

bool is_white_space(char32_t value) {
  if (value < 0x80) return value == ' ' || (value >= '\t' && value <= '\r');
  constexpr std::u32string_view kOthers = U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return (value >= 0x2000 && value <= 0x200A) || kOthers.find(value) != std::u32string_view::npos;
}

std::size_t skip_white_space(std::string_view text, std::size_t offset) {
  for (Scalar next = scalar_at(text, offset); is_white_space(next.value); next = scalar_at(text, offset)) {
    offset += next.size;
  }
  return offset;
}

std::string_view trim(std::string_view text) {
  const auto is_visible_ascii = [](char c) { return c > ' ' && c <= '~'; };
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) return text;
  text.remove_prefix(skip_white_space(text, 0));
  while (true) {
    const Scalar last = scalar_before(text, text.size());
    if (!is_white_space(last.value)) return text;
    text.remove_suffix(last.size);
  }
}

std::string one_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  for (std::size_t offset = 0; offset < text.size();) {
    const auto [value, size] = scalar_at(text, offset);
    const bool is_control = value < ' ' || (value >= 0x7F && value < 0xA0) || value == 0x2028 || value == 0x2029;
    append_scalar(line, is_control ? ' ' : value);
    offset += size;
  }
  return line;
}

std::string escape_xml(std::string_view text, XmlPlace place) {
  constexpr std::array<std::string_view, 4> kEntities{"&amp;", "&lt;", "&gt;", "&quot;"};
  const std::u32string_view specials = place == XmlPlace::BetweenTags ? U"&<>" : U"&<>\"";
  std::string escaped;
  for (std::size_t offset = 0; offset < text.size();) {
    const auto [value, size] = scalar_at(text, offset);
    offset += size;
    if (const std::size_t special = specials.find(value); special < kEntities.size()) {
      escaped += kEntities.at(special);
    } else {
      // XML forbids these two.
      append_scalar(escaped, value == 0xFFFE || value == 0xFFFF ? kReplacementCharacter : value);
    }
  }
  return escaped;
}

}  // namespace opengdd
