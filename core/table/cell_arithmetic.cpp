#include "core/table/cell_arithmetic.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "core/syntax/json_writer.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {

std::optional<Result<CellArithmetic>> CellArithmetic::read(std::string_view text) {
  text = trim(text);
  const char sign = peek(text, 0);
  const bool has_equals_sign = peek(text, 1) == '=';
  if (sign != '*' && sign != '/' && sign != '+' && (sign != '-' || !has_equals_sign)) return std::nullopt;
  const std::string_view written = trim(text.substr(has_equals_sign ? 2 : 1));
  if (!is_cell_number(written))
    return Failure{
        fmt::format("{} needs one number after its sign, as in `*1.1` or `+5`.", quote_json(shortened(text)))};
  const auto operand = read_cell_number(written, DecimalMark::Unknown);
  if (!operand) return operand.error();
  const double number = sign == '-' ? -*operand : *operand;
  CellArithmetic arithmetic;
  if (sign == '*') {
    arithmetic.factor_ = number;
  } else if (sign == '/') {
    if (number == 0) return Failure{"Nothing can be divided by zero."};
    arithmetic.divisor_ = number;
  } else if (written.ends_with('%')) {
    arithmetic.factor_ = 1 + number;
  } else {
    arithmetic.addend_ = number;
  }
  return arithmetic;
}

double CellArithmetic::applied_to(double number) const {
  // A double has about 15 significant digits, and rounding drops the last, noisy ones. They are counted from the
  // largest term, because a difference is only as exact as that term.
  constexpr int kSureDecimals = 13;
  const double scaled = number * factor_ / divisor_;
  const double result = scaled + addend_;
  if (is_whole(result) || !std::isfinite(result)) return result + 0.0;
  const std::string largest = fmt::format("{:.16e}", std::max(std::abs(scaled), std::abs(addend_)));
  const auto magnitude = static_cast<int>(parse_number(after(largest, 'e')));
  return parse_number(fmt::format("{:.{}f}", result, std::max(kSureDecimals - magnitude, 0))) + 0.0;
}

}  // namespace opengdd
