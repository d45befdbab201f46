#include "core/syntax/typed_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/syntax/json_writer.hpp"
#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using TypedKind = TypedNumber::Kind;

/// With ASCII for the signs and spaces of a word processor.
std::string in_plain_signs(std::string_view typed) {
  constexpr std::u32string_view kFancy = U"−–×·÷’";
  constexpr std::string_view kPlain = "--**/'";
  std::string plain;
  for (std::size_t offset = 0; offset < typed.size(); offset += scalar_at(typed, offset).size) {
    const char32_t value = scalar_at(typed, offset).value;
    if (const std::size_t index = kFancy.find(value); index != kNotFound) {
      plain += kPlain[index];
    } else {
      append_scalar(plain, value != '\t' && is_white_space(value) ? U' ' : value);
    }
  }
  return plain;
}

/// "1,500.25" or "1.500,25" as "1500.25". Nothing unless the digits are in groups of three.
std::string without_thousands_marks(std::string_view typed) {
  constexpr std::size_t kGroup = 3;
  std::size_t end = skip_while(typed, 0, is_digit);
  const char mark = peek(typed, end);
  if (end == 0 || end > kGroup || typed[0] == '0' || !contains(",. '_", mark)) return "";
  std::string number(typed.substr(0, end));
  for (; peek(typed, end) == mark; end += 1 + kGroup) {
    if (skip_while(typed, end + 1, is_digit) != end + 1 + kGroup) return "";
    number += typed.substr(end + 1, kGroup);
  }
  if (end == typed.size()) return number;
  return typed[end] == '.' || typed[end] == ',' ? number + '.' + std::string(typed.substr(end + 1)) : "";
}

std::string with_decimal_point(std::string_view typed) {
  if (typed.ends_with('.')) typed.remove_suffix(1);
  while (typed.starts_with('0') && is_digit(peek(typed, 1))) typed.remove_prefix(1);
  std::string number = (typed.starts_with('.') ? "0" : "") + std::string(typed);
  std::ranges::replace(number, ',', '.');
  return number;
}

TypedNumber read_digits(std::string_view typed) {
  const std::string sign = typed.starts_with('-') ? "-" : "";
  if (typed.starts_with('-') || typed.starts_with('+')) typed.remove_prefix(1);
  TypedNumber number;
  const auto add = [&](TypedKind kind, const std::string& digits) {
    if (!is_number(sign + digits) || digits.starts_with('-') || !std::isfinite(parse_number(digits))) return;
    number.kind = number.readings.empty() ? kind : TypedKind::DecimalOrThousands;
    number.readings.push_back(sign + digits);
  };
  // "1.500" is JSON as it stands.
  if (!is_number(typed)) add(TypedKind::Thousands, without_thousands_marks(typed));
  add(contains(typed, ",") ? TypedKind::DecimalComma : TypedKind::Plain, with_decimal_point(typed));
  return number;
}

/// Moves the point in the text, which avoids the rounding error of a division. Empty for a number with an exponent.
std::string hundredth_of(const std::string& number) {
  return is_number(number + "e-2") ? format_number(parse_number(number + "e-2")) : "";
}

TypedNumber read_percentage(std::string_view digits) {
  const TypedNumber percent = read_digits(digits);
  TypedNumber number{percent.readings.size() == 1 ? TypedKind::Percentage : percent.kind, {}};
  for (const std::string& reading : percent.readings) {
    if (std::string share = hundredth_of(reading); !share.empty()) number.readings.push_back(std::move(share));
  }
  if (number.readings.size() == 1 && parse_number(number.readings[0]) != 0)
    number.readings.push_back(percent.readings[0]);
  return number;
}

TypedNumber read_arithmetic(std::string line) {
  if (line.starts_with('=')) line.erase(0, 1);
  // Bare names, so that `0.5-0.25` is no key.
  const Rule rule = parse_expression(line, RuleNames::Bare);
  if (rule.error || !rule.names.empty()) return {};
  const SideResult result = evaluate(rule.left, {});
  if (result.fault) return {};
  return {TypedKind::Arithmetic, {format_result(result.number)}};
}

/// In JSON's spelling, for one who writes a decimal point. Empty when it is no number to them.
std::string read_with_point(std::string_view cell) {
  constexpr std::size_t kLongestNumber = 400;
  std::string text = in_plain_signs(trim(cell));
  const bool is_percentage = text.ends_with('%');
  if (is_percentage) text.pop_back();
  if (text.size() > kLongestNumber || after(text, '.').find_first_of(".,") != kNotFound) return "";
  const TypedNumber typed = read_digits(trim(text));
  if (typed.readings.empty() || typed.kind == TypedKind::DecimalComma) return "";
  const std::string& digits = typed.readings.front();
  // In "1 000,5", the comma is a decimal one.
  if (contains(text, ",") && !contains(text, ".") && contains(digits, ".")) return "";
  return is_percentage ? hundredth_of(digits) : digits;
}

/// With a decimal point, and with a decimal comma.
std::pair<std::string, std::string> readings_of_cell(std::string_view cell) {
  // Most cells of a sheet are words, or numbers as JSON writes them.
  if (std::ranges::none_of(cell, is_digit) || is_alpha(cell[0])) return {};
  constexpr std::size_t kLongestPlain = 20;
  if (is_number(cell) && cell.size() <= kLongestPlain && std::ranges::none_of(cell, is_alpha) &&
      after(cell, '.').size() != 3)
    return {std::string(cell), std::string(contains(cell, ".") ? "" : cell)};
  if (cell.find_first_of(".,") == kNotFound) {
    const std::string reading = read_with_point(cell);
    return {reading, reading};
  }
  std::string swapped(cell);
  for (char& c : swapped) {
    if (c == '.' || c == ',') c = c == '.' ? ',' : '.';
  }
  return {read_with_point(cell), read_with_point(swapped)};
}

}  // namespace

std::string format_result(double number) {
  const double rounded = parse_number(fmt::format("{:.12g}", number));
  const bool is_short = !is_whole(number) && rounded == as_stored(number);
  return format_number(is_short ? rounded : number);
}

std::string TypedNumber::explanation() const {
  const std::string first = shortened(readings.front());
  const std::string last = shortened(readings.back());
  switch (kind) {
    case Kind::Plain: break;
    case Kind::DecimalComma: return fmt::format("JSON has no decimal comma: write {}.", first);
    case Kind::Thousands: return fmt::format("JSON has nothing between thousands: write {}.", first);
    case Kind::DecimalOrThousands:
      return fmt::format("JSON has nothing between thousands, and no decimal comma: write {} or {}.", first, last);
    case Kind::Percentage:
      return fmt::format("JSON has no percentages: write {}, or {} if it counts in percent.", first, last);
    case Kind::Arithmetic: return fmt::format("JSON does no arithmetic: write the result, {}.", first);
  }
  return fmt::format("JSON writes this number as {}.", first);
}

TypedNumber read_typed_number(std::string_view typed) {
  std::string plain = in_plain_signs(trim(typed));
  if (plain.ends_with('%')) return read_percentage(trim(before_last(plain, '%')));
  TypedNumber number = read_digits(plain);
  return number.readings.empty() ? read_arithmetic(std::move(plain)) : number;
}

Result<std::string> json_spelling_of_number(std::string_view cell, DecimalMark mark) {
  const auto [with_point, with_comma] = readings_of_cell(cell);
  if (with_point.empty() && with_comma.empty())
    return Failure{fmt::format("{} is not a number.", quote_json(shortened(cell)))};
  if (with_point.empty() || mark == DecimalMark::Comma) return with_comma.empty() ? with_point : with_comma;
  if (with_comma.empty() || parse_number(with_point) == parse_number(with_comma) || mark == DecimalMark::Point ||
      (mark == DecimalMark::Unknown && !contains(cell, ",")))
    return with_point;
  return Failure{fmt::format("{} could mean {} or {}. Write the one that you mean.", quote_json(trim(cell)),
                             format_readable(parse_number(with_point), Digits::Full),
                             format_readable(parse_number(with_comma), Digits::Full))};
}

bool is_cell_number(std::string_view cell) {
  const auto [with_point, with_comma] = readings_of_cell(cell);
  return !with_point.empty() || !with_comma.empty();
}

DecimalMark mark_shown_by(std::string_view cell) {
  if (cell.find_first_of(".,") == kNotFound) return DecimalMark::Unknown;
  const auto [with_point, with_comma] = readings_of_cell(cell);
  if (with_point.empty() == with_comma.empty()) return DecimalMark::Unknown;
  return with_point.empty() ? DecimalMark::Comma : DecimalMark::Point;
}

}  // namespace opengdd
