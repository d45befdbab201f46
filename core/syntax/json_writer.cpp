#include "core/syntax/json_writer.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(const JsonStyle& style) : style_(style) {}

  std::string write(const JsonValue& value) && {
    append(value, style_.null_member, style_.levels, style_.margin);
    return std::move(text_);
  }

 private:
  void append(const JsonValue& value, std::string_view null_word, std::size_t levels, std::size_t margin) {
    if (value.is_array() || value.is_object()) {
      append_container(value, levels, margin);
    } else if (value.is_string()) {
      text_ += style_.text(value.string);
    } else if (value.is_number()) {
      text_ += style_.number == nullptr ? format_number(value.number) : style_.number(value.number, value.is_integer);
    } else if (value.is_boolean()) {
      text_ += value.boolean ? "true" : "false";
    } else {
      text_ += null_word;
    }
  }

  void append_container(const JsonValue& value, std::size_t levels, std::size_t margin) {
    constexpr std::size_t kStep = 2;
    const std::string_view brackets = value.is_object() ? "{}" : style_.list_brackets;
    const std::string_view space = style_.is_spaced ? " " : "";
    text_ += brackets.front();
    bool is_first = true;
    for (const JsonValue& child : value.children) {
      if (style_.omits_missing_members && value.is_object() && !child.exists()) continue;
      if (!std::exchange(is_first, false)) text_.append(",").append(levels > 0 ? "" : space);
      if (levels > 0) text_.append("\n").append(margin + kStep, ' ');
      if (value.is_object())
        text_.append(style_.before_name).append(style_.text(child.key)).append(style_.after_name).append(space);
      append(child, value.is_object() ? style_.null_member : style_.null_item,
             levels > 0 && !child.children.empty() ? levels - 1 : 0, margin + kStep);
    }
    if (levels > 0) text_.append("\n").append(margin, ' ');
    text_ += brackets.back();
  }

  const JsonStyle& style_;
  std::string text_;
};

void sort_members_as_utf16(JsonValue& value) {
  if (value.is_object()) {
    std::ranges::sort(value.children, {},
                      [](const JsonValue& member) { return utf8::utf8to16(utf8::replace_invalid(member.key)); });
  }
  for (JsonValue& child : value.children) sort_members_as_utf16(child);
}

}  // namespace

std::string quote_json(std::string_view text) {
  constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
  constexpr std::string_view kLetters = "\"\\bfnrt";
  std::string quoted = "\"";
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char c = text[offset];
    if (!is_ascii(c)) {
      const Scalar scalar = scalar_at(text, offset);
      append_scalar(quoted, scalar.value);
      offset += scalar.size - 1;
    } else if (c != '"' && c != '\\' && c >= ' ') {
      quoted += c;
    } else if (const std::size_t index = kEscaped.find(c); index != kNotFound) {
      quoted.append(1, '\\').append(1, kLetters[index]);
    } else {
      quoted += fmt::format("\\u{:04x}", static_cast<unsigned char>(c));
    }
  }
  return quoted + '"';
}

std::string exact_literal(double number) {
  constexpr double kLargestExactInteger = 0x1p53;
  if (number == 0 && std::signbit(number)) return "-0.0";
  const std::string text = format_number(number);
  return std::abs(number) > kLargestExactInteger && !contains(text, "e") ? text + ".0" : text;
}

JsonStyle readable_json(std::size_t levels) {
  return {.levels = levels, .is_spaced = true, .number = [](double number, bool /*is_integer*/) {
            return exact_literal(number);
          }};
}

std::string write_json(const JsonValue& value, const JsonStyle& style) { return JsonWriter(style).write(value); }

std::string write_canonical_json(JsonValue value) {
  sort_members_as_utf16(value);
  return write_json(value);
}

std::string describe_json(const JsonValue& value) {
  switch (value.type) {
    case JsonType::Missing: return "nothing";
    case JsonType::Number:
      return value.is_number() ? "the number " + format_readable(value.number, Digits::Full) : "too large a number";
    case JsonType::String:
      return value.string.empty() ? "empty text" : "the text " + quote_json(shortened(value.string));
    case JsonType::Array: return value.children.empty() ? "an empty list" : "a list";
    case JsonType::Object: return value.children.empty() ? "an empty object" : "an object";
    default: return write_json(value);
  }
}

}  // namespace opengdd
