#include "core/format/tuning/evaluations.hpp"

namespace opengdd {
namespace {

std::optional<RuleEvaluation> set_up_evaluation(const RuleInputs& inputs, Environment environment) {
  RuleEvaluation evaluation{.environment = environment};
  evaluation.numbers.reserve(inputs.quantities.size());
  for (const Quantity& quantity : inputs.quantities) {
    const auto number = quantity.best_known_in(environment);
    if (!number) return std::nullopt;
    evaluation.numbers.push_back(*number);
    evaluation.uses_guesses = evaluation.uses_guesses || !quantity.decided_in(environment);
  }
  return evaluation;
}

}  // namespace

RuleInputs read_inputs(const View& view, const Rule& rule) {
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

std::vector<RuleEvaluation> evaluations_of(const Rule& rule, const RuleInputs& inputs) {
  std::vector<RuleEvaluation> evaluations;
  if (rule.error) return evaluations;
  for (const Environment environment : kEnvironments) {
    auto evaluation = set_up_evaluation(inputs, environment);
    if (!evaluation || (!evaluations.empty() && evaluations.back().numbers == evaluation->numbers)) continue;
    evaluation->result = evaluate(rule, evaluation->numbers);
    evaluations.push_back(std::move(*evaluation));
  }
  return evaluations;
}

}  // namespace opengdd
