#include "core/syntax/json_writer.hpp"

#include <fmt/core.h>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string scalar_text(const JsonValue& value) {
  if (value.is_string()) return quote_json(value.string);
  if (value.is_number()) return format_number(value.number);
  if (value.is_boolean()) return value.boolean ? "true" : "false";
  return "null";
}

void append_json(std::string& out, const JsonValue& value, std::size_t indent, std::size_t level) {
  if (!value.is_array() && !value.is_object()) {
    out += scalar_text(value);
    return;
  }
  const auto break_line = [&](std::size_t levels) {
    if (indent > 0) out.append("\n").append(indent * levels, ' ');
  };
  out += value.is_array() ? '[' : '{';
  for (const JsonValue& child : value.children) {
    if (&child != &value.children.front()) out += ',';
    break_line(level + 1);
    if (value.is_object()) out.append(quote_json(child.key)).append(indent > 0 ? ": " : ":");
    append_json(out, child, indent, level + 1);
  }
  if (!value.children.empty()) break_line(level);
  out += value.is_array() ? ']' : '}';
}

}  // namespace

std::string quote_json(std::string_view text) {
  constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
  constexpr std::string_view kLetters = "\"\\bfnrt";
  std::string quoted = "\"";
  for (const char c : text) {
    if (c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' ') {
      quoted += c;
    } else if (const std::size_t index = kEscaped.find(c); index != kNotFound) {
      quoted.append(1, '\\').append(1, kLetters[index]);
    } else {
      quoted += fmt::format("\\u{:04x}", static_cast<unsigned char>(c));
    }
  }
  return quoted + '"';
}

std::string write_json(const JsonValue& value, std::size_t indent) {
  std::string out;
  append_json(out, value, indent, 0);
  return out;
}

std::string write_json_strings(const std::vector<std::string_view>& texts) {
  std::string out = "[";
  for (const std::string_view text : texts) out.append(out.size() > 1 ? "," : "").append(quote_json(text));
  return out + ']';
}

std::string describe_json(const JsonValue& value) {
  switch (value.type) {
    case JsonType::Missing: return "nothing";
    case JsonType::Number:
      return value.is_number() ? "the number " + format_number(value.number) : "too large a number";
    case JsonType::String:
      return value.string.empty() ? "empty text" : "the text " + quote_json(shortened(value.string));
    case JsonType::Array: return value.children.empty() ? "an empty list" : "a list";
    case JsonType::Object: return value.children.empty() ? "an empty object" : "an object";
    default: return write_json(value);
  }
}

}  // namespace opengdd
