#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>

namespace opengdd {

/// The shortest text that reads back as `number`, laid out as JavaScript does: 12, 0.6, 1e+21, 1e-7.
std::string format_number(double number);

/// For a sentence: four significant digits, or every digit of the whole part. 1.09375 reads 1.094.
std::string format_rounded(double number);
/// The length of the unsigned JSON number that starts `text`, or 0.
std::size_t number_length(std::string_view text);

/// Whether all of `text` is one JSON number.
bool is_number(std::string_view text);

/// The nearest double to a decimal number. Overflow gives an infinity, and underflow zero.
double parse_number(std::string_view text);

inline bool is_whole(double number) { return std::isfinite(number) && std::floor(number) == number; }

}  // namespace opengdd
