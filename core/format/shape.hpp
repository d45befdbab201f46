#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/index/name_list.hpp"
#include "core/index/symbol.hpp"
#include "core/syntax/json.hpp"

namespace opengdd {

struct ShapeField;

/// What a JSON value must look like. One table gives a file's shape findings, its completion and its field hover.
/// Each table is built once, so what builds it is cold, which discourages inlining it hundreds of times.
struct Shape {
  /// Missing stands for any type.
  JsonType type = JsonType::Missing;
  /// Completes "must be ...".
  std::string expectation;
  bool (*accepts)(const JsonValue&) = nullptr;
  std::vector<std::string_view> choices;
  bool needs_content = false;

  /// An object has either fields or, as a map, one shape for `each` member. An array has `each`.
  std::vector<ShapeField> fields;
  std::shared_ptr<const Shape> each;
  /// What a map's keys must look like, as a shape of text.
  std::shared_ptr<const Shape> keys;
  bool allows_other_fields = false;

  /// The first with the value's type applies.
  std::vector<Shape> alternatives;
  /// Decides the shape from the value itself. Also serves a shape that holds itself.
  const Shape& (*choose)(const JsonValue&) = nullptr;

  /// Replaces the file's codes here and below. The twin goes only with a fault of this very value.
  std::optional<Code> code;
  std::optional<Code> twin;
  /// The kind of name that the text holds, for completion. It is written with the kind's prefix or without.
  const AnyKind* names = nullptr;
  bool names_have_prefix = false;

  [[gnu::cold]] Shape where(bool (*predicate)(const JsonValue&), std::string description) const;
  [[gnu::cold]] Shape non_empty() const;
  [[gnu::cold]] Shape with_keys(Shape key_shape) const;
  [[gnu::cold]] Shape with_other_fields() const;
  [[gnu::cold]] Shape coded(Code specific, std::optional<Code> generic = std::nullopt) const;
  [[gnu::cold]] Shape naming(const AnyKind& kind) const;
  [[gnu::cold]] Shape addressing(const AnyKind& kind) const;

  /// This shape, or the alternative or choice that applies to `value`.
  const Shape& applied_to(const JsonValue& value) const;
  const ShapeField* field(std::string_view name) const;
  /// The shape of a member or element, or null when the table says nothing about it.
  const Shape* child(const JsonValue& child) const;
};

struct ShapeField {
  std::string_view name;
  Shape shape;
  bool is_required = false;
  std::string_view help;
};

namespace shapes {

[[gnu::cold]] Shape anything();
[[gnu::cold]] Shape text();
/// Text that is not empty.
[[gnu::cold]] Shape words();
/// Text that is more than white space.
[[gnu::cold]] Shape sentence();
[[gnu::cold]] Shape kebab_case();
/// An option of a record's or a row's field.
[[gnu::cold]] Shape option_name();
[[gnu::cold]] Shape tuning_key();
[[gnu::cold]] Shape number();
[[gnu::cold]] Shape non_negative_number();
[[gnu::cold]] Shape whole_number();
[[gnu::cold]] Shape boolean();
[[gnu::cold]] Shape one_of(std::vector<std::string_view> choices);
[[gnu::cold]] Shape list(Shape each);
[[gnu::cold]] Shape map(Shape each);
[[gnu::cold]] Shape object(std::vector<ShapeField> fields);
/// An object whose contents are not checked.
[[gnu::cold]] Shape any_object();
[[gnu::cold]] Shape either(Shape first, Shape second);
[[gnu::cold]] Shape chosen(const Shape& (*choose)(const JsonValue&));
[[gnu::cold]] ShapeField required(std::string_view name, Shape shape, std::string_view help);
[[gnu::cold]] ShapeField optional(std::string_view name, Shape shape, std::string_view help);

}  // namespace shapes

/// How one file reports its shape faults.
struct ShapeRules {
  ShapeRules(Code missing_field, Code unknown_field, Code wrong_value)
      : missing(missing_field), unknown(unknown_field), wrong(wrong_value) {}
  explicit ShapeRules(Code all) : ShapeRules(all, all, all) {}

  /// Keys that start with `_` are annotations, which no check reads.
  ShapeRules with_annotations() const;

  Code missing;
  Code unknown;
  Code wrong;
  bool has_annotations = false;
};

inline bool is_annotation(const JsonValue& member) { return member.key.starts_with('_'); }

/// Reports every way in which `value` departs from `shape`.
void check_shape(Findings findings, const JsonValue& value, const Shape& shape, ShapeRules rules);

/// Reports each item of `list` whose `id` an earlier one has. `noun` is what an item is called.
void check_unique_ids(Findings findings, const JsonValue& list, Code code, std::string_view noun);

/// Offers to unquote `"12"` where a number is wanted.
void offer_unquoted_number(Finding& finding, const JsonValue& value);

}  // namespace opengdd
