#include "core/text/encoding.hpp"

#include <utf8.h>

#include <optional>
#include <string_view>
#include <utility>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Nothing unless it has the mark, and is sound.
std::optional<std::string> from_utf16(std::string_view bytes) {
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  if ((!is_big_endian && !bytes.starts_with("\xFF\xFE")) || bytes.size() % 2 != 0) return std::nullopt;
  std::u16string units;
  for (std::size_t offset = 2; offset < bytes.size(); offset += 2) {
    const unsigned first = static_cast<unsigned char>(bytes[offset]);
    const unsigned second = static_cast<unsigned char>(bytes[offset + 1]);
    units += static_cast<char16_t>(is_big_endian ? (first << 8U) | second : (second << 8U) | first);
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    return std::nullopt;
  }
}

/// With no early exit, so that the compiler can take many bytes at once.
bool is_all_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

}  // namespace

DecodedText decode_text(std::string bytes) {
  if (auto text = from_utf16(bytes)) return {*std::move(text), Encoding::Utf16, std::move(bytes)};
  const std::size_t mark = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  // No text holds a zero byte, but UTF-16 without its mark is full of them.
  if (bytes.find('\0') != kNotFound || (!is_all_ascii(bytes) && !utf8::is_valid(bytes))) {
    std::string text = utf8::replace_invalid(std::string_view(bytes).substr(mark));
    return {std::move(text), Encoding::Unknown, std::move(bytes)};
  }
  bytes.erase(0, mark);
  return {std::move(bytes), mark > 0 ? Encoding::Utf8WithMark : Encoding::Utf8};
}

std::string encoded_like(const DecodedText& other, std::string_view text) {
  if (other.encoding != Encoding::Utf16)
    return std::string(other.encoding == Encoding::Utf8WithMark ? kByteOrderMark : "").append(text);
  std::string bytes = other.original.substr(0, 2);
  const unsigned first_shift = bytes == "\xFE\xFF" ? 8 : 0;
  for (const unsigned unit : utf8::utf8to16(text))
    bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
  return bytes;
}

}  // namespace opengdd
