#include "core/balance/rule_model.hpp"
#include "core/model/formulas.hpp"

#include <algorithm>
#include <cmath>

namespace opengdd {
namespace {

/// Follows formulas back to the quantities that have none.
class Expansion {
 public:
  Expansion(const View& view, const Replacer& replacer) : view_(view), replacer_(replacer) {}

  /// Nothing when it reads what it may not, or too many formulas.
  std::optional<std::size_t> term_of(std::string_view name) {
    return terms_.get(
        name, [&](std::string_view each) { return inputs_of(each); },
        [&](std::string_view /*each*/) { return make_latest(); });
  }

  TermGraph graph;
  std::vector<Quantity> leaves;

 private:
  /// A name whose inputs are being followed.
  struct Pending {
    std::optional<Quantity> quantity;
    std::optional<Formula> formula;
  };

  std::vector<std::string_view> inputs_of(std::string_view name) {
    Pending& entry = pending_.emplace_back();
    if (formulas_followed_ < kMostFormulasFollowed) entry.quantity = quantity_of(view_, name);
    if (entry.quantity) entry.formula = replacer_(*entry.quantity);
    if (!entry.formula) return {};
    ++formulas_followed_;
    std::vector<std::string_view> inputs = entry.formula->input_names();
    // The last is followed first.
    std::ranges::reverse(inputs);
    return inputs;
  }

  std::optional<std::size_t> make_latest() {
    const auto [quantity, formula] = pending_.back();
    pending_.pop_back();
    if (!quantity) return std::nullopt;
    if (!formula) {
      leaves.push_back(*quantity);
      return graph.add_variable(leaves.size() - 1);
    }
    std::vector<std::size_t> inputs(formula->rule->names.size());
    for (const std::size_t index : formula->inputs()) {
      const auto input = terms_.find(formula->rule->names[index]);
      if (!input) return std::nullopt;
      inputs[index] = *input;
    }
    const std::size_t term = graph.add_expr(*formula->expr, inputs);
    // With `floor`, the formula itself is false exactly where it would give a whole-number field a fraction.
    return quantity->must_be_whole ? graph.add_floor(term) : term;
  }

  const View& view_;
  const Replacer& replacer_;
  TermCache<std::string_view> terms_;
  std::vector<Pending> pending_;
  std::size_t formulas_followed_ = 0;
};

/// An open number that a figure or a column computes is neither free nor fixed, so intervals say nothing of it.
std::optional<RuleModel> unless_it_reads_results(const View& view, std::optional<RuleModel> model) {
  const auto is_result = [&](const Quantity& each) { return each.is_open && formula_for(view, each.name) != nullptr; };
  return model && std::ranges::none_of(model->quantities, is_result) ? std::move(model) : std::nullopt;
}

}  // namespace

std::optional<RuleModel> RuleModel::of(const View& view, const Rule& rule, const Replacer& replacer) {
  if (rule.error) return std::nullopt;
  Expansion expansion(view, replacer);
  std::vector<std::size_t> names;
  for (const std::string& name : rule.names) {
    const auto term = expansion.term_of(name);
    if (!term) return std::nullopt;
    names.push_back(*term);
  }
  TermGraph& graph = expansion.graph;
  const std::size_t left = graph.add_expr(rule.left, names);
  const std::size_t right = graph.add_expr(rule.right, names);
  RuleModel model;
  model.written_ = &rule;
  model.arithmetic_ = std::make_shared<Arithmetic>(
      Arithmetic{graph.condition(left, rule.comparison, right), graph.terms(), std::move(names)});
  model.quantities = std::move(expansion.leaves);
  return model;
}

std::optional<RuleModel> RuleModel::as_written(Formulas& formulas, const Rule& rule) {
  return of(formulas.view(), rule, [&](const Quantity& quantity) { return formulas.for_lack_of_a_number(quantity); });
}

std::optional<RuleModel> RuleModel::in_a_build(Formulas& formulas, const Rule& rule) {
  const Replacer computed = [&](const Quantity& quantity) {
    return quantity.range ? std::nullopt : formulas.in_a_build(quantity);
  };
  return unless_it_reads_results(formulas.view(), of(formulas.view(), rule, computed));
}

std::optional<RuleModel> RuleModel::with_ranged_followers(Formulas& formulas, const Rule& rule) {
  const Replacer computed = [&](const Quantity& quantity) {
    const auto formula = formulas.in_a_build(quantity);
    // The formula itself is false where it leads out of the follower's range.
    return formula && formula->rule == &rule && quantity.range ? std::nullopt : formula;
  };
  return unless_it_reads_results(formulas.view(), of(formulas.view(), rule, computed));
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
  const std::vector<double> results = results_of(arithmetic_->terms, numbers);
  std::vector<double> written(arithmetic_->names.size());
  std::ranges::transform(arithmetic_->names, written.begin(), [&](std::size_t term) { return results[term]; });
  return written;
}

std::optional<std::string_view> RuleModel::uncomputable_name(std::span<const double> numbers) const {
  const std::vector<double> written = written_numbers(numbers);
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (std::isnan(written[i])) return written_->names[i];
  }
  return std::nullopt;
}

NumbersByName RuleModel::numbers_by_name(std::span<const double> numbers) const {
  NumbersByName named;
  for (std::size_t i = 0; i < numbers.size(); ++i) named.emplace(quantities[i].name, numbers[i]);
  const std::vector<double> written = written_numbers(numbers);
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (!std::isnan(written[i])) named.emplace(written_->names[i], written[i]);
  }
  return named;
}

}  // namespace opengdd
