#include "core/text/range.hpp"

#include <fmt/format.h>

#include "core/text/numbers.hpp"

namespace opengdd {

std::string describe_range(const Range& range) {
  return fmt::format("{} to {}", format_readable(range.low, Digits::Full), format_readable(range.high, Digits::Full));
}

std::string format_outside(double number, const Range& range) {
  return format_apart(number, number < range.low ? range.low : range.high, Digits::Full).first;
}

std::string outside_range_message(double number, std::string_view name, const Range& range) {
  return fmt::format("{} is outside the range of `{}`, {}.", format_outside(number, range), name,
                     describe_range(range));
}

}  // namespace opengdd
