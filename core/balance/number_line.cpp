#include "core/balance/number_line.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

constexpr double kNearlyZero = 1e-9;

std::int64_t rank_of(double number) {
  const auto rank = std::bit_cast<std::int64_t>(std::abs(number));
  return number < 0 ? -rank : rank;
}

/// Through text, because C libraries round `log10` differently beside a power of ten, and every host must agree.
int exponent_of(double size) { return static_cast<int>(parse_number(after_last(fmt::format("{:.12e}", size), 'e'))); }

/// Through text, because multiplying by a power of ten would not give the number that the decimal reads as.
double decimal_of(double digits, int exponent) {
  return parse_number(fmt::format("{:.0f}e{}", digits, exponent)) + 0.0;
}

/// The first multiple of ten to the `exponent` from `bound` towards `limit`, unless that is past `limit`.
std::optional<double> first_multiple(double bound, double limit, int exponent) {
  const Range between{std::min(bound, limit), std::max(bound, limit)};
  const double nearest = std::round(bound / decimal_of(1, exponent));
  if (!std::isfinite(nearest)) return std::nullopt;
  for (const double digits : {nearest, nearest + (limit < bound ? -1 : 1)}) {
    if (const double number = decimal_of(digits, exponent); between.contains(number)) return number;
  }
  return std::nullopt;
}

/// The decimal of up to nine digits that `bound` is, but for the error of rounding.
std::optional<double> intended_decimal(double bound, double limit) {
  constexpr double kRoundingError = 1e-13;
  if (std::abs(bound) < 1 / kVast) return std::nullopt;
  const auto number = first_multiple(bound, limit, exponent_of(std::abs(bound)) - 8);
  return number && std::abs(*number - bound) <= std::abs(bound) * kRoundingError ? number : std::nullopt;
}

/// The one number that a range stands for, where only rounding gives it a width, as for `a.x + 1000 == 1000.3`.
std::optional<double> sole_number_of(Range range, std::optional<double> kept) {
  constexpr double kRoundingError = 1e-11;
  constexpr int kMostDigits = 17;
  const double width = range.high - range.low;
  const bool holds_kept = kept && range.contains(*kept);
  if (width > kNearlyZero) return std::nullopt;
  if (range.contains(0) && (!holds_kept || *kept == 0)) return 0;
  if (width > std::abs(range.low) * kRoundingError) return std::nullopt;
  if (holds_kept) return kept;
  const double middle = std::midpoint(range.low, range.high);
  for (int digits = 1; digits < kMostDigits; ++digits) {
    for (const double sample : {middle, range.low, range.high}) {
      if (const double number = parse_number(fmt::format("{:.{}g}", sample, digits)); range.contains(number))
        return number;
    }
  }
  return middle;
}

}  // namespace

double median_of(Range range) {
  const std::int64_t rank = std::midpoint(rank_of(range.low), rank_of(range.high));
  const auto size = std::bit_cast<double>(std::abs(rank));
  return rank < 0 ? -size : size;
}

std::optional<Range> whole_part_of(Range range) {
  const Range whole{std::ceil(range.low), std::floor(range.high)};
  return whole.low <= whole.high ? std::optional(whole) : std::nullopt;
}

double decimal_step_for(double size) { return decimal_of(1, exponent_of(std::clamp(size, 1 / kVast, kVast)) - 2); }

double short_decimal_from(double bound, double limit) {
  constexpr int kMostDigits = 17;
  if (bound == limit || bound == 0 || std::abs(bound) > kVast) return bound;
  if (const auto intended = intended_decimal(bound, limit)) return *intended;

  // A bound next to zero has no size of its own to take digits from.
  const double room = std::min(std::abs(limit - bound), 1.0);
  const double size = std::abs(bound) < room * kNearlyZero ? room : std::abs(bound);
  const int coarsest = std::min(exponent_of(size) - 2, 0);
  for (int exponent = coarsest; exponent > coarsest - kMostDigits; --exponent) {
    if (const auto number = first_multiple(bound, limit, exponent)) return *number;
  }
  return bound;
}

Range with_short_ends(Range range, std::optional<double> kept) {
  if (const auto sole = sole_number_of(range, kept)) return {*sole, *sole};
  // Each end may give up a tenth of the range, so that a narrow range does not shrink to a point.
  const double tenth = range.high / 10 - range.low / 10;
  Range core{range.low + tenth, range.high - tenth};
  if (kept && range.contains(*kept)) core = {std::min(core.low, *kept), std::max(core.high, *kept)};
  const auto shorten = [&](double bound, double limit, double other_end) {
    const auto intended = intended_decimal(bound, kept && range.contains(*kept) ? *kept : other_end);
    return intended ? *intended : short_decimal_from(bound, limit);
  };
  const double low = shorten(range.low, core.low, range.high);
  return {low, std::max(low, shorten(range.high, core.high, low))};
}

std::optional<double> nearest_short_decimal(std::span<const Range> ranges, double target) {
  std::vector<Range> shortened_ranges;
  for (const Range& range : ranges) {
    if (range.contains(target)) return target;
    shortened_ranges.push_back(with_short_ends(range, std::nullopt));
  }
  return nearest_in(shortened_ranges, target);
}

std::optional<double> nearest_in(std::span<const Range> ranges, double target) {
  std::optional<double> nearest;
  for (const Range& range : ranges) {
    const double number = std::clamp(target, range.low, range.high) + 0.0;
    if (!nearest || std::abs(number - target) < std::abs(*nearest - target)) nearest = number;
  }
  return nearest;
}

double cut_in(Range range) {
  constexpr double kWidest = 1e9;
  if (range.low < 0 && range.high > 0) return 0;
  const double middle = std::midpoint(range.low, range.high);
  return range.high - range.low > kWidest || middle == range.high ? median_of(range) : middle;
}

}  // namespace opengdd
