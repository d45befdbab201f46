#include "core/balance/solver/system_builder.hpp"

namespace opengdd {
namespace {

bool has_same_steps(const Expr& a, const Expr& b) {
  return std::ranges::equal(a.steps, b.steps, [](const ExprStep& x, const ExprStep& y) {
    return x.kind == y.kind && x.operands == y.operands && x.variable == y.variable && x.number == y.number;
  });
}

}  // namespace

SystemBuilder::SystemBuilder(RuleBook& book, const Locks& locks, const std::set<std::string_view>& rules)
    : book_(book), locks_(locks), rules_(rules) {
  if (!book.supposition().answered) environments_.push_back(Environment::Authored);
  environments_.push_back(Environment::Defaults);
  for (const std::string_view rule : rules) add_rule(rule);
}

std::optional<double> SystemBuilder::number_at(const Point& point, std::string_view name,
                                               Environment environment) const {
  const auto term = terms_.find({name, environment});
  if (term == terms_.end() || !term->second) return std::nullopt;
  const SideResult result = evaluate(term->second->expr, point);
  return result.fault ? std::nullopt : std::optional(result.number);
}

NumbersByName SystemBuilder::differences_at(const Point& point) const {
  NumbersByName numbers;
  for (const auto& [name, index] : unknown_indices_) numbers.emplace(name, point[index]);
  for (const auto& [name, environment] : followers_) {
    if (const auto number = number_at(point, name, environment)) numbers.emplace(name, *number);
  }
  std::erase_if(numbers, [&](const auto& entry) { return book_.quantity(entry.first)->written == entry.second; });
  return numbers;
}

const SystemBuilder::Term* SystemBuilder::term_of(std::string_view name, Environment environment, std::size_t level) {
  auto known = terms_.find({name, environment});
  if (known == terms_.end()) {
    const auto quantity = book_.quantity(name);
    is_complete_ = is_complete_ && level < kMostFormulaLevels;
    auto term = quantity && is_complete_ ? make_term(*quantity, environment, level) : std::nullopt;
    known = terms_.emplace(std::pair(name, environment), std::move(term)).first;
  }
  return known->second ? &*known->second : nullptr;
}

std::optional<SystemBuilder::Term> SystemBuilder::make_term(const Quantity& quantity, Environment environment,
                                                            std::size_t level) {
  if (environment == Environment::Defaults && quantity.by_default)
    return Term{Expr::of_number(*quantity.by_default), {}};
  const bool is_pinned = pin_of(book_.design(), quantity).has_value();
  if (environment == Environment::Authored && quantity.is_open && !is_pinned) return std::nullopt;
  const bool is_locked = locks_.contains(quantity.name) && !is_pinned;
  if (const auto formula = is_locked ? std::nullopt : book_.formulas().of(quantity)) {
    if (rules_.contains(formula->rule_name)) return follower_term(quantity, *formula, environment, level);
    return unknown_term(quantity, quantity.range.value_or(kEveryNumber));
  }
  if (quantity.can_move() && !is_locked) return unknown_term(quantity, quantity.freedom());
  return quantity.written ? std::optional(Term{Expr::of_number(*quantity.written), {}}) : std::nullopt;
}

std::optional<SystemBuilder::Term> SystemBuilder::follower_term(const Quantity& quantity, const Formula& formula,
                                                                Environment environment, std::size_t level) {
  // A decided follower has one number for both environments, which comes from the first that has all its inputs.
  const std::vector<Environment> homes = quantity.is_open ? std::vector{environment} : environments_;
  for (const Environment home : homes) {
    auto term = substituted(*formula.rule, *formula.expr, home, level + 1);
    if (!term) continue;
    term->formulas.insert(formula.rule_name);
    if (quantity.written && !pin_of(book_.design(), quantity)) followers_[quantity.name] = environment;
    if (quantity.must_be_whole) add_constraint({term->expr.floored(), term->expr, Comparison::Equal}, term->formulas);
    if (quantity.range) {
      add_constraint({term->expr, Expr::of_number(quantity.range->low), Comparison::GreaterOrEqual}, term->formulas);
      add_constraint({term->expr, Expr::of_number(quantity.range->high), Comparison::LessOrEqual}, term->formulas);
    }
    return term;
  }
  return std::nullopt;
}

SystemBuilder::Term SystemBuilder::unknown_term(const Quantity& quantity, Range domain) {
  const auto [entry, is_new] = unknown_indices_.try_emplace(quantity.name, system_.unknowns.size());
  if (is_new) system_.unknowns.push_back({quantity, domain, {}});
  return {Expr::of_variable(entry->second), {}};
}

std::optional<SystemBuilder::Term> SystemBuilder::substituted(const Rule& rule, const Expr& side,
                                                              Environment environment, std::size_t level) {
  Term result;
  std::vector<Expr> inputs(rule.names.size());
  for (const std::size_t index : Formula{{}, &rule, &side}.inputs()) {
    const Term* input = term_of(rule.names[index], environment, level);
    if (input == nullptr) return std::nullopt;
    inputs[index] = input->expr;
    result.formulas.insert(input->formulas.begin(), input->formulas.end());
  }
  is_complete_ =
      is_complete_ && side.size_with(inputs) <= kMostExpandedSteps && result.formulas.size() <= kMostExpandedSteps;
  if (!is_complete_) return std::nullopt;
  result.expr = side.substituted(inputs);
  return result;
}

void SystemBuilder::add_rule(std::string_view name) {
  book_.cancellation().poll();
  const Rule& rule = *find_rule(book_.design(), name);
  std::optional<Relation> earlier;
  for (const Environment environment : environments_) {
    auto left = substituted(rule, rule.left, environment, 0);
    auto right = substituted(rule, rule.right, environment, 0);
    if (!left || !right ||
        (earlier && has_same_steps(earlier->left, left->expr) && has_same_steps(earlier->right, right->expr)))
      continue;
    earlier = {left->expr, right->expr, rule.comparison};
    left->formulas.merge(right->formulas);
    left->formulas.insert(name);
    add_constraint(*earlier, std::move(left->formulas));
  }
}

void SystemBuilder::add_constraint(Relation relation, std::set<std::string_view> rules) {
  std::vector<std::size_t> unknowns;
  for (Expr* side : {&relation.left, &relation.right}) {
    for (ExprStep& step : side->steps) {
      if (step.kind != ExprStep::Kind::Variable) continue;
      const std::size_t own = index_among(step.variable, unknowns).value_or(unknowns.size());
      if (own == unknowns.size())
        system_.unknowns[unknowns.emplace_back(step.variable)].constraints.push_back(system_.constraints.size());
      step.variable = static_cast<std::uint32_t>(own);
    }
  }
  system_.constraints.push_back({std::move(relation), std::move(unknowns), std::move(rules)});
}

}  // namespace opengdd
