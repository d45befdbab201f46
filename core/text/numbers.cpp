#include "core/text/numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstdlib>

#include "core/text/strings.hpp"

namespace opengdd {

std::string format_number(double number) {
  if (number == 0) return "0";
  if (std::isnan(number)) return "NaN";
  if (number < 0) return "-" + format_number(-number);
  if (std::isinf(number)) return "Infinity";

  std::array<char, 32> buffer{};
  const auto written =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::scientific);
  const std::string_view scientific(buffer.data(), static_cast<std::size_t>(written.ptr - buffer.data()));
  const std::string_view mantissa = before(scientific, 'e');
  const auto exponent = static_cast<int>(parse_number(after(scientific, 'e')));
  if (exponent < -6 || exponent > 20) {
    return std::string(mantissa) + (exponent < 0 ? "e" : "e+") + std::to_string(exponent);
  }

  std::string digits(mantissa);
  std::erase(digits, '.');
  if (exponent < 0) return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  const std::size_t whole_digits = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() > whole_digits) return digits.insert(whole_digits, 1, '.');
  digits.resize(whole_digits, '0');
  return digits;
}

std::size_t number_length(std::string_view text) {
  if (!is_digit(peek(text, 0))) return 0;
  std::size_t end = text[0] == '0' ? 1 : skip_while(text, 0, is_digit);
  if (peek(text, end) == '.' && is_digit(peek(text, end + 1))) end = skip_while(text, end + 1, is_digit);
  if (to_lower(peek(text, end)) == 'e') {
    const std::size_t digits = end + (peek(text, end + 1) == '+' || peek(text, end + 1) == '-' ? 2 : 1);
    if (is_digit(peek(text, digits))) end = skip_while(text, digits, is_digit);
  }
  return end;
}

bool is_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && number_length(text) == text.size();
}

// The program never leaves the "C" locale, so the decimal mark is always a point.
double parse_number(std::string_view text) { return std::strtod(std::string(text).c_str(), nullptr); }

std::string format_rounded(double number) {
  constexpr double kLeastRoundedToWhole = 1000;
  return format_number(std::abs(number) >= kLeastRoundedToWhole ? std::round(number)
                                                                : parse_number(fmt::format("{:.4g}", number)));
}

}  // namespace opengdd
