#include "core/text/base64.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned kBitsInByte = 8;

}  // namespace

std::string to_digits(std::string_view bytes, std::string_view alphabet) {
  const auto width = static_cast<unsigned>(std::countr_zero(alphabet.size()));
  const std::size_t mask = alphabet.size() - 1;
  std::string digits;
  std::size_t bits = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    bits = (bits << kBitsInByte) | static_cast<unsigned char>(byte);
    for (count += kBitsInByte; count >= width; count -= width) digits += alphabet[(bits >> (count - width)) & mask];
  }
  if (count > 0) digits += alphabet[(bits << (width - count)) & mask];
  return digits;
}

std::string from_digits(std::string_view digits, std::string_view alphabet) {
  const auto width = static_cast<unsigned>(std::countr_zero(alphabet.size()));
  std::array<std::uint8_t, UINT8_MAX + 1> values{};
  std::uint8_t value = 0;
  for (const char digit : alphabet) values.at(static_cast<unsigned char>(digit)) = value++;
  std::string bytes;
  std::size_t bits = 0;
  unsigned count = 0;
  for (const char digit : digits) {
    bits = (bits << width) | values.at(static_cast<unsigned char>(digit));
    count += width;
    if (count < kBitsInByte) continue;
    count -= kBitsInByte;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text = to_digits(bytes, kBase64Digits);
  text.resize((text.size() + 3) / 4 * 4, '=');
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == '=' || is_line_break(c); });
  if (digits.find_first_not_of(kBase64Digits) != kNotFound) return std::nullopt;
  return from_digits(digits, kBase64Digits);
}

}  // namespace opengdd
