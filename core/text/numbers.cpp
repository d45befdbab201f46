#include "core/text/numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstdlib>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr int kDigitsOfAnyDouble = 17;

/// The shortest digits that read back as `number`. Outside these powers of ten, they get an exponent.
std::string laid_out(double number, int least_power, int greatest_power, std::string_view positive_exponent) {
  if (number == 0) return "0";
  if (std::isnan(number)) return "NaN";
  if (number < 0) return "-" + laid_out(-number, least_power, greatest_power, positive_exponent);
  if (std::isinf(number)) return "Infinity";

  std::array<char, 32> buffer{};
  const auto written =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::scientific);
  const std::string_view scientific(buffer.data(), static_cast<std::size_t>(written.ptr - buffer.data()));
  const std::string_view mantissa = before(scientific, 'e');
  const int exponent = std::stoi(std::string(after(scientific, 'e')));
  if (exponent < least_power || exponent > greatest_power)
    return std::string(mantissa).append(exponent < 0 ? "e" : positive_exponent) + std::to_string(exponent);

  std::string digits(mantissa);
  std::erase(digits, '.');
  if (exponent < 0) return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  const std::size_t whole_digits = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() > whole_digits) return digits.insert(whole_digits, 1, '.');
  digits.resize(whole_digits, '0');
  return digits;
}

/// Whole numbers below this are exact, and are shown in full.
constexpr double kLeastWithExponent = 1e16;

std::string spelled(double number) { return laid_out(number, -9, 15, "e"); }

double rounded_to(double number, int digits) {
  const double rounded = parse_number(fmt::format("{:.{}g}", number, digits));
  return std::isfinite(rounded) ? rounded : number;
}

double rounded_for_reading(double number, Digits digits) {
  const bool is_plain = std::abs(number) < kLeastWithExponent;
  if (is_plain && is_whole(number)) return number;
  int count = static_cast<int>(digits);
  double shown = rounded_to(number, count);
  // A fraction must not pass for a whole number, unless it is only noise.
  while (is_plain && is_whole(shown) && count < static_cast<int>(Digits::Full)) shown = rounded_to(number, ++count);
  return shown;
}

}  // namespace

std::string format_number(double number) { return laid_out(number, -6, 20, "e+"); }

double as_stored(double number) { return rounded_to(number, 15) + 0.0; }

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

std::optional<std::uint32_t> parse_unsigned(std::string_view text, int base) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// The program never leaves the "C" locale, so the decimal mark is always a point.
double parse_number(std::string_view text) { return std::strtod(std::string(text).c_str(), nullptr); }

std::string format_readable(double number, Digits digits) { return spelled(rounded_for_reading(number, digits)); }

std::pair<std::string, std::string> format_apart(double left, double right, Digits digits) {
  std::pair shown(rounded_for_reading(left, digits), rounded_for_reading(right, digits));
  const auto misleads = [&] { return (shown.first <=> shown.second) != (left <=> right); };
  for (int count = static_cast<int>(digits) + 1; misleads() && count <= kDigitsOfAnyDouble; ++count)
    shown = {rounded_to(left, count), rounded_to(right, count)};
  return {spelled(shown.first), spelled(shown.second)};
}

}  // namespace opengdd
