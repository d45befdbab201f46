#include "core/format/tuning/trials.hpp"

namespace opengdd {
namespace {

std::optional<RuleTrial> set_up_trial(const RuleInputs& inputs, Environment environment) {
  RuleTrial trial{.environment = environment};
  trial.numbers.reserve(inputs.quantities.size());
  for (const Quantity& quantity : inputs.quantities) {
    const auto number = quantity.best_known_in(environment);
    if (!number) return std::nullopt;
    trial.numbers.push_back(*number);
    trial.uses_guesses = trial.uses_guesses || !quantity.decided_in(environment);
  }
  return trial;
}

}  // namespace

RuleInputs inputs_of(const View& view, const Rule& rule) {
  RuleInputs inputs;
  inputs.quantities.reserve(rule.names.size());
  for (const std::string& name : rule.names) {
    const auto reading = read_quantity(view, name);
    const auto* lack = std::get_if<NoQuantity>(&reading);
    if (lack != nullptr && lack->reason && !inputs.fault) inputs.fault = {inputs.quantities.size(), *lack->reason};
    if (lack != nullptr && !lack->reason && !inputs.unavailable) inputs.unavailable = inputs.quantities.size();
    inputs.quantities.push_back(lack == nullptr ? std::get<Quantity>(reading) : Quantity{name});
  }
  return inputs;
}

std::vector<RuleTrial> trials_of(const Rule& rule, const RuleInputs& inputs) {
  std::vector<RuleTrial> trials;
  if (rule.error) return trials;
  for (const Environment environment : kEnvironments) {
    auto trial = set_up_trial(inputs, environment);
    if (!trial || (!trials.empty() && trials.back().numbers == trial->numbers)) continue;
    trial->result = evaluate(rule, trial->numbers);
    trials.push_back(std::move(*trial));
  }
  return trials;
}

}  // namespace opengdd
