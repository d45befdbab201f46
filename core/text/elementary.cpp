#include "core/text/elementary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr double kNoResult = std::numeric_limits<double>::quiet_NaN();
constexpr double kOverflow = std::numeric_limits<double>::infinity();

/// A number of about 106 bits, as a sum. `high` is that sum, rounded.
struct DoubleDouble {
  double high = 0;
  double low = 0;
};

/// Veltkamp's splitting: `number` rounded to 26 bits.
constexpr double high_half(double number) {
  const double spread = number * (0x1p27 + 1);
  return spread - (spread - number);
}

constexpr DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// `exact_sum`, where `large` is known to be the greater in size.
constexpr DoubleDouble normalized(double large, double small) {
  const double sum = large + small;
  return {sum, small - (sum - large)};
}

/// Dekker's product: halves of 26 bits multiply without rounding.
constexpr DoubleDouble exact_product(double a, double b) {
  const double a_high = high_half(a);
  const double b_high = high_half(b);
  const double a_low = a - a_high;
  const double b_low = b - b_high;
  const double product = a * b;
  return {product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble sum = exact_sum(a.high, b.high);
  return normalized(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble product = exact_product(a.high, b.high);
  return normalized(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const double quotient = a.high / b.high;
  const DoubleDouble rest = a + b * DoubleDouble{-quotient};
  return normalized(quotient, rest.high / b.high);
}

constexpr DoubleDouble kLogOfTwo{std::numbers::ln2, 0x1.abc9e3b39803fp-56};

/// The coefficients of a power series, enough for about 90 bits over the arguments that it is given here.
using PowerSeries = std::array<DoubleDouble, 20>;

/// e^x = 1 + x + x²/2! + …
constexpr PowerSeries kExponentialSeries = [] {
  PowerSeries series{DoubleDouble{1}};
  for (std::size_t n = 1; n < series.size(); ++n) series[n] = series[n - 1] / DoubleDouble{static_cast<double>(n)};
  return series;
}();

/// ln((1 + s) / (1 - s)) / s = 2 + 2x/3 + 2x²/5 + …, where x = s².
constexpr PowerSeries kLogarithmSeries = [] {
  PowerSeries series{};
  for (std::size_t n = 0; n < series.size(); ++n)
    series[n] = DoubleDouble{2} / DoubleDouble{static_cast<double>(2 * n + 1)};
  return series;
}();

DoubleDouble sum_of_series(const PowerSeries& series, DoubleDouble x) {
  // The later terms are so small that a double is enough for them.
  constexpr std::size_t kLargeTerms = 10;
  DoubleDouble sum;
  std::size_t n = series.size();
  while (n > kLargeTerms) sum.high = sum.high * x.high + series[--n].high;
  while (n > 0) sum = sum * x + series[--n];
  return sum;
}

/// A positive number as `mantissa` × 2^`twos`, with the mantissa between √½ and √2.
struct NearOne {
  explicit NearOne(double number) {
    mantissa = std::frexp(number, &twos);
    if (mantissa < std::numbers::sqrt2 / 2) {
      mantissa *= 2;
      --twos;
    }
  }

  double mantissa;
  int twos = 0;
};

DoubleDouble precise_log(double number) {
  const auto [mantissa, twos] = NearOne(number);
  const DoubleDouble s = DoubleDouble{mantissa - 1} / exact_sum(mantissa, 1);
  return kLogOfTwo * DoubleDouble{static_cast<double>(twos)} + s * sum_of_series(kLogarithmSeries, s * s);
}

/// e to a power beyond this, either way, is outside the doubles.
constexpr double kGreatestNaturalExponent = 750;

double rounded_exponential(DoubleDouble exponent) {
  if (std::abs(exponent.high) > kGreatestNaturalExponent) return exponent.high > 0 ? kOverflow : 0;
  const double twos = std::round(exponent.high / kLogOfTwo.high);
  const DoubleDouble rest = exponent + kLogOfTwo * DoubleDouble{-twos};
  return std::ldexp(sum_of_series(kExponentialSeries, rest).high, static_cast<int>(twos));
}

/// A NearOne's mantissa stays far from overflow up to this power.
constexpr double kMostMultiplications = 1024;

/// By squaring, which is quicker than by logarithms, and rounds a tie such as 10^23 correctly.
double whole_power(double base, int exponent) {
  const auto [mantissa, twos] = NearOne(base);
  DoubleDouble result{1};
  DoubleDouble square{mantissa};
  for (int left = std::abs(exponent); left > 0; left /= 2) {
    if (left % 2 == 1) result = result * square;
    if (left > 1) square = square * square;
  }
  return std::ldexp((exponent < 0 ? DoubleDouble{1} / result : result).high, twos * exponent);
}

/// Whether rounding alone could have made `result` out of `meant`.
bool could_be_meant(double meant, double result) {
  return meant != result && std::abs(meant - result) < 1e-13 * std::abs(result);
}

double power_of_positive(double base, double exponent) {
  if (base == 1) return 1;
  if (is_whole(exponent) && std::abs(exponent) <= kMostMultiplications)
    return whole_power(base, static_cast<int>(exponent));
  if (exponent == 0.5) return std::sqrt(base);

  const DoubleDouble log = precise_log(base);
  const double estimate = log.high * exponent;
  if (std::abs(estimate) > kGreatestNaturalExponent) return rounded_exponential({estimate});
  const double result = rounded_exponential(log * DoubleDouble{exponent});
  // An exact root is a short number whose logarithm rounds to the exponent.
  const double root = high_half(result);
  return could_be_meant(root, result) && (precise_log(root) / log).high == exponent ? root : result;
}

/// `round_to_digits` of a positive number, on its decimal digits.
double round_in_decimal(double number, int places) {
  for (const int significant : {15, 17}) {
    const std::string scientific = fmt::format("{:.{}e}", number, significant - 1);
    const int kept = std::stoi(std::string(after(scientific, 'e'))) + 1 + places;
    if (kept < 0) return 0;
    if (kept >= significant) continue;
    std::string digits = "0" + scientific;
    std::erase(digits, '.');
    const auto end = static_cast<std::size_t>(kept) + 1;
    return parse_number(
        fmt::format("{}e{}", std::stoll(digits.substr(0, end)) + (digits[end] >= '5' ? 1 : 0), -places));
  }
  return number;
}

}  // namespace

double power(double base, double exponent) {
  if (!std::isfinite(base) || !std::isfinite(exponent)) return kNoResult;
  if (exponent == 0) return 1;
  if (base == 0) return exponent > 0 ? 0 : kOverflow;
  if (base > 0) return power_of_positive(base, exponent);
  if (!is_whole(exponent)) return kNoResult;
  const double size = power_of_positive(-base, exponent);
  return is_whole(exponent / 2) ? size : 0 - size;
}

double exponential(double exponent) { return std::isnan(exponent) ? kNoResult : rounded_exponential({exponent}); }

double natural_log(double number) { return number > 0 && number < kOverflow ? precise_log(number).high : kNoResult; }

double logarithm(double number, double base) {
  if (!(number > 0 && number < kOverflow && base > 0 && base < kOverflow) || base == 1) return kNoResult;
  const double result = (precise_log(number) / precise_log(base)).high + 0.0;
  const double whole = std::round(result);
  return could_be_meant(whole, result) && power(base, whole) == number ? whole : result;
}

double round_to_digits(double number, double digits) {
  if (!std::isfinite(number) || std::isnan(digits)) return kNoResult;
  if (digits >= 0 && is_whole(number)) return number + 0.0;
  const int places = static_cast<int>(std::clamp(digits, -400.0, 400.0));
  const double size = std::abs(number);
  const auto with_sign = [&](double rounded) { return number < 0 ? 0 - rounded : rounded; };

  // Away from a half, binary arithmetic gives the same, as long as the power of ten is exact.
  constexpr int kMostExactPlaces = 22;
  if (places >= 0 && places <= kMostExactPlaces) {
    const double scale = whole_power(10, places);
    const double scaled = size * scale;
    if (std::abs(scaled - std::floor(scaled) - 0.5) > 1e-14 * scaled) return with_sign(std::round(scaled) / scale);
  }
  return with_sign(round_in_decimal(size, places));
}

}  // namespace opengdd
