#include "core/format/shape.hpp"

#include "core/format/kinds.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

Shape typed(JsonType type, std::string expectation) {
  Shape shape;
  shape.type = type;
  shape.expectation = std::move(expectation);
  return shape;
}

}  // namespace

Shape Shape::where(bool (*predicate)(const JsonValue&), std::string description) const {
  Shape shape = *this;
  shape.accepts = predicate;
  shape.expectation = std::move(description);
  return shape;
}

Shape Shape::non_empty() const {
  Shape shape = *this;
  shape.needs_content = true;
  shape.expectation += " with something in it";
  return shape;
}

Shape Shape::with_keys(Shape key_shape) const {
  Shape shape = *this;
  shape.keys = std::make_shared<Shape>(std::move(key_shape));
  return shape;
}

Shape Shape::with_other_fields() const {
  Shape shape = *this;
  shape.allows_other_fields = true;
  return shape;
}

Shape Shape::coded(Code specific, std::optional<Code> generic) const {
  Shape shape = *this;
  shape.code = specific;
  shape.twin = generic;
  return shape;
}

Shape Shape::naming(const AnyKind& kind) const {
  Shape shape = *this;
  shape.names = &kind;
  return shape;
}

Shape Shape::addressing(const AnyKind& kind) const {
  Shape shape = naming(kind);
  shape.names_have_prefix = true;
  return shape;
}

const Shape& Shape::applied_to(const JsonValue& value) const {
  if (choose != nullptr) return choose(value).applied_to(value);
  const auto found = std::ranges::find(alternatives, value.type, &Shape::type);
  return found == alternatives.end() ? *this : *found;
}

const ShapeField* Shape::field(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &ShapeField::name);
  return found == fields.end() ? nullptr : &*found;
}

const Shape* Shape::child(const JsonValue& child) const {
  const ShapeField* named = field(child.key);
  return named != nullptr ? &named->shape : each.get();
}

ShapeRules ShapeRules::with_annotations() const {
  ShapeRules rules = *this;
  rules.has_annotations = true;
  return rules;
}

namespace shapes {

Shape anything() { return typed(JsonType::Missing, "any value").with_other_fields(); }

Shape text() { return typed(JsonType::String, "text in double quotes"); }

Shape words() { return typed(JsonType::String, "text").non_empty(); }

Shape sentence() {
  return text().where([](const JsonValue& value) { return !trim(value.string).empty(); }, "text with something in it");
}

Shape kebab_case() {
  return text().where([](const JsonValue& value) { return is_kebab_case(value.string); }, std::string(kKebabCaseWords));
}

Shape option_name() {
  constexpr std::size_t kLongestOption = 64;
  return text().where(
      [](const JsonValue& value) { return is_kebab_case(value.string) && value.string.size() <= kLongestOption; },
      "lowercase words joined by hyphens, at most 64 characters");
}

Shape tuning_key() {
  return text()
      .where([](const JsonValue& value) { return is_dotted(value.string); }, "a tuning key, as in `dash.speed`")
      .naming(kKey);
}

Shape number() { return typed(JsonType::Number, "a number"); }

Shape non_negative_number() {
  return number().where([](const JsonValue& value) { return value.number >= 0; }, "a number, 0 or more");
}

Shape whole_number() {
  return number().where([](const JsonValue& value) { return is_whole(value.number); }, "a whole number");
}

Shape boolean() { return typed(JsonType::Boolean, "`true` or `false`"); }

Shape one_of(std::vector<std::string_view> choices) {
  Shape shape = typed(JsonType::String, "the text " + list_of(choices, "or"));
  shape.choices = std::move(choices);
  return shape;
}

Shape list(Shape each) {
  Shape shape = typed(JsonType::Array, "a list in [ ]");
  shape.each = std::make_shared<Shape>(std::move(each));
  return shape;
}

Shape map(Shape each) {
  Shape shape = object({});
  shape.each = std::make_shared<Shape>(std::move(each));
  return shape;
}

Shape object(std::vector<ShapeField> fields) {
  Shape shape = typed(JsonType::Object, "an object in { }");
  shape.fields = std::move(fields);
  return shape;
}

Shape any_object() { return object({}).with_other_fields(); }

Shape either(Shape first, Shape second) {
  Shape shape = typed(first.type, first.expectation + ", or " + second.expectation);
  shape.alternatives = {std::move(first), std::move(second)};
  return shape;
}

Shape chosen(const Shape& (*choose)(const JsonValue&)) {
  Shape shape;
  shape.choose = choose;
  return shape;
}

ShapeField required(std::string_view name, Shape shape, std::string_view help) {
  return {name, std::move(shape), true, help};
}

ShapeField optional(std::string_view name, Shape shape, std::string_view help) {
  return {name, std::move(shape), false, help};
}

}  // namespace shapes
}  // namespace opengdd
