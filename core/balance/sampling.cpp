#include "core/balance/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/balance/number_line.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// The multiple of `step`, a power of ten, that is nearest to the number.
double snapped(double number, double step) {
  return parse_number(format_readable(std::round(number / step) * step, Digits::Full)) + 0.0;
}

}  // namespace

std::vector<double> Axis::samples() const {
  constexpr int kParts = 20;
  const double start = std::clamp(present, domain.low, domain.high);
  std::vector<double> numbers{start};
  const auto add = [&](double number, double size) {
    numbers.push_back(snapped(number, is_whole ? std::max(decimal_step_for(size), 1.0) : decimal_step_for(size)));
  };
  for (const double end : {domain.low, domain.high}) {
    if (std::abs(end) <= kVast)
      numbers.push_back(is_whole ? (end == domain.low ? std::ceil(end) : std::floor(end)) : end);
  }
  const double width = domain.high - domain.low;
  const double size = start == 0 ? 1 : std::abs(start);
  for (int part = 1; part < kParts && width > 0 && width <= kVast; ++part)
    add(domain.low + width * part / kParts, width / kParts);
  // A range may be far wider than the values that matter.
  if (width > size * kParts) {
    for (const double factor : {0.1, 0.25, 0.5, 0.9, 1.0, 2.0, 5.0, 10.0, 100.0, 1e3, 1e4, 1e6}) {
      add(start - size * factor, size * factor);
      add(start + size * factor, size * factor);
    }
  }
  std::erase_if(numbers, [&](double number) { return !domain.contains(number); });
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

double Axis::last_holding(double good, double bad, const std::function<bool(double)>& holds) const {
  constexpr int kMostCuts = 24;
  for (int cut = 0; cut < kMostCuts; ++cut) {
    const double size = std::min(std::max(std::abs(good), std::abs(bad)), domain.high - domain.low);
    const double middle = snapped(std::midpoint(good, bad), is_whole ? 1 : decimal_step_for(size / 10));
    if (middle <= std::min(good, bad) || middle >= std::max(good, bad)) break;
    (holds(middle) ? good : bad) = middle;
  }
  return good;
}

}  // namespace opengdd
