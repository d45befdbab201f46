#include "core/ide/completion/in_json.hpp"

#include "core/format/addresses.hpp"
#include "core/format/members.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/operands.hpp"
#include "core/ide/completion/candidates.hpp"
#include "core/ide/completion/in_adoption.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

void add_shape_values(Candidates& candidates, const Shape& shape, const JsonValue& holder) {
  for (const std::string_view choice : shape.choices) candidates.add({std::string(choice), Completion::Kind::Choice});
  if (shape.names == &kOption) return candidates.add_parts(kOption, holder["id"].string);
  if (shape.names == &kField) return candidates.add_parts(kField, holder["to"].string);
  if (shape.names == nullptr) return;

  candidates.add_names(*shape.names, shape.names_have_prefix ? shape.names->prefix : "",
                       shape.names == &kDirectionEntry ? Candidates::Filter(is_promise) : nullptr);
}

class JsonCompleter {
 public:
  JsonCompleter(const View& view, const File& file, const JsonCursor& cursor, std::size_t offset)
      : view_(view),
        file_(file),
        text_(file.text()),
        is_tuning_(file.type->layout == Layout::Tables),
        cursor_(cursor),
        offset_(offset) {}

  Completions at_key() const {
    const Span token = cursor_.in_file(cursor_.value().key_span);
    if (!is_inside(token)) return {};
    Candidates candidates = candidates_in(token);
    add_keys(candidates, cursor_.path().size() - 1, &cursor_.value());
    return finish(std::move(candidates), token);
  }

  Completions at_scalar() const {
    const Span token = cursor_.in_file(cursor_.value().span);
    if (!is_inside(token) || cursor_.path().size() < 2) return {};
    if (is_tuning_ && cursor_.path()[1]->key == name_of(Table::Rules))
      return cursor_.value().is_string() ? in_rule() : Completions();
    Candidates candidates = candidates_in(token);
    add_values(candidates, cursor_.shape());
    return finish(std::move(candidates), token);
  }

  /// After a colon, with no value yet.
  Completions at_missing_value() const {
    Candidates candidates(view_, Span::at(offset_), "");
    add_values(candidates, cursor_.shape());
    return std::move(candidates).finish("\"", "\"");
  }

  /// In the gaps of an object or an array.
  Completions in_container() const {
    Candidates candidates(view_, Span::at(offset_), "");
    if (cursor_.value().is_object()) {
      add_keys(candidates, cursor_.path().size(), nullptr);
      return std::move(candidates).finish("\"", "\": ");
    }
    add_values(candidates, cursor_.shape() == nullptr ? nullptr : cursor_.shape()->each.get());
    return std::move(candidates).finish("\"", "\"");
  }

 private:
  bool is_quoted(Span token) const { return peek(text_, token.begin) == '"'; }
  bool is_closed(Span token) const { return is_quoted(token) && token.size() > 1 && text_[token.end - 1] == '"'; }
  bool is_inside(Span token) const {
    return token.touches(offset_) && !(is_quoted(token) && offset_ == token.begin) &&
           !(is_closed(token) && offset_ == token.end);
  }

  Candidates candidates_in(Span token) const {
    const std::size_t begin = token.begin + (is_quoted(token) ? 1 : 0);
    return {view_, {begin, is_closed(token) ? token.end - 1 : offset_}, Span(begin, offset_).in(text_)};
  }

  Completions finish(Candidates candidates, Span token) const {
    return std::move(candidates).finish(is_quoted(token) ? "" : "\"", is_closed(token) ? "" : "\"");
  }

  Completions in_rule() const {
    std::size_t begin = skip_back_while(text_, offset_, is_address_char);
    begin = skip_while(text_.substr(0, offset_), begin, [](char c) { return c == '-'; });
    Candidates candidates(view_, {begin, skip_while(text_, offset_, is_address_char)}, Span(begin, offset_).in(text_));
    if (is_number(candidates.typed()) || is_number(before(candidates.typed(), '.'))) return {};
    candidates.add({"min", Completion::Kind::Function, "min(a, b, …)", "The smallest of its numbers.", "min("});
    candidates.add({"max", Completion::Kind::Function, "max(a, b, …)", "The largest of its numbers.", "max("});
    candidates.add({"floor", Completion::Kind::Function, "floor(x)", "The number, rounded down.", "floor("});
    candidates.add_names(kKey, "");
    candidates.add_names(kFieldValue, kFieldValue.prefix, [&](std::string_view field) {
      const JsonType type = view_.find(kFieldValue, field)->type;
      return type == JsonType::Number ||
             (type == JsonType::Null && operand_of(view_, address_of(kFieldValue, field)).is_open);
    });
    return std::move(candidates).finish();
  }

  /// For the object that is `length` steps into the cursor's path. `own` is the member being typed.
  void add_keys(Candidates& candidates, std::size_t length, const JsonValue* own) const {
    const JsonValue& object = *cursor_.path()[length - 1];
    const Members held(object, Members::Keep::All);
    const auto is_absent = [&](std::string_view key) {
      if (own != nullptr && own->key == key) return true;
      if (!is_tuning_) return !held[key].exists();
      return length == 1 ? !view_.has(kTable, key) : !view_.has(kRange, key);
    };
    if (const RecordSchema* schema = cursor_.schema_at(view_, length)) {
      for (const FieldSpec& spec : schema->fields) {
        const std::string detail =
            fmt::format("{}{}", name_of(spec.type), spec.is_required_in(object) ? ", required" : "");
        if (is_absent(spec.name)) candidates.add({spec.name, Completion::Kind::Field, detail, spec.description});
      }
    }
    add_adoption_keys(candidates, file_, JsonPath(cursor_.path()).first(length), is_absent);
    const Shape* shape = cursor_.shape_at(length);
    if (shape == nullptr) return;
    for (const ShapeField& field : shape->fields) {
      if (is_absent(field.name))
        candidates.add({std::string(field.name), Completion::Kind::Field, field.is_required ? "required" : "",
                        std::string(field.help)});
    }
    if (shape->keys && shape->keys->names != nullptr) candidates.add_names(*shape->keys->names, "", is_absent);
  }

  void add_values(Candidates& candidates, const Shape* shape) const {
    const auto& path = cursor_.path();
    if (shape != nullptr)
      add_shape_values(candidates, *shape, *path[path.size() - std::min<std::size_t>(2, path.size())]);
    add_adoption_values(candidates, file_, path);
    const FieldSpec* spec = cursor_.field_spec(view_);
    if (spec == nullptr) return;
    for (const std::string& option : spec->options) candidates.add({option, Completion::Kind::Choice});
    if (spec->type == FieldType::Link) candidates.add_parts(kRecord, spec->to);
  }

  const View& view_;
  const File& file_;
  std::string_view text_;
  bool is_tuning_;
  const JsonCursor& cursor_;
  std::size_t offset_;
};

}  // namespace

Completions complete_json(const View& view, const File& file, const JsonCursor& cursor, std::size_t offset) {
  const std::string_view text = file.text();
  const JsonValue& value = cursor.value();
  const Span span = cursor.in_file(value.span);
  const JsonCompleter completer(view, file, cursor, offset);
  if (cursor.is_on_key()) return completer.at_key();
  if (!value.is_object() && !value.is_array() && !span.empty()) return completer.at_scalar();

  const std::size_t previous = offset == 0 ? kNotFound : text.find_last_not_of(" \t\r\n", offset - 1);
  if (peek(text, previous) == ':') {
    const auto member = JsonCursor::at(file, previous + 1);
    return member && !member->value().exists() ? JsonCompleter(view, file, *member, offset).at_missing_value()
                                               : Completions();
  }
  const bool opens_item = peek(text, previous) == '{' || peek(text, previous) == '[' || peek(text, previous) == ',';
  return opens_item && (value.is_object() || value.is_array()) && offset > span.begin ? completer.in_container()
                                                                                      : Completions();
}

}  // namespace opengdd
