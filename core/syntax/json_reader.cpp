#include "core/syntax/json_reader.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "core/syntax/json_writer.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kLongestTypedValue = 200;

std::vector<SimpleFix> fixes_for(const TypedNumber& number, Span span, bool may_be_two) {
  std::vector<SimpleFix> fixes;
  for (const std::string& reading : number.readings) {
    const bool has_decimal_comma = number.kind == TypedNumber::Kind::DecimalComma;
    fixes.emplace_back(has_decimal_comma ? "Use a decimal point" : "Write " + shortened(reading),
                       TextEdit{span, reading}, safe_if(number.is_certain() && !may_be_two));
  }
  return fixes;
}

/// A name without quotes, a tab and a number.
bool starts_spreadsheet_row(std::string_view text, const JsonToken& token) {
  const char cell = peek(text, token.span.end + 1);
  return token.kind == JsonToken::Kind::Word && peek(text, token.span.end) == '\t' && (is_digit(cell) || cell == '-');
}

}  // namespace

JsonReader::JsonReader(std::string_view text, std::size_t begin, JsonDocument& document, std::size_t origin)
    : text_(text), origin_(origin), offset_(begin), next_(read_json_token(text, begin)), document_(document) {}

JsonToken JsonReader::take() {
  if (const auto& error = next_.error) fail(error->span, error->message, error->fixes);
  JsonToken token = std::move(next_);
  offset_ = token.span.end;
  next_ = read_json_token(text_, offset_);
  return token;
}

void JsonReader::fail(Span span, std::string message, std::vector<SimpleFix> fixes) {
  if (document_.error) return;
  JsonError error{span, std::move(message), std::move(fixes)};
  if (next_.error && next_.is_error_the_cause) error = *next_.error;
  error.span = local(error.span);
  for (SimpleFix& fix : error.fixes) fix.edit.span = local(fix.edit.span);
  document_.error = std::move(error);
}

void JsonReader::fail_missing_comma(Span previous) {
  if (next_.error) return;
  // `[1 500]` may be one number.
  const std::string_view next = next_.span.in(text_);
  const bool may_be_thousands = next.size() == 3 && consists_of(next, is_digit) && next_.span.begin == previous.end + 1;
  fail(next_.span, "A comma is missing before this.",
       {{"Add the missing comma", {Span::at(previous.end), ","}, safe_if(!may_be_thousands)}});
}

void JsonReader::give_up(std::string message) {
  fail(next_.span, std::move(message));
  offset_ = text_.size();
  next_ = read_json_token(text_, offset_);
}

bool JsonReader::at_key() const { return next_.kind == Kind::String && is_followed_by_colon(next_); }

bool JsonReader::is_followed_by_colon(const JsonToken& token) const {
  return read_json_token(text_, token.span.end).kind == Kind::Colon;
}

void JsonReader::read_root(JsonValue& root) {
  if (at_end() && !next_.error) fail(Span::at(offset_), "There is no JSON here. Start with `{` and end with `}`.");
  read_value(root, 0);
}

void JsonReader::read_end() {
  const JsonToken extra = take();
  if (extra.kind == Kind::End) return;
  fail(extra.span, "The JSON has already ended here. Remove this, or the closing bracket that comes too early.");
  offset_ = text_.size();
}

bool JsonReader::open_object(JsonValue& object) {
  if (next_.kind != Kind::OpenBrace) return false;
  object.type = JsonType::Object;
  object.span = local(take().span);
  return true;
}

bool JsonReader::read_key(JsonValue& member, bool is_first) {
  if (!is_first && next_.kind == Kind::Comma) {
    const Span comma = take().span;
    if (next_.kind == Kind::CloseBrace) {
      fail(comma, "JSON does not allow a trailing comma after the last entry.",
           {{"Remove the trailing comma", {comma, ""}, FixSafety::Safe}});
    }
  } else if (!is_first && (next_.kind == Kind::String || (next_.kind == Kind::Word && is_followed_by_colon(next_)))) {
    fail_missing_comma(Span::at(offset_));
  } else if (!is_first && next_.kind == Kind::Word && !next_.error && !starts_spreadsheet_row(text_, next_)) {
    fail(next_.span, fmt::format("`{}` is left over after a value. Inside text, a quotation mark is written `\\\"`.",
                                 shortened(next_.span.in(text_))));
  }

  while (next_.kind != Kind::String && next_.kind != Kind::Word) {
    const std::size_t previous = offset_;
    const JsonToken token = take();
    if (token.kind == Kind::CloseBrace) return false;
    if (token.kind == Kind::End) {
      fail(Span::at(previous), "A closing `}` is missing.");
      return false;
    }
    fail(token.span,
         fmt::format("`{}` does not belong here. An entry starts with a name in quotes.", token.span.in(text_)));
  }

  JsonToken key = take();
  member.key = key.kind == Kind::String ? std::move(key.string) : std::string(key.span.in(text_));
  member.key_span = local(key.span);
  member.key_quotes = key.quotes;
  if (starts_spreadsheet_row(text_, key)) {
    fail(
        key.span,
        "This looks like a row from a spreadsheet. JSON writes an entry as \"name\": 12, with commas between entries.");
  } else if (key.kind == Kind::Word && next_.kind != Kind::Colon) {
    fail(key.span,
         fmt::format("`{}` does not belong here. An entry starts with a name in quotes.", shortened(member.key)));
  } else if (key.kind == Kind::Word) {
    fail(key.span, fmt::format("The name `{}` needs double quotes around it.", shortened(member.key)),
         {{"Add quotes", {key.span, quote_json(member.key)}, FixSafety::Safe}});
  }
  if (next_.kind == Kind::Colon) {
    take();
  } else {
    fail(key.span, "A colon and a value are missing after this name.");
  }
  return true;
}

void JsonReader::read_member_value(JsonValue& member, std::size_t level) {
  // In `"a": "b": 1`, the value of "a" is yet to be typed.
  if (!at_key()) read_value(member, level);
  if (member.exists()) return;
  if (member.span.empty()) member.span = local(Span::at(offset_));
  fail(member.key_span.shifted(origin_), "A value is missing after this name.");
}

void JsonReader::read_value(JsonValue& value, std::size_t level) {
  const bool is_container = next_.kind == Kind::OpenBrace || next_.kind == Kind::OpenBracket;
  if (is_container && level >= kMostJsonLevels) {
    return give_up(fmt::format("JSON is read to a depth of {} levels, and this goes deeper.", kMostJsonLevels));
  }
  if (++values_ > kMostJsonValues) {
    return give_up(fmt::format("A JSON file is read up to {} values, and this one has more.", kMostJsonValues));
  }

  if (open_object(value)) {
    read_members(value, level + 1);
  } else if (next_.kind == Kind::OpenBracket) {
    read_elements(value, level + 1);
  } else if (next_.kind == Kind::String) {
    JsonToken token = take();
    value.type = JsonType::String;
    value.string = std::move(token.string);
    value.span = local(token.span);
    value.quotes = token.quotes;
  } else if (next_.kind == Kind::Word) {
    read_word(value);
  }
}

void JsonReader::read_word(JsonValue& value) {
  const bool is_member = !value.key_span.empty();
  Span span = take().span;
  while (continues_value(span, is_member)) span.end = take().span.end;
  const std::string_view word = span.in(text_);
  value.span = local(span);
  if (is_number(word)) {
    value.type = JsonType::Number;
    value.number = parse_number(word);
  } else if (word == "true" || word == "false") {
    value.type = JsonType::Boolean;
    value.boolean = word == "true";
  } else if (word == "null") {
    value.type = JsonType::Null;
  } else if (word.starts_with("```")) {
    fail(span, "This is a Markdown fence, pasted along with the JSON. Remove this line and the one that closes it.");
  } else if (const TypedNumber number = read_typed_number(word); !number.readings.empty()) {
    fail(span, number.explanation(), fixes_for(number, span, !is_member && word.find_first_of(", ") != kNotFound));
  } else {
    fail(span, fmt::format("`{}` is not a JSON value. Write a plain number with no unit, or put text in double quotes.",
                           shortened(word)));
  }
}

/// Whether the next token was typed as part of a value without quotes, as in `0,5`, `16 * 30` or `12 px`.
/// In a list, a comma or a space more likely stands between two values.
bool JsonReader::continues_value(Span value, bool is_member) const {
  if (next_.error || next_.span.begin != skip_while(text_, offset_, is_blank) || value.size() > kLongestTypedValue)
    return false;
  const std::string_view typed = value.in(text_);
  const std::string_view rest = text_.substr(next_.span.begin);
  const bool is_in_call = std::ranges::count(typed, '(') > std::ranges::count(typed, ')');
  if (next_.kind == Kind::Comma) {
    const bool is_between_digits = next_.span.begin == offset_ && is_digit(typed.back()) && is_digit(peek(rest, 1));
    const bool is_before_padding = peek(rest, 1) == '0' && is_digit(peek(rest, 2));
    return is_in_call || (is_between_digits && (is_member || is_before_padding));
  }
  if (next_.kind != Kind::Word) return false;
  if (is_in_call || typed.back() == ',') return true;
  if (starts_spreadsheet_row(text_, next_) || is_followed_by_colon(next_)) return false;
  const auto is_whole_value = [](std::string_view word) {
    return is_number(word) || is_one_of(word, {"true", "false", "null"});
  };
  return is_member || !is_whole_value(typed) || !is_whole_value(next_.span.in(text_));
}

void JsonReader::read_members(JsonValue& object, std::size_t level) {
  for (JsonValue member; read_key(member, object.children.empty()); member = {}) {
    read_member_value(member, level);
    object.children.push_back(std::move(member));
    if (!object.children.back().exists() && ++values_ > kMostJsonValues) give_up("");
  }
  object.span = {object.span.begin, offset_ - origin_};
  object.children.shrink_to_fit();
  drop_repeated_keys(object);
}

void JsonReader::read_elements(JsonValue& array, std::size_t level) {
  const Span opener = take().span;
  array.type = JsonType::Array;
  std::optional<Span> comma;
  while (next_.kind != Kind::CloseBracket) {
    if (next_.kind == Kind::CloseBrace || at_end() || at_key()) {
      fail(opener, "This list has no closing `]`.");
      break;
    }
    if (next_.kind == Kind::Comma && !comma && !array.children.empty()) {
      comma = take().span;
    } else if (next_.kind == Kind::Comma || next_.kind == Kind::Colon) {
      const Span stray = take().span;
      fail(stray, fmt::format("`{}` does not belong here. A value is expected.", stray.in(text_)));
    } else {
      if (!comma && !array.children.empty()) fail_missing_comma(Span::at(offset_));
      read_value(array.children.emplace_back(), level);
      comma.reset();
    }
  }
  if (next_.kind == Kind::CloseBracket) {
    if (comma) {
      fail(*comma, "JSON does not allow a trailing comma after the last item.",
           {{"Remove the trailing comma", {*comma, ""}, FixSafety::Safe}});
    }
    take();
  }
  array.span = local({opener.begin, offset_});
}

void JsonReader::drop_repeated_keys(JsonValue& object) {
  std::unordered_map<std::string_view, Span> last_spans;
  for (const JsonValue& member : object.children) last_spans[member.key] = member.name_span();
  if (last_spans.size() == object.children.size()) return;

  std::vector<JsonValue*> winners;
  for (JsonValue& member : object.children) {
    const Span last = last_spans[member.key];
    if (last == member.name_span()) {
      winners.push_back(&member);
    } else {
      document_.repeated_keys.push_back({member.key, member.name_span(), last});
    }
  }
  std::vector<JsonValue> kept;
  kept.reserve(winners.size());
  for (JsonValue* member : winners) kept.push_back(std::move(*member));
  object.children = std::move(kept);
}

}  // namespace opengdd
