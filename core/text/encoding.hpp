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

}  // namespace opengdd
