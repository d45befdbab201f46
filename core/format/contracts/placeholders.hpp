#pragma once

#include "core/syntax/json.hpp"

namespace opengdd {

/// §10.7: a `{{...}}` in a string of a template.
struct Placeholder {
  enum class Kind { Unknown, Instance, Value, Input, Binding, RowField };

  Kind kind = Kind::Unknown;
  /// What follows the kind's prefix. It points into the string.
  std::string_view name;
  /// In the string's text, braces included.
  Span in_string;
  /// The same in the pack's file.
  Span span;
};

/// `source` is the text of the pack.
std::vector<Placeholder> placeholders_of_string(std::string_view source, const JsonValue& string);
/// Those of a template's `title`, `test`, `text` and binding phrases.
std::vector<Placeholder> placeholders_of_template(std::string_view source, const JsonValue& pattern);

/// Adds those of `value`, at any depth.
void collect_placeholders(std::string_view source, const JsonValue& value, std::vector<Placeholder>& found);
/// Adds those in the names of its members, at any depth, where none is filled in.
void collect_placeholders_of_names(std::string_view source, const JsonValue& value, std::vector<Placeholder>& found);

}  // namespace opengdd
