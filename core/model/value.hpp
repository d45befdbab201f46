#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/format/shape.hpp"
#include "core/index/view.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {

/// Something that a design holds in the designer's own shape: a record's field, a direction entry, a test's step.
/// It has a place, and can be asked anything: what it is not gives zero, no text, no items or a missing value.
class Value {
 public:
  /// A missing value.
  Value() = default;
  /// The spans of `json` count from the start of `origin`'s piece.
  Value(const JsonValue& json, const Place& origin) : json_(&json), origin_(origin) {}
  /// All of a JSON file other than tuning.json, as far as it can be read. Missing when there is no such file.
  /// For the model's own use: a feature asks for a thing by its name, with `value_of` and its kin.
  static Value of_file(const View& view, std::string_view path);

  bool exists() const { return json_->exists(); }
  bool is_null() const { return json_->is_null(); }
  bool is_boolean() const { return json_->is_boolean(); }
  bool is_true() const { return json_->is_true(); }
  bool is_number() const { return json_->is_number(); }
  bool is_text() const { return json_->is_string(); }
  bool is_list() const { return json_->is_array(); }
  bool is_group() const { return json_->is_object(); }

  double number() const { return json_->number; }
  const std::string& text() const { return json_->string; }
  std::vector<Value> items() const;
  /// A group's members in the order of the text, without the notes, whose names start with `_`.
  std::vector<Value> members() const;
  std::vector<Value> members_and_notes() const;
  /// A list's items, or a group's members.
  std::vector<Value> parts() const { return is_list() ? items() : members(); }
  Value operator[](std::string_view member) const { return {(*json_)[member], origin_}; }
  /// Of a member.
  const std::string& name() const { return json_->key; }
  /// Whatever its layout in the file.
  std::string as_json(const JsonStyle& style = {}) const { return write_json(*json_, style); }

  // Of a value that exists.
  Place place() const { return origin_.with(json_->span); }
  /// Without quotation marks.
  Place text_place() const { return origin_.with(json_->text_span()); }
  /// What a finding underlines: all of a plain value, and the start of a list or a group.
  Place mark() const { return origin_.with(json_->mark()); }
  Place name_place() const { return origin_.with(json_->name_span()); }

 private:
  friend class Datum;
  std::vector<Value> wrapped(std::span<const JsonValue> children) const;

  const JsonValue* json_ = &missing_json();
  Place origin_;
};

}  // namespace opengdd
