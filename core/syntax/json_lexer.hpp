#pragma once

#include <optional>
#include <string>

#include "core/syntax/json.hpp"

namespace opengdd {

struct JsonToken {
  /// A word is any other run of text: a number, `true`, or a mistake.
  enum class Kind { End, OpenBrace, CloseBrace, OpenBracket, CloseBracket, Comma, Colon, String, Word };

  Kind kind = Kind::End;
  Span span;
  /// A string's decoded text.
  std::string string;
  JsonQuotes quotes{0, 0};
  /// The first fault in the token, or in the gap before it.
  std::optional<JsonError> error;
  /// That fault is a merge conflict or an unclosed comment, and so the cause of whatever seems to be missing here.
  bool is_error_the_cause = false;
};

/// The token at or after `offset`. Strings end with their line, so an unclosed one spoils nothing below it.
JsonToken read_json_token(std::string_view text, std::size_t offset);

/// The size of the straight, single or curly quotation mark at `offset`, or 0.
std::uint8_t json_quote_size(std::string_view text, std::size_t offset);

struct JsonCharacter {
  std::size_t size = 1;
  bool is_valid = true;
};

/// Appends the byte or escape at `offset` of a string's source to `decoded`.
JsonCharacter decode_json_character(std::string_view text, std::size_t offset, std::string& decoded);

}  // namespace opengdd
