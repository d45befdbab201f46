#include "core/compute/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string text_of_roll(const std::vector<std::pair<PlainValue, double>>& outcomes, Digits digits) {
  const PlainValue& least = outcomes.front().first;
  if (outcomes.size() == 1) return "always " + text_of(least, digits);
  if (std::holds_alternative<bool>(least))
    return fmt::format("true {}% of the time", format_readable(100 * outcomes.back().second));
  if (!std::holds_alternative<double>(least)) return fmt::format("one of {}", count_of(outcomes.size(), "outcome"));
  double average = 0;
  for (const auto& [outcome, chance] : outcomes) average += std::get<double>(outcome) * chance;
  const double low = std::get<double>(least);
  const double high = std::get<double>(outcomes.back().first);
  // Gains and losses that cancel leave only noise.
  if (std::abs(average) < 1e-12 * (high - low)) average = 0;
  return fmt::format("{} to {}, {} on average", format_readable(low, digits), format_readable(high, digits),
                     format_readable(average));
}

}  // namespace

ChartValue chart_value_of(const PlainValue& value) {
  return std::visit([](const auto& each) { return ChartValue(each); }, value);
}

std::string text_of(const PlainValue& value, Digits digits) { return chart_label(chart_value_of(value), digits); }

std::optional<double> Evaluation::number() const {
  return value && std::holds_alternative<double>(*value) ? std::optional(std::get<double>(*value)) : std::nullopt;
}

std::optional<bool> Evaluation::truth() const {
  return value && std::holds_alternative<bool>(*value) ? std::optional(std::get<bool>(*value)) : std::nullopt;
}

std::string Evaluation::text(Digits digits) const {
  if (value) return text_of(*value, digits);
  if (outcomes) return text_of_roll(*outcomes, digits);
  if (items) return count_of(items->size(), "item");
  return lack ? lack->words() : count_of(chart->rows.size(), "row");
}

}  // namespace opengdd
