#include "core/text/base64.hpp"

#include <cstdint>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  text.reserve((bytes.size() + 2) / 3 * 4);
  for (std::size_t offset = 0; offset < bytes.size(); offset += 3) {
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < 3; ++i) group = group << 8U | static_cast<unsigned char>(peek(bytes, offset + i));
    for (std::size_t i = 0; i < 4; ++i)
      text += offset + i > bytes.size() ? '=' : kBase64Digits[group >> (18 - 6 * i) & 63U];
  }
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char digit : text) {
    if (digit == '=' || is_line_break(digit)) continue;
    const std::size_t value = kBase64Digits.find(digit);
    if (value == kNotFound) return std::nullopt;
    bits = bits << 6U | static_cast<std::uint32_t>(value);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

}  // namespace opengdd
