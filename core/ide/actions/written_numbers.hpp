#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

/// A number among the words of a chapter, as a designer writes it: `12`, `1/8`, `0.5s`, `50%`, `1,440`.
struct WrittenNumber {
  enum class Form : std::uint8_t { Plain, Fraction, Percentage };

  /// Of the digits, in their block.
  Span span;
  Form form = Form::Plain;
  /// In JSON's spelling. There are two for `1,440`, which is 1440 or 1.44. A percentage is read as so many percent.
  std::vector<std::string> readings;
  /// What a name would call the unit that follows it, as in `seconds` or `per_minute`. Empty when it has none.
  std::string unit;
  /// Where that unit ends, or else the digits.
  std::size_t end = 0;
  /// For one of a pair: `min` and `max` in `5-7` or "5 to 7", `width` and `height` in `30x20`.
  std::string_view role;

  /// With a percent sign, which a share no longer needs.
  Span span_with_sign(std::string_view block) const;
};

/// In the order of the text. None is in a heading, a tag's id, code, an address, a date, a time or markup.
std::vector<WrittenNumber> written_numbers_in(std::string_view block);

}  // namespace opengdd
