#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

/// What a number as a person or a spreadsheet writes it may mean.
struct TypedNumber {
  enum class Kind { Plain, DecimalComma, Thousands, DecimalOrThousands, Percentage, Arithmetic };

  Kind kind = Kind::Plain;
  /// In JSON's spelling, the likeliest first. Empty when the text is no finite number.
  std::vector<std::string> readings;

  /// Whether writing the first reading keeps every digit and the only meaning.
  bool is_certain() const { return readings.size() == 1 && kind != Kind::Arithmetic; }
  /// A sentence or two on how JSON writes it.
  std::string explanation() const;
};

/// Reads "+.5", "0,5", "1 000 000", "1,500", "50%" or "16 * 30".
TypedNumber read_typed_number(std::string_view typed);

/// What is known of how the numbers in some cells are written. It decides only those such as `1,500` and `1.500`.
enum class DecimalMark : std::uint8_t {
  /// `1.500` is 1.5, and `1,500` could be two numbers.
  Unknown,
  Point,
  Comma,
  /// Both could be two numbers.
  Mixed,
};

/// The one number that a cell means, with all its digits: `12`, `-0,5`, `1 000`, or `50%`, which is 0.5. It is never
/// arithmetic, since `3-4` and `1/2` may be anything.
Result<std::string> json_spelling_of_number(std::string_view cell, DecimalMark mark = DecimalMark::Unknown);
/// Also when it could be two numbers.
bool is_cell_number(std::string_view cell);
/// Point or Comma when the number can be read in only one way and shows which it uses, or else Unknown.
DecimalMark mark_shown_by(std::string_view cell);

/// The result of some arithmetic, as a person would write it: `0.1 + 0.2` gives 0.3, but a third keeps all its digits.
std::string format_result(double number);

}  // namespace opengdd
