#include "core/text/unicode.hpp"

#include <algorithm>
#include <array>

namespace opengdd {

Scalar scalar_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {};
  const char32_t lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) return {lead, 1};

  constexpr Scalar kInvalid{kReplacementCharacter, 1};
  constexpr std::array<char32_t, 5> kSmallestOfSize{0, 0, 0x80, 0x800, 0x10000};
  std::size_t size = 2;
  if (lead >= 0xE0) size = lead >= 0xF0 ? 4 : 3;
  if (lead < 0xC0 || lead > 0xF4 || offset + size > text.size()) return kInvalid;
  char32_t value = lead & (0x7FU >> size);
  for (const char byte : text.substr(offset + 1, size - 1)) {
    if (!is_continuation(byte)) return kInvalid;
    value = (value << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool is_surrogate = is_high_surrogate(value) || is_low_surrogate(value);
  return value < kSmallestOfSize.at(size) || value > 0x10FFFF || is_surrogate ? kInvalid : Scalar{value, size};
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
  if (value < 0x80) {
    text += static_cast<char>(value);
    return;
  }
  unsigned trailing = 1;
  if (value >= 0x800) trailing = value >= 0x10000 ? 3 : 2;
  text += static_cast<char>((0xFF80U >> trailing) | (value >> (6 * trailing)));
  while (trailing-- > 0) text += static_cast<char>(0x80U | ((value >> (6 * trailing)) & 0x3FU));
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
  text.remove_prefix(skip_white_space(text, 0));
  while (true) {
    const Scalar last = scalar_before(text, text.size());
    if (!is_white_space(last.value)) return text;
    text.remove_suffix(last.size);
  }
}

}  // namespace opengdd
