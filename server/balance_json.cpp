#include "server/balance_json.hpp"

#include "core/balance/number_line.hpp"
#include "core/balance/wording.hpp"
#include "core/text/numbers.hpp"
#include "protocol/dispatcher.hpp"

namespace opengdd {
namespace {

using lsp::or_null;

template <typename Value>
lsp::Json null_unless(bool is_there, const Value& value) {
  return is_there ? lsp::Json(value) : lsp::Json();
}

/// The format does not say which keys are counts. One that is whole between whole ends is likely to be.
double slider_step(const Quantity& quantity, Range scale) {
  constexpr double kFewestWholeSteps = 3;
  const double width = scale.high - scale.low;
  const bool looks_whole =
      quantity.range && is_whole(scale.low) && is_whole(scale.high) && is_whole(quantity.written.value_or(0));
  return looks_whole && width >= kFewestWholeSteps ? 1 : decimal_step_for(width);
}

lsp::Json stretch_json(const SafeStretch& stretch) {
  return {{"low", null_unless(!stretch.is_endless_below, stretch.shown.low)},
          {"high", null_unless(!stretch.is_endless_above, stretch.shown.high)},
          {"lowRule", null_unless(!stretch.is_endless_below && !stretch.low_rule.empty(), stretch.low_rule)},
          {"highRule", null_unless(!stretch.is_endless_above && !stretch.high_rule.empty(), stretch.high_rule)}};
}

lsp::Json number_json(const NumberOverview& number) {
  const Quantity& quantity = number.quantity;
  const Range scale = scale_of(quantity, number.safe);
  lsp::Json safe = lsp::Json::array();
  for (const SafeStretch& stretch : number.safe.stretches) safe.push_back(stretch_json(stretch));
  return {{"key", quantity.name},
          {"kind", quantity.is_open ? "open" : "ranged"},
          {"value", or_null(quantity.written)},
          {"default", or_null(quantity.by_default)},
          {"range", null_unless(quantity.range.has_value(), std::array{scale.low, scale.high})},
          {"scale", {{"low", scale.low}, {"high", scale.high}, {"step", slider_step(quantity, scale)}}},
          {"safe", std::move(safe)},
          {"isSafe", null_unless(quantity.written.has_value(), number.safe.contains(quantity.written.value_or(0)))},
          {"rules", number.rules},
          {"summary", describe_safe_values(number.safe)}};
}

lsp::Json rule_json(const RuleOverview& rule) {
  // In the order of the two enumerations.
  constexpr std::array kStates{"holds", "fails", "waits", "invalid"};
  constexpr std::array kOutlooks{"always-holds", "breakable", "undecided"};
  return {{"name", rule.name},
          {"line", rule.line},
          {"state", kStates.at(static_cast<std::size_t>(rule.state))},
          {"outlook", rule.outlook ? lsp::Json(kOutlooks.at(static_cast<std::size_t>(*rule.outlook))) : lsp::Json()},
          {"witness", null_unless(rule.outlook == Outlook::Breakable, rule.witness)},
          {"summary", rule.summary}};
}

}  // namespace

lsp::Json balance_json(const Overview& overview) {
  lsp::Json numbers = lsp::Json::array();
  lsp::Json rules = lsp::Json::array();
  for (const NumberOverview& number : overview.numbers) numbers.push_back(number_json(number));
  for (const RuleOverview& rule : overview.rules) rules.push_back(rule_json(rule));
  return {{"problem", null_unless(!overview.problem.empty(), overview.problem)},
          {"numbers", std::move(numbers)},
          {"rules", std::move(rules)}};
}

}  // namespace opengdd
