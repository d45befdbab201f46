#pragma once

#include <limits>

namespace opengdd {

/// The numbers from `low` to `high`, with both ends.
struct Range {
  double low = 0;
  double high = 0;

  bool contains(double number) const { return low <= number && number <= high; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range kEveryNumber{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};

}  // namespace opengdd
