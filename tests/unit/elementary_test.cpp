#include "core/text/elementary.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <random>

#include "core/text/numbers.hpp"

namespace opengdd::testing {

TEST_CASE("powers and logarithms are exact where a double holds the result") {
  CHECK_EQ(power(4, 1.5), 8);
  CHECK_EQ(power(-2, -3), -0.125);
  CHECK_EQ(power(0, 0), 1);
  CHECK_EQ(power(-1, 1e300), 1);
  CHECK_EQ(power(2, -1074), std::numeric_limits<double>::denorm_min());
  CHECK_EQ(power(512, -1.0 / 3), 0.125);
  CHECK_EQ(exponential(0), 1);
  CHECK_EQ(natural_log(1), 0);
  CHECK_EQ(logarithm(8, 4), 1.5);
  for (int exponent = -300; exponent <= 308; ++exponent) {
    const double written = parse_number(fmt::format("1e{}", exponent));
    CHECK_EQ(power(10, exponent), written);
    CHECK_EQ(logarithm(written, 10), exponent);
    CHECK_EQ(logarithm(power(1.15, exponent), 1.15), exponent);
  }
  for (int root = 2; root < 60; ++root) {
    double number = root;
    for (int degree = 2; degree <= 8; ++degree) {
      number *= root;
      CHECK_EQ(power(root, degree), number);
      CHECK_EQ(power(number, 1.0 / degree), root);
      CHECK_EQ(logarithm(number, root), degree);
    }
  }
}

TEST_CASE("a power or a logarithm without a result is not finite") {
  for (const double none : {power(-8, 0.5), natural_log(0), natural_log(-1), logarithm(2, 1), logarithm(2, -2)})
    CHECK(std::isnan(none));
  for (const double past : {power(0, -1), power(10, 309), power(1.5, 1e308), power(2, 1024.5), exponential(710)})
    CHECK(std::isinf(past));
  CHECK_EQ(power(0.5, 1e308), 0);
  CHECK_EQ(exponential(-1e308), 0);
}

TEST_CASE("powers and logarithms are the doubles nearest to what wider arithmetic gives") {
  using Wide = long double;
  const auto is_nearest = [](double result, Wide wide) {
    const Wide gap = std::nextafter(std::abs(result), HUGE_VAL) - std::abs(result);
    return std::abs(result - wide) <= gap / 2 + 3 * std::numeric_limits<Wide>::epsilon() * std::abs(wide);
  };
  std::mt19937 random(1);
  std::uniform_real_distribution<double> spread(-1, 1);
  for (int round = 0; round < 5000; ++round) {
    const double base = std::exp(spread(random) * (round % 2 == 0 ? 12 : 0.01));
    const double exponent = spread(random) * 50;
    const double whole = std::round(exponent);
    CAPTURE(base);
    CAPTURE(exponent);
    CHECK(is_nearest(power(base, exponent), std::pow(Wide{base}, Wide{exponent})));
    CHECK(is_nearest(power(base, whole), std::pow(Wide{base}, Wide{whole})));
    CHECK(is_nearest(exponential(exponent * 14), std::exp(Wide{exponent * 14})));
    CHECK(is_nearest(natural_log(base), std::log(Wide{base})));
    CHECK(is_nearest(logarithm(base, 7), std::log(Wide{base}) / std::log(Wide{7})));
  }
}

TEST_CASE("rounding goes by the decimal that is shown, with halves away from zero") {
  CHECK_EQ(round_to_digits(2.5, 0), 3);
  CHECK_EQ(round_to_digits(-2.5, 0), -3);
  CHECK_EQ(round_to_digits(0.285 * 100, 0), 29);
  CHECK_EQ(round_to_digits(2.4999999999999, 0), 2);
  CHECK_EQ(round_to_digits(1250, -2), 1300);
  CHECK_EQ(round_to_digits(500, -3), 1000);
  CHECK_EQ(round_to_digits(499, -3), 0);
  CHECK_EQ(round_to_digits(1234567890123456.5, 0), 1234567890123457);
  CHECK_EQ(round_to_digits(1.5e-30, 30), 2e-30);
  CHECK_EQ(round_to_digits(0.1, 1e9), 0.1);
  CHECK_EQ(round_to_digits(1e300, -1e9), 0);
  CHECK_FALSE(std::signbit(round_to_digits(-0.2, 0)));
  for (int thousandths = 0; thousandths < 5000; ++thousandths) {
    const int hundredths = (thousandths + 5) / 10;
    CHECK_EQ(round_to_digits(thousandths / 1000.0, 2), hundredths / 100.0);
  }
}

}  // namespace opengdd::testing
