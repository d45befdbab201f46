#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace opengdd {

/// For files and programs: the shortest text that reads back as `number`, laid out as JavaScript does: 12, 0.6, 1e+21,
/// 1e-7.
std::string format_number(double number);

/// How many significant digits a reader is shown at least. The whole part is never cut.
enum class Digits {
  /// For a result: 1.09375 reads 1.094.
  Brief = 4,
  /// For a number that a person wrote or may copy. It loses only the noise of arithmetic: 1.7999999999999998 reads 1.8.
  Full = 14,
};

/// The one printer of numbers for people. It adds digits where fewer would mislead, so 199.99 never reads 200. Numbers
/// with too many zeros to count read as 4e20 or 1.5e-10.
std::string format_readable(double number, Digits digits = Digits::Brief);
/// The same for two numbers that are compared. Those that differ, by however little, never read the same.
std::pair<std::string, std::string> format_apart(double left, double right, Digits digits = Digits::Brief);

/// To the 15 significant digits with which the result of a formula is stored.
double as_stored(double number);

/// The length of the unsigned JSON number that starts `text`, or 0.
std::size_t number_length(std::string_view text);

/// Whether all of `text` is one JSON number.
bool is_number(std::string_view text);

/// Nothing unless all of `text` is digits, of a number that fits.
std::optional<std::uint32_t> parse_unsigned(std::string_view text, int base = 10);

/// The nearest double to a decimal number. Overflow gives an infinity, and underflow zero.
double parse_number(std::string_view text);

inline bool is_whole(double number) { return std::isfinite(number) && std::floor(number) == number; }

}  // namespace opengdd
