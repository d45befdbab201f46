#pragma once

#include "core/syntax/json.hpp"
#include "core/syntax/json_lexer.hpp"

namespace opengdd {

/// The JSON grammar, a step at a time, so that a large file can be read again from the middle.
/// No step looks more than three tokens past what it consumes.
class JsonReader {
 public:
  /// Faults go to `document`. All spans count from `origin`.
  JsonReader(std::string_view text, std::size_t begin, JsonDocument& document, std::size_t origin = 0);

  /// The end of the last token consumed.
  std::size_t offset() const { return offset_; }
  bool at_end() const { return next_.kind == JsonToken::Kind::End; }

  void read_root(JsonValue& root);
  /// Consumes the `{` of an object, if that is what comes next.
  bool open_object(JsonValue& object);
  /// Reads an object's next key, up to its colon. False once the object has ended.
  bool read_key(JsonValue& member, bool is_first);
  /// Reads the value after a key. `level` counts the arrays and objects around it.
  void read_member_value(JsonValue& member, std::size_t level);
  /// After the root: nothing may follow.
  void read_end();

 private:
  using Kind = JsonToken::Kind;

  JsonToken take();
  Span local(Span span) const { return {span.begin - origin_, span.end - origin_}; }
  void fail(Span span, std::string message, std::vector<SimpleFix> fixes = {});
  void fail_missing_comma(Span previous);
  void give_up(std::string message);
  bool at_key() const;
  bool is_followed_by_colon(const JsonToken& token) const;

  void read_value(JsonValue& value, std::size_t level);
  void read_word(JsonValue& value);
  bool continues_value(Span value, bool is_member) const;
  void read_members(JsonValue& object, std::size_t level);
  void read_elements(JsonValue& array, std::size_t level);
  void drop_repeated_keys(JsonValue& object);

  std::string_view text_;
  std::size_t origin_;
  std::size_t offset_;
  std::size_t values_ = 0;
  JsonToken next_;
  JsonDocument& document_;
};

}  // namespace opengdd
