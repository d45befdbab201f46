#include <map>

#include "core/format/shape.hpp"
#include "core/index/name_list.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

bool fits(const JsonValue& value, const Shape& shape) {
  if (shape.type != JsonType::Missing && shape.type != value.type) return false;
  if (shape.type == JsonType::Number && !value.is_number()) return false;
  if (shape.needs_content && value.string.empty() && value.children.empty()) return false;
  if (!shape.choices.empty() && !is_among(value.string, shape.choices)) return false;
  return shape.accepts == nullptr || shape.accepts(value);
}

ShapeRules rules_for(const Shape& shape, ShapeRules rules) {
  if (shape.code) rules.missing = rules.unknown = rules.wrong = *shape.code;
  return rules;
}

class ShapeChecker {
 public:
  explicit ShapeChecker(Findings findings) : findings_(findings) {}

  /// `owner` is the nearest member at or above `value`, which names it in messages.
  void check(const JsonValue& value, const JsonValue* owner, const Shape& declared, ShapeRules outer) {
    const Shape& shape = declared.applied_to(value);
    const ShapeRules rules = rules_for(shape, rules_for(declared, outer));
    if (!fits(value, shape)) {
      report_wrong(value, owner, shape, rules.wrong).twin = declared.twin ? declared.twin : shape.twin;
      return;
    }
    if (value.is_array() && shape.each) {
      for (const JsonValue& element : value.children) check(element, owner, *shape.each, rules);
    }
    for (const JsonValue& member : value.members()) {
      if (!rules.has_annotations || !is_annotation(member)) check_member(member, value, shape, rules);
    }
    for (const ShapeField& field : shape.fields) {
      if (!field.is_required || value[field.name].exists()) continue;
      // A code that has a twin is about what a value holds, so a missing value gets only the generic one.
      findings_.report(field.shape.twin.value_or(rules_for(field.shape, rules).missing), value.mark(),
                       "The field `{}` is missing. {}", field.name, field.help);
    }
  }

 private:
  Finding& report_wrong(const JsonValue& value, const JsonValue* owner, const Shape& shape, Code code) {
    std::string subject = "The JSON";
    if (owner != nullptr)
      subject = fmt::format("{}`{}`", owner == &value ? "" : "Each item of ", shortened(owner->key));
    Finding& finding = findings_.report(code, value.mark(), "{} must be {}, but it is {}.", subject, shape.expectation,
                                        describe_json(value));
    if (shape.type == JsonType::Number) offer_unquoted_number(finding, value);
    return value.is_string() ? finding.suggest(nearest_of(shape.choices, value.string)) : finding;
  }

  void check_member(const JsonValue& member, const JsonValue& object, const Shape& shape, ShapeRules rules) {
    if (shape.keys) check_key(member, *shape.keys, rules);
    if (const Shape* child = shape.child(member)) return check(member, &member, *child, rules);
    if (shape.allows_other_fields) return;

    std::vector<std::string_view> names(shape.fields.size());
    std::ranges::transform(shape.fields, names.begin(), &ShapeField::name);
    const std::string_view near = nearest_of(names, member.key);
    findings_
        .report(rules.unknown, member.name_span(), "`{}` is not a field here. The fields are {}.",
                shortened(member.key), list_of(names, "and"))
        .suggest(near.empty() || object[near].exists() ? "" : near);
  }

  void check_key(const JsonValue& member, const Shape& shape, ShapeRules rules) {
    if (fits({.type = JsonType::String, .string = member.key}, shape)) return;
    findings_
        .report(rules_for(shape, rules).wrong, member.name_span(), "The name `{}` must be {}.", shortened(member.key),
                shape.expectation)
        .twin = shape.twin;
  }

  Findings findings_;
};

}  // namespace

void check_shape(Findings findings, const JsonValue& value, const Shape& shape, ShapeRules rules) {
  ShapeChecker(findings).check(value, value.key_span.empty() ? nullptr : &value, shape, rules);
}

void check_unique_ids(Findings findings, const JsonValue& list, Code code, std::string_view noun) {
  std::map<std::string_view, Span> seen;
  for (const JsonValue& item : list.elements()) {
    const JsonValue& id = item["id"];
    if (!id.is_string()) continue;
    const auto [first, is_new] = seen.emplace(id.string, id.mark());
    if (!is_new)
      findings.report(code, id.mark(), "Another {} already has the id `{}`.", noun, shortened(id.string))
          .note(first->second, "the first one");
  }
}

void offer_unquoted_number(Finding& finding, const JsonValue& value) {
  if (!value.is_string()) return;
  const TypedNumber number = read_typed_number(value.string);
  if (number.readings.empty()) return;
  finding.message += " That is a quoted number: remove the quotes.";
  if (number.kind != TypedNumber::Kind::Plain) finding.message += " " + number.explanation();
  for (const std::string& reading : number.readings) {
    finding.fix(fmt::format("Write the number {} without quotes", reading), value.span, reading,
                safe_if(number.is_certain()));
  }
}

}  // namespace opengdd
