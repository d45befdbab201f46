#include "core/compute/chart_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/text/elementary.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr double kGreatestDouble = std::numeric_limits<double>::max();

/// The least of 1, 2 or 5 times a power of ten that divides the span into at most `most` steps.
double round_step(double low, double high, int most) {
  const double least = std::max(high / most - low / most, 1e-300);
  const double unit = power(10, std::floor(logarithm(least, 10)));
  for (const double factor : {1, 2, 5}) {
    if (unit * factor >= least) return unit * factor;
  }
  return std::min(unit * 10, kGreatestDouble);
}

std::string tick_label(double number) {
  constexpr std::array<std::pair<double, const char*>, 4> kUnits{{{1e15, "e15"}, {1e12, "T"}, {1e9, "B"}, {1e6, "M"}}};
  for (const auto& [unit, suffix] : kUnits) {
    if (std::abs(number) >= unit && std::abs(number) < 1e16)
      return format_readable(number / unit, Digits::Full) + suffix;
  }
  return format_readable(number, Digits::Full);
}

std::vector<double> sorted_cells(const Chart& chart) {
  std::vector<double> numbers;
  for (const auto& row : chart.cells) {
    for (const ChartValue& cell : row) {
      if (const auto number = plotted_number(cell)) numbers.push_back(*number);
    }
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

/// A straight line from 1 to 10,000 spans powers of ten too, but a linear axis shows it well.
bool suits_logarithms(const std::vector<double>& sorted) {
  const auto positive = std::upper_bound(sorted.begin(), sorted.end(), 0.0);
  const std::ptrdiff_t count = sorted.end() - positive;
  if (count < 2 || sorted.front() < 0) return false;
  const double greatest = sorted.back();
  return positive[1] <= greatest / 1e5 || (positive[0] <= greatest / 1e3 && positive[count / 3] <= greatest / 100);
}

/// Widens a span that is too narrow to divide.
void make_room(double& low, double& high) {
  const double size = std::max(std::abs(low), std::abs(high));
  if (high / 2 - low / 2 > size * 1e-12) return;
  low = std::min(low, 0.0);
  high = size == 0 ? 1 : std::max(high, 0.0);
}

}  // namespace

std::optional<double> plotted_number(const ChartValue& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  const auto* number = std::get_if<double>(&value);
  return number != nullptr && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

std::string chart_label(const ChartValue& value, Digits digits) {
  if (const auto* number = std::get_if<double>(&value)) return format_readable(*number, digits);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  const auto* text = std::get_if<std::string>(&value);
  return text == nullptr ? "" : one_line(*text);
}

std::string chance_label(double chance) { return format_readable(chance * 100) + '%'; }

std::vector<std::vector<std::optional<double>>> chart_shades(const Chart& chart) {
  const std::vector<double> numbers = sorted_cells(chart);
  const ChartAxis axis = ChartAxis::of_cells(chart, 2);
  const double least = numbers.empty() ? 0 : axis.position_of(numbers.front());
  const double span = numbers.empty() ? 0 : axis.position_of(numbers.back()) - least;
  std::vector<std::vector<std::optional<double>>> shades(chart.cells.size());
  for (std::size_t row = 0; row < shades.size(); ++row) {
    for (const ChartValue& cell : chart.cells[row]) {
      auto& shade = shades[row].emplace_back(plotted_number(cell));
      if (shade) shade = span > 0 ? (axis.position_of(*shade) - least) / span : 0;
    }
  }
  return shades;
}

ChartAxis ChartAxis::of_cells(const Chart& chart, int most_ticks) {
  const std::vector<double> numbers = sorted_cells(chart);
  if (chart.kind != ChartKind::Chances && suits_logarithms(numbers))
    return logarithmic(*std::upper_bound(numbers.begin(), numbers.end(), 0.0), numbers.back(), numbers.front() == 0,
                       most_ticks);
  double low = numbers.empty() ? 0 : numbers.front();
  double high = numbers.empty() ? 0 : numbers.back();
  if (chart.kind != ChartKind::Lines || low < high / 2) low = std::min(low, 0.0);
  if (chart.kind != ChartKind::Lines) high = std::max(high, 0.0);
  make_room(low, high);
  const bool are_whole = chart.kind != ChartKind::Chances && std::all_of(numbers.begin(), numbers.end(), is_whole);
  const double step = std::max(round_step(low, high, most_ticks), are_whole ? 1.0 : 0.0);
  ChartAxis axis;
  axis.low_ = std::max(std::floor(low / step) * step, -kGreatestDouble);
  axis.high_ = std::min(std::ceil(high / step) * step, kGreatestDouble);
  axis.add_linear_ticks(step, chart.kind == ChartKind::Chances);
  return axis;
}

ChartAxis ChartAxis::between(double low, double high, bool is_whole, int most_ticks) {
  make_room(low, high);
  ChartAxis axis;
  axis.low_ = std::max(low, -kGreatestDouble);
  axis.high_ = std::min(high, kGreatestDouble);
  axis.add_linear_ticks(std::max(round_step(axis.low_, axis.high_, most_ticks), is_whole ? 1.0 : 0.0), false);
  return axis;
}

ChartAxis ChartAxis::logarithmic(double least, double greatest, bool has_zero, int most_ticks) {
  ChartAxis axis;
  axis.is_logarithmic_ = true;
  // The start lies below the least number, so that its bar has a length.
  const double first = std::ceil(logarithm(least, 10)) - 1;
  const double last = std::ceil(logarithm(greatest, 10));
  const auto step = static_cast<int>(std::max(1.0, round_step(first, last, most_ticks + 2)));
  axis.low_ = std::floor(first / step) * step;
  axis.high_ = last;
  for (auto exponent = static_cast<int>(axis.low_); exponent <= std::min(last, 308.0); exponent += step)
    axis.ticks_.push_back({(exponent - axis.low_) / (last - axis.low_), tick_label(power(10, exponent))});
  if (has_zero) axis.ticks_.front().label = "0";
  return axis;
}

void ChartAxis::add_linear_ticks(double step, bool is_percent) {
  constexpr double kSlack = 1e-9;
  const double first = std::ceil(low_ / step - kSlack);
  for (int index = 0; first + index <= high_ / step + kSlack; ++index) {
    const double number = (first + index) * step;
    ticks_.push_back({position_of(number), is_percent ? chance_label(number) : tick_label(number)});
  }
}

double ChartAxis::position_of(double number) const {
  if (is_logarithmic_) number = number > 0 ? logarithm(number, 10) : low_;
  // Halved, since the span itself could overflow.
  const double span = high_ / 2 - low_ / 2;
  return span > 0 ? std::clamp((number / 2 - low_ / 2) / span, 0.0, 1.0) : 0;
}

ChartAxis axis_of_rows(const Chart& chart, double margin, int most_ticks) {
  std::vector<double> numbers;
  numbers.reserve(chart.rows.size());
  for (const ChartValue& row : chart.rows) numbers.push_back(plotted_number(row).value_or(0));
  if (numbers.empty()) numbers.push_back(0);
  const auto [low, high] = std::minmax_element(numbers.begin(), numbers.end());
  return ChartAxis::between(*low - margin, *high + margin, std::all_of(numbers.begin(), numbers.end(), is_whole),
                            most_ticks);
}

GroupedChances group_chances(const Chart& chart) {
  constexpr int kMostGroups = 60;
  constexpr double kRare = 1e-5;
  const auto outcome = [&](std::size_t row) { return plotted_number(chart.rows[row]).value_or(0); };
  const auto chance = [&](std::size_t row) { return plotted_number(chart.cells[row].front()).value_or(0); };
  if (chart.rows.size() <= kMostGroups) return {chart};

  std::size_t first = 0;
  std::size_t last = chart.rows.size() - 1;
  for (double tail = chance(first); tail < kRare && first + 1 < last;) tail += chance(++first);
  for (double tail = chance(last); tail < kRare && first + 1 < last;) tail += chance(--last);
  GroupedChances grouped{{.kind = chart.kind, .row_title = chart.row_title, .columns = chart.columns}};
  grouped.is_whole = std::all_of(chart.rows.begin(), chart.rows.end(),
                                 [](const ChartValue& row) { return is_whole(plotted_number(row).value_or(0)); });
  grouped.width = std::max(round_step(outcome(first), outcome(last), kMostGroups), grouped.is_whole ? 1.0 : 0.0);
  const auto group_of = [&](std::size_t row) {
    return std::floor(outcome(std::clamp(row, first, last)) / grouped.width + 1e-9);
  };
  std::vector<double> chances(static_cast<std::size_t>(group_of(last) - group_of(first)) + 1);
  for (std::size_t row = 0; row < chart.rows.size(); ++row)
    chances[static_cast<std::size_t>(group_of(row) - group_of(first))] += chance(row);
  for (const double sum : chances) {
    grouped.chart.rows.emplace_back((group_of(first) + static_cast<double>(grouped.chart.rows.size())) * grouped.width);
    grouped.chart.cells.push_back({sum});
  }
  return grouped;
}

}  // namespace opengdd
