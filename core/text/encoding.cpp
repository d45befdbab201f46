#include "core/text/encoding.hpp"

#include <utf8.h>

#include <optional>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

enum class ByteOrder { Little, Big };

/// Without a mark, UTF-16 gives itself away by the zero bytes of its first two (ASCII) characters.
std::optional<ByteOrder> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return ByteOrder::Little;
  if (bytes.starts_with("\xFE\xFF")) return ByteOrder::Big;
  if (bytes.size() < 4) return std::nullopt;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return ByteOrder::Little;
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return ByteOrder::Big;
  return std::nullopt;
}

std::string from_utf16(std::string_view bytes, ByteOrder order) {
  const auto unit_at = [&](std::size_t offset) -> char32_t {
    if (offset + 1 >= bytes.size()) return 0;
    const char32_t first = static_cast<unsigned char>(peek(bytes, offset));
    const char32_t second = static_cast<unsigned char>(peek(bytes, offset + 1));
    return order == ByteOrder::Big ? (first << 8U) | second : (second << 8U) | first;
  };
  std::u16string units;
  for (std::size_t offset = unit_at(0) == 0xFEFF ? 2 : 0; offset + 1 < bytes.size(); offset += 2) {
    const char32_t unit = unit_at(offset);
    const bool is_unpaired = (is_high_surrogate(unit) && !is_low_surrogate(unit_at(offset + 2))) ||
                             (is_low_surrogate(unit) && (units.empty() || !is_high_surrogate(units.back())));
    units += static_cast<char16_t>(is_unpaired ? kReplacementCharacter : unit);
  }
  return utf8::utf16to8(units);
}

/// Windows puts its curly quotes, dashes and the like where Latin-1 has control characters.
constexpr std::u32string_view kWindows1252 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

char32_t latin1_character(unsigned char byte) {
  return byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80U] : byte;
}

/// Keeps what is valid UTF-8, so that one stray byte does not garble a whole file.
std::string from_latin1(std::string_view bytes) {
  std::string text;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const Scalar scalar = scalar_at(bytes, offset);
    append_scalar(text, scalar.size == 1 ? latin1_character(static_cast<unsigned char>(bytes[offset])) : scalar.value);
    offset += scalar.size;
  }
  return text;
}

/// With no early exit, so that the compiler can take many bytes at once.
bool is_all_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

}  // namespace

std::string encode_text(std::string_view text, Encoding encoding) {
  std::string bytes(encoding == Encoding::Utf8WithMark ? kByteOrderMark : "");
  if (encoding != Encoding::Latin1) return bytes.append(text);
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t value = scalar_at(text, offset).value;
    const std::size_t windows = kWindows1252.find(value);
    bytes += static_cast<char>(windows == kNotFound ? value : 0x80 + windows);
  }
  return bytes;
}

DecodedText decode_text(std::string bytes) {
  if (const auto order = utf16_order(bytes)) return {from_utf16(bytes, *order), Encoding::Utf16};
  const bool has_mark = bytes.starts_with(kByteOrderMark);
  if (has_mark) bytes.erase(0, kByteOrderMark.size());
  if (!is_all_ascii(bytes) && !utf8::is_valid(bytes)) return {from_latin1(bytes), Encoding::Latin1};
  return {std::move(bytes), has_mark ? Encoding::Utf8WithMark : Encoding::Utf8};
}

}  // namespace opengdd
