#pragma once

#include <cstdint>
#include <string>

namespace opengdd {

enum class Encoding : std::uint8_t { Utf8, Utf8WithMark, Utf16, Latin1 };

struct DecodedText {
  std::string text;
  Encoding encoding = Encoding::Utf8;
};

/// A file's bytes as an editor shows them: valid UTF-8 with no byte order mark, and the line ends untouched.
DecodedText decode_text(std::string bytes);
/// The bytes that `text` was decoded from. UTF-16 is not restored, and nor is UTF-8 in the midst of Latin-1.
std::string encode_text(std::string_view text, Encoding encoding);

}  // namespace opengdd
