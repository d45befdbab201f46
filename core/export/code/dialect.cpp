#include "core/export/code/dialect.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

bool needs_escape(char32_t character) {
  const auto is_within = [&](char32_t first, char32_t last) { return first <= character && character <= last; };
  return character < ' ' || character == '<' || is_within(0x7F, 0x9F) || is_within(0x200E, 0x200F) ||
         is_within(0x2028, 0x202E) || is_within(0x2066, 0x2069) || character == 0xFEFF;
}

}  // namespace

std::string quote_with(std::string_view text, std::string (*escape)(char32_t character)) {
  std::string quoted = "\"";
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t character = scalar_at(text, offset).value;
    if (character == '\n') {
      quoted += "\\n";
    } else if (needs_escape(character)) {
      quoted += escape(character);
    } else {
      if (character == '"' || character == '\\') quoted += '\\';
      append_scalar(quoted, character);
    }
  }
  return quoted + '"';
}

std::string quote_in_code(std::string_view text) {
  return quote_with(text, [](char32_t character) { return fmt::format("\\u{:04x}", std::uint32_t{character}); });
}

JsonStyle script_style(std::size_t levels) {
  JsonStyle style = readable_json(levels);
  style.text = quote_in_code;
  return style;
}

}  // namespace opengdd
