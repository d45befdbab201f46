#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace opengdd {

/// A value that is in no file yet, such as what was typed into a cell. It is read as a Value, which has no place.
class Datum {
 public:
  /// A missing value. To set a field to it is to remove the field.
  Datum() = default;
  explicit Datum(const Value& value) : json_(*value.json_) {}

  static Datum null();
  static Datum boolean(bool truth);
  static Datum number(double number);
  static Datum text(std::string_view text);
  static Datum list(std::vector<Datum> items);
  static Datum group(std::vector<std::pair<std::string, Datum>> members);
  /// Nothing unless all of `json` is one JSON value.
  static std::optional<Datum> parse(std::string_view json);

  /// Valid for as long as this stays where it is.
  Value value() const { return {json_, {}}; }
  bool exists() const { return json_.exists(); }
  /// However either is spelled, and whatever the order of a group's members.
  bool equals(const Value& other) const;

  /// For the model's own use.
  const JsonValue& tree() const { return json_; }

 private:
  explicit Datum(JsonValue json) : json_(std::move(json)) {}

  JsonValue json_;
};

}  // namespace opengdd
