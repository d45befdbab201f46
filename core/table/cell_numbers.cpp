#include "core/table/cell_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// From 2^53 on, a double skips whole numbers.
bool loses_digits(std::string_view spelling) {
  constexpr double kFirstGap = 9'007'199'254'740'992;
  const double number = parse_number(spelling);
  return std::abs(number) >= kFirstGap && spelling.find_first_of("eE") == kNotFound &&
         significant_digits_of(spelling) != significant_digits_of(format_number(number));
}

}  // namespace

Result<double> read_cell_number(std::string_view text, DecimalMark mark) {
  const auto spelling = json_spelling_of_number(text, mark);
  if (!spelling) return spelling.error();
  if (!loses_digits(*spelling)) return parse_number(*spelling);
  return Failure{fmt::format("{} has more digits than a number can keep. Shorten it, or make its field text.",
                             quote_json(shortened(trim(text))))};
}

bool is_code(std::string_view text) {
  text = trim(text);
  if (const auto spelling = json_spelling_of_number(text); spelling && loses_digits(*spelling)) return true;
  if (text.starts_with('0') && is_digit(peek(text, 1))) return true;
  // An exponent shows itself by a sign or a decimal mark, or is as short as `1e6`.
  const bool is_short_power = peek(text, 1) == 'e' && text.size() <= 4;
  return consists_of(text, is_hex) && text.find_first_of("eE") != kNotFound && !is_short_power;
}

bool is_list_of_digits(std::string_view text) {
  const auto is_digits = [](std::string_view item) { return consists_of(trim(item), is_digit); };
  return contains(text, ",") && std::ranges::all_of(split(text, ','), is_digits);
}

std::string significant_digits_of(std::string_view number) {
  std::string digits(number.substr(0, number.find_first_of("eE")));
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.erase(0, digits.find_first_not_of('0'));
}

}  // namespace opengdd
