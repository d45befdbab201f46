#pragma once

#include <limits>
#include <string>

#include "core/export/literal.hpp"

namespace opengdd {

/// How a language spells data.
struct Dialect {
  std::string (*text)(std::string_view text);
  /// For an Integer or a Number.
  std::string (*number)(const Literal& number);
  std::string_view null_word = "null";
  std::string_view list_brackets = "[]";
  /// What goes around a member's quoted name.
  std::string_view before_name;
  std::string_view after_name = ": ";
};

/// The first `levels` of lists and groups get a line for each of their parts, and those below stay on one line.
/// `indentation` is that of the line on which the literal starts.
std::string write_literal(const Literal& literal, const Dialect& dialect, std::size_t levels,
                          std::size_t indentation = 0);

constexpr std::size_t kAllLevels = std::numeric_limits<std::size_t>::max();

/// A number that reads back exactly, also where one without a point is read as an integer.
std::string exact_literal(double number);

/// In double quotes. `escape` spells each character that is invisible, or that some reader takes for the end of a
/// line or of a script. All of those are in the basic plane.
std::string quote_with(std::string_view text, std::string (*escape)(char32_t character));
/// With `\uXXXX`, as JavaScript, C# and GDScript have it.
std::string quote_in_code(std::string_view text);

const Dialect& json_dialect();
/// JavaScript's and TypeScript's.
const Dialect& script_dialect();
/// Indented, and with a final line break.
std::string write_json_file(const Literal& literal);
/// The form that conformance/CERTIFICATION.md hashes. Every name must be ASCII, which sorts alike in UTF-16.
std::string write_canonical_json(Literal literal);

}  // namespace opengdd
