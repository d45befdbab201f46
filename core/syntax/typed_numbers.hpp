#pragma once

#include <string>
#include <string_view>
#include <vector>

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

/// For a spreadsheet's cell, where "50%" is 0.5. Nothing for arithmetic, or for "1,500", which could be two numbers.
std::string json_spelling_of_number(std::string_view typed);

/// The result of some arithmetic, as a person would write it: `0.1 + 0.2` gives 0.3, but a third keeps all its digits.
std::string format_result(double number);

}  // namespace opengdd
