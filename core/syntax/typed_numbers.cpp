#include "core/syntax/typed_numbers.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <utility>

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
  if (end == 0 || end > kGroup || typed[0] == '0' || !contains(",. '_", {&mark, 1})) return "";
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

TypedNumber read_percentage(std::string_view digits) {
  const TypedNumber percent = read_digits(digits);
  TypedNumber number{percent.readings.size() == 1 ? TypedKind::Percentage : percent.kind, {}};
  for (const std::string& reading : percent.readings) {
    // Moving the point in the text avoids the rounding error of a division.
    if (is_number(reading + "e-2")) number.readings.push_back(format_number(parse_number(reading + "e-2")));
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

}  // namespace

std::string format_result(double number) {
  const double rounded = parse_number(fmt::format("{:.12g}", number));
  const bool is_short = !is_whole(number) && rounded == parse_number(fmt::format("{:.15g}", number));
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

std::string json_spelling_of_number(std::string_view typed) {
  const TypedNumber number = read_typed_number(typed);
  const bool is_fraction = number.kind == TypedKind::Percentage && !number.readings.empty();
  return number.is_certain() || is_fraction ? number.readings.front() : "";
}

}  // namespace opengdd
