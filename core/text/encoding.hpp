#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace opengdd {

/// UTF-16 is known by its byte order mark alone. No other encoding is guessed.
enum class Encoding : std::uint8_t { Utf8, Utf8WithMark, Utf16, Unknown };

struct DecodedText {
  std::string text;
  Encoding encoding = Encoding::Utf8;
  /// The bytes of a file that is not UTF-8, which `text` cannot give back.
  std::string original;
};

/// A file's bytes as an editor shows them: valid UTF-8 with no byte order mark, and the line ends untouched. What
/// cannot be read becomes U+FFFD, so text of an unknown encoding may be checked, but not written or published.
DecodedText decode_text(std::string bytes);
/// The bytes of valid UTF-8 `text` in the encoding of another file, which is known.
std::string encoded_like(const DecodedText& other, std::string_view text);

}  // namespace opengdd
