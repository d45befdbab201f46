#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/json.hpp"

namespace opengdd {

/// `text` as a JSON string, quotation marks included. A byte that is no UTF-8 becomes U+FFFD.
std::string quote_json(std::string_view text);

/// A number that reads back exactly, also in a language that reads one without a point as an integer.
std::string exact_literal(double number);

/// How data is spelled and laid out: as compact JSON, unless a member says otherwise.
struct JsonStyle {
  static constexpr std::size_t kAllLevels = std::numeric_limits<std::size_t>::max();

  /// So many levels of arrays and objects get a line for each of their parts. Those below stay on one line.
  std::size_t levels = 0;
  /// The indentation of the line on which the value starts.
  std::size_t margin = 0;
  /// Whether a space follows each colon, and each comma within a line.
  bool is_spaced = false;
  /// Otherwise a missing member is written as null.
  bool omits_missing_members = false;

  // For other languages' literals.
  std::string (*text)(std::string_view text) = quote_json;
  /// Without it, numbers are written as JavaScript prints them.
  std::string (*number)(double number, bool is_integer) = nullptr;
  std::string_view null_member = "null";
  std::string_view null_item = "null";
  std::string_view list_brackets = "[]";
  /// What goes around a member's quoted name.
  std::string_view before_name;
  std::string_view after_name = ":";
};

/// Spaced, with exact numbers.
JsonStyle readable_json(std::size_t levels = JsonStyle::kAllLevels);

/// New text for a value. Never for a user's file: see json_edit.hpp.
std::string write_json(const JsonValue& value, const JsonStyle& style = {});

/// The form that conformance/CERTIFICATION.md hashes: compact, with members in the order of their UTF-16 code units.
std::string write_canonical_json(JsonValue value);

/// A value for a message: "the text "12"", "a list", "null".
std::string describe_json(const JsonValue& value);

}  // namespace opengdd
