#include "core/balance/rule_model.hpp"

namespace opengdd {
namespace {

/// Writes formulas into one another, over the quantities that have none.
class Expansion {
 public:
  Expansion(const View& view, const Replacer& replacer) : view_(view), replacer_(replacer) {}

  /// Null when that is not possible.
  const Expr* expr_of(std::string_view name, std::size_t level = 0) {
    if (const auto known = exprs_.find(name); known != exprs_.end()) return &known->second;
    const auto quantity = level < kMostFormulaLevels ? quantity_of(view_, name) : std::nullopt;
    if (!quantity) return nullptr;
    const auto formula = replacer_(*quantity);
    if (!formula) {
      leaves.push_back(*quantity);
      return &(exprs_[name] = Expr::of_variable(leaves.size() - 1));
    }
    std::vector<Expr> inputs(formula->rule->names.size());
    for (const std::size_t index : formula->inputs()) {
      const Expr* input = expr_of(formula->rule->names[index], level + 1);
      if (input == nullptr) return nullptr;
      inputs[index] = *input;
    }
    if (formula->expr->size_with(inputs) > kMostExpandedSteps) return nullptr;
    const Expr expr = formula->expr->substituted(inputs);
    // With `floor`, the formula itself is false exactly where it would give a whole-number field a fraction.
    return &(exprs_[name] = quantity->must_be_whole ? expr.floored() : expr);
  }

  std::vector<Quantity> leaves;

 private:
  const View& view_;
  const Replacer& replacer_;
  std::map<std::string_view, Expr> exprs_;
};

}  // namespace

std::optional<RuleModel> RuleModel::of(const View& view, const Rule& rule, const Replacer& replacer) {
  if (rule.error) return std::nullopt;
  RuleModel model;
  model.written_ = &rule;
  model.quantities.reserve(rule.names.size());
  for (const std::string& name : rule.names) {
    const auto quantity = quantity_of(view, name);
    if (!quantity) return std::nullopt;
    model.quantities.push_back(*quantity);
  }
  if (std::ranges::none_of(model.quantities, [&](const Quantity& each) { return replacer(each).has_value(); }))
    return model;

  Expansion expansion(view, replacer);
  std::vector<Expr> replacements;
  for (const std::string& name : rule.names) {
    const Expr* expr = expansion.expr_of(name);
    if (expr == nullptr) return std::nullopt;
    replacements.push_back(*expr);
  }
  if (rule.left.size_with(replacements) + rule.right.size_with(replacements) > kMostExpandedSteps) return std::nullopt;
  model.expanded_ = std::make_shared<Expanded>(Expanded{rule.substituted(replacements), replacements});
  model.quantities = std::move(expansion.leaves);
  return model;
}

std::optional<RuleModel> RuleModel::as_written(Formulas& formulas, const Rule& rule) {
  return of(formulas.view(), rule, [&](const Quantity& quantity) { return formulas.for_lack_of_a_number(quantity); });
}

std::optional<RuleModel> RuleModel::in_a_build(Formulas& formulas, const Rule& rule) {
  return of(formulas.view(), rule,
            [&](const Quantity& quantity) { return quantity.range ? std::nullopt : formulas.in_a_build(quantity); });
}

std::optional<RuleModel> RuleModel::with_ranged_followers(Formulas& formulas, const Rule& rule) {
  return of(formulas.view(), rule, [&](const Quantity& quantity) {
    const auto formula = formulas.in_a_build(quantity);
    // The formula itself is false where it leads out of the follower's range.
    return formula && formula->rule == &rule && quantity.range ? std::nullopt : formula;
  });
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
