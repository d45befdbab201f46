#include "core/balance/rule_model.hpp"

#include "core/model/rules.hpp"

namespace opengdd {
namespace {

/// Far more steps than a rule may have as it is written.
constexpr std::size_t kMostExpandedSteps = 4 * kMostRuleTokens;

template <typename Names>
std::optional<std::vector<Quantity>> read_quantities(const View& view, const Names& names) {
  std::vector<Quantity> quantities;
  quantities.reserve(names.size());
  for (const std::string_view name : names) {
    const auto quantity = quantity_of(view, name);
    if (!quantity) return std::nullopt;
    quantities.push_back(*quantity);
  }
  return quantities;
}

Expr pin_over(Variables& variables, const Formula& pin, bool must_be_whole) {
  std::vector<Expr> inputs(pin.rule->names.size());
  for (const ExprStep& step : pin.expr->steps) {
    if (step.kind == ExprStep::Kind::Variable)
      inputs[step.variable] = Expr::of_variable(variables.index_of(pin.rule->names[step.variable]));
  }
  const Expr expr = pin.expr->substituted(inputs);
  // With `floor`, the pin itself is false exactly where it would give a whole-number field a fraction.
  return must_be_whole ? expr.floored() : expr;
}

}  // namespace

std::optional<RuleModel> RuleModel::of(const View& view, const Rule& rule) {
  auto quantities = rule.error ? std::nullopt : read_quantities(view, rule.names);
  if (!quantities) return std::nullopt;
  RuleModel model;
  model.written_ = &rule;
  if (std::ranges::any_of(*quantities, [&](const Quantity& each) { return pin_of(view, each).has_value(); })) {
    Variables variables;
    std::vector<Expr> replacements;
    for (const Quantity& quantity : *quantities) {
      const auto pin = pin_of(view, quantity);
      replacements.push_back(pin ? pin_over(variables, *pin, quantity.must_be_whole)
                                 : Expr::of_variable(variables.index_of(quantity.name)));
    }
    std::size_t steps = 0;
    for (const RuleMention& mention : rule.mentions) steps += replacements[mention.name].steps.size();
    quantities = read_quantities(view, variables.names());
    if (!quantities || steps > kMostExpandedSteps) return std::nullopt;
    model.expanded_ = std::make_shared<Expanded>(Expanded{rule.substituted(replacements), replacements});
  }
  model.quantities = std::move(*quantities);
  return model;
}

std::optional<std::size_t> RuleModel::index_of(std::string_view name) const {
  const auto found = std::ranges::find(quantities, name, &Quantity::name);
  if (found == quantities.end()) return std::nullopt;
  return static_cast<std::size_t>(found - quantities.begin());
}

std::optional<std::vector<double>> RuleModel::numbers_in(Environment environment) const {
  std::vector<double> numbers;
  numbers.reserve(quantities.size());
  for (const Quantity& quantity : quantities) {
    const auto number = quantity.number_in(environment);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<Environment> RuleModel::failing_environment() const {
  for (const Environment environment : kEnvironments) {
    const auto numbers = numbers_in(environment);
    if (numbers && !evaluate(rule(), *numbers).holds) return environment;
  }
  return std::nullopt;
}

std::vector<double> RuleModel::written_numbers(std::span<const double> numbers) const {
  if (!expanded_) return {numbers.begin(), numbers.end()};
  std::vector<double> written;
  for (const Expr& replacement : expanded_->replacements) written.push_back(evaluate(replacement, numbers).number);
  return written;
}

std::optional<std::string_view> RuleModel::uncomputable_name(std::span<const double> numbers) const {
  for (std::size_t i = 0; expanded_ && i < written_->names.size(); ++i) {
    if (evaluate(expanded_->replacements[i], numbers).fault) return written_->names[i];
  }
  return std::nullopt;
}

NumbersByName RuleModel::numbers_by_name(std::span<const double> numbers) const {
  NumbersByName named;
  for (std::size_t i = 0; i < numbers.size(); ++i) named.emplace(quantities[i].name, numbers[i]);
  const std::vector<double> written = written_numbers(numbers);
  for (std::size_t i = 0; i < written.size(); ++i) named.emplace(written_->names[i], written[i]);
  return named;
}

}  // namespace opengdd
