#pragma once

#include <limits>
#include <string>
#include <string_view>

namespace opengdd {

/// The numbers from `low` to `high`, with both ends.
struct Range {
  double low = 0;
  double high = 0;

  bool contains(double number) const { return low <= number && number <= high; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range kEveryNumber{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};

/// "8 to 20"
std::string describe_range(const Range& range);
/// A number that lies outside the range, with enough digits to tell it from the nearer end.
std::string format_outside(double number, const Range& range);
/// "25 is outside the range of `dash.speed`, 8 to 20."
std::string outside_range_message(double number, std::string_view name, const Range& range);

}  // namespace opengdd
