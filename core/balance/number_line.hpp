#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "core/model/name.hpp"

// Moving among the binary64 numbers, and back to decimals that a designer would write.

namespace opengdd {

/// A bound beyond this comes from overflow, not from the design, and is shown as no bound.
constexpr double kVast = 1e30;

inline double next_above(double number) { return std::nextafter(number, HUGE_VAL); }
inline double next_below(double number) { return std::nextafter(number, -HUGE_VAL); }

/// The middle of the range by count of binary64 numbers, not by size, so a bisection ends within 64 steps. Less than
/// `high`, unless the range is one number.
double median_of(Range range);

/// Where to cut a range in a search: at least `low`, and less than `high` unless it is one number.
double cut_in(Range range);
/// The whole numbers of a range, if it has any.
std::optional<Range> whole_part_of(Range range);

/// A power of ten that gives a number of this size three digits.
double decimal_step_for(double size);

/// A short decimal at `bound` or just inside it, and never past `limit`: 6.67 for 6.666…, and 10 for 9.999….
double short_decimal_from(double bound, double limit);

/// The range with both ends made short. If it contained `kept`, it still does.
Range with_short_ends(Range range, std::optional<double> kept);

/// The number in the ranges that is nearest to `target`.
std::optional<double> nearest_in(std::span<const Range> ranges, double target);
/// `target` if one of the ranges holds it, or else the nearest of their ends, made short.
std::optional<double> nearest_short_decimal(std::span<const Range> ranges, double target);

}  // namespace opengdd
