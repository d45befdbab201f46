#pragma once

#include <string>
#include <string_view>

#include "core/syntax/typed_numbers.hpp"
#include "core/text/result.hpp"

namespace opengdd {

/// The number that `json_spelling_of_number` reads. Fails on a whole number that would lose digits.
Result<double> read_cell_number(std::string_view text, DecimalMark mark);

/// Whether text that can be read as a number would lose something as one: `007`, the colour `80E040`, or a serial with
/// too many digits. Only a schema makes a number of it.
bool is_code(std::string_view text);
/// As `101,102` or `1, 2, 3`.
bool is_list_of_digits(std::string_view text);

/// The digits of a written number, without its exponent and the zeros at either end.
std::string significant_digits_of(std::string_view number);

}  // namespace opengdd
