#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

enum class JsonType : std::uint8_t { Missing, Null, Boolean, Number, String, Array, Object };

/// The bytes that a string's quotation marks take: one each, unless they are curly or missing.
struct JsonQuotes {
  std::uint8_t opener = 1;
  std::uint8_t closer = 1;

  Span inside(Span quoted) const { return quoted.empty() ? quoted : Span(quoted.begin + opener, quoted.end - closer); }
  bool operator==(const JsonQuotes&) const = default;
};

/// A JSON value with its place in the text. A member of an object also carries its key.
struct JsonValue {
  JsonType type = JsonType::Missing;
  bool boolean = false;
  JsonQuotes quotes;
  JsonQuotes key_quotes;
  /// A number that is whole by its type, and not by chance. Parsing never sets it.
  bool is_integer = false;
  double number = 0;
  std::string string;
  /// Elements or members, in the order of the text. Of members with one key, only the last is kept.
  std::vector<JsonValue> children;
  std::string key;
  /// Both include the quotation marks of a string.
  Span span;
  Span key_span;

  bool exists() const { return type != JsonType::Missing; }
  bool is_null() const { return type == JsonType::Null; }
  bool is_boolean() const { return type == JsonType::Boolean; }
  bool is_true() const { return is_boolean() && boolean; }
  bool is_number() const { return type == JsonType::Number && std::isfinite(number); }
  bool is_string() const { return type == JsonType::String; }
  bool is(std::string_view text) const { return is_string() && string == text; }
  bool is_array() const { return type == JsonType::Array; }
  bool is_object() const { return type == JsonType::Object; }
  bool is_list_of(JsonType each) const;

  /// Empty for any other type, so that a check can walk a malformed file without a guard at each step.
  std::span<const JsonValue> members() const { return is_object() ? children : std::span<const JsonValue>(); }
  std::span<const JsonValue> elements() const { return is_array() ? children : std::span<const JsonValue>(); }
  /// A missing value when there is no such member.
  const JsonValue& operator[](std::string_view name) const;

  /// The key, and a string's text, without their quotation marks.
  Span name_span() const { return key_quotes.inside(key_span); }
  Span text_span() const { return is_string() ? quotes.inside(span) : span; }
  /// With its key.
  Span whole_span() const { return {key_span.empty() ? span.begin : key_span.begin, span.end}; }
  /// What to underline: a scalar itself; for an array or object its key, or else its opening bracket.
  Span mark() const;

  bool operator==(const JsonValue&) const = default;
};

/// What a lookup gives when there is no such value.
const JsonValue& missing_json();

struct JsonError {
  Span span;
  std::string message;
  /// For a slip with an obvious correction, such as a trailing comma.
  std::vector<SimpleFix> fixes;

  bool operator==(const JsonError&) const = default;
};

/// A member that is ignored because a later one has the same key.
struct RepeatedKey {
  std::string key;
  Span ignored;
  Span later;

  bool operator==(const RepeatedKey&) const = default;
};

struct JsonDocument {
  JsonValue root;
  /// The first fault. Reading goes on past it, so `root` keeps the names that the text still has.
  std::optional<JsonError> error;
  std::vector<RepeatedKey> repeated_keys;

  bool operator==(const JsonDocument&) const = default;
};

constexpr std::size_t kMostJsonLevels = 256;
constexpr std::size_t kMostJsonValues = 1'000'000;

/// Reads `text` from `begin` on. Never fails.
JsonDocument parse_json(std::string_view text, std::size_t begin = 0);

/// Finds where parts of a string's text are written, which differs after an escape. Fastest from left to right.
class JsonStringSource {
 public:
  /// `quoted` is the string's span in `source`.
  JsonStringSource(std::string_view source, Span quoted);

  Span span_of(Span decoded);

 private:
  std::size_t offset_of(std::size_t decoded);

  std::size_t origin_;
  /// From just after the opening quotation mark, at `origin_`.
  std::string_view written_;
  bool has_escapes_;
  std::size_t offset_ = 0;
  std::string decoded_;
};

/// The texts of the strings in an array.
std::vector<std::string_view> strings_of(const JsonValue& array);

/// The values from `root` down to the innermost one whose key or text touches `offset`.
std::vector<const JsonValue*> json_path_at(const JsonValue& root, std::size_t offset);

}  // namespace opengdd
