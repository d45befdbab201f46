#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace opengdd {

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80U; }
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }
constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

struct Scalar {
  char32_t value = 0;
  std::size_t size = 0;
};

/// The character at `offset`. A byte that starts none reads as U+FFFD of size 1; the end of the text has size 0.
Scalar scalar_at(std::string_view text, std::size_t offset);
/// The character that ends at `offset`; size 0 at the start of the text.
Scalar scalar_before(std::string_view text, std::size_t offset);
/// Appends UTF-8. A lone surrogate becomes U+FFFD.
void append_scalar(std::string& text, char32_t value);
std::size_t count_scalars(std::string_view text);

/// White space as JavaScript defines it, which is what the format's trimming rules were recorded with.
bool is_white_space(char32_t value);
std::size_t skip_white_space(std::string_view text, std::size_t offset);
/// The result always points into `text`, even when it is empty.
std::string_view trim(std::string_view text);

/// With a space for each control character and line separator, so that it can neither start a line nor steer a
/// terminal.
std::string one_line(std::string_view text);

/// `Anywhere` includes an attribute in double quotes.
enum class XmlPlace : std::uint8_t { Anywhere, BetweenTags };
/// For XML or HTML. Control characters are the caller's.
std::string escape_xml(std::string_view text, XmlPlace place = XmlPlace::Anywhere);

}  // namespace opengdd
