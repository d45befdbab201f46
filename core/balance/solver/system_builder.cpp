#include "core/balance/solver/system_builder.hpp"

namespace opengdd {
namespace {

bool has_same_steps(const Expr& a, const Expr& b) {
  return std::ranges::equal(a.steps, b.steps, [](const ExprStep& x, const ExprStep& y) {
    return x.kind == y.kind && x.operands == y.operands && x.variable == y.variable && x.number == y.number;
  });
}

/// What reads no unknown is one number, so that a curve of decided formulas does not grow with each level.
Expr folded(Expr expr) {
  if (std::ranges::find(expr.steps, ExprStep::Kind::Variable, &ExprStep::kind) != expr.steps.end()) return expr;
  const SideResult result = evaluate(expr, {});
  if (result.fault) return expr;
  return Expr::of_number(result.number);
}

}  // namespace

std::vector<Scenario> scenarios_of(const RuleBook& book) {
  if (book.supposition().answered) return {Scenario::Answered};
  return {Scenario::Written, Scenario::Defaults};
}

SystemBuilder::SystemBuilder(RuleBook& book, const Locks& locks, const std::set<std::string_view>& rules,
                             std::vector<Scenario> scenarios)
    : book_(book), locks_(locks), rules_(rules), scenarios_(std::move(scenarios)) {
  for (const std::string_view rule : rules) add_rule(rule);
}

std::optional<double> SystemBuilder::number_at(const Point& point, std::string_view name, Scenario scenario) const {
  const auto term = terms_.find({name, scenario});
  if (term == terms_.end() || !term->second) return std::nullopt;
  const SideResult result = evaluate(term->second->expr, point);
  return result.fault ? std::nullopt : std::optional(result.number);
}

NumbersByName SystemBuilder::differences_at(const Point& point) const {
  NumbersByName numbers;
  for (const auto& [name, index] : unknown_indices_) numbers.emplace(name, point[index]);
  for (const auto& [name, scenario] : followers_) {
    if (const auto number = number_at(point, name, scenario)) numbers.emplace(name, *number);
  }
  std::erase_if(numbers, [&](const auto& entry) { return book_.quantity(entry.first)->written == entry.second; });
  return numbers;
}

const SystemBuilder::Term* SystemBuilder::term_of(std::string_view name, Scenario scenario, std::size_t level) {
  auto known = terms_.find({name, scenario});
  if (known == terms_.end()) {
    const auto quantity = book_.quantity(name);
    is_complete_ = is_complete_ && level < kMostFormulaLevels;
    auto term = quantity && is_complete_ ? make_term(*quantity, scenario, level) : std::nullopt;
    known = terms_.emplace(std::pair(name, scenario), std::move(term)).first;
  }
  return known->second ? &*known->second : nullptr;
}

std::optional<SystemBuilder::Term> SystemBuilder::make_term(const Quantity& quantity, Scenario scenario,
                                                            std::size_t level) {
  const auto answer =
      scenario == Scenario::Defaults ? quantity_of(book_.design(), quantity.name)->by_default : quantity.by_default;
  if (scenario != Scenario::Written && answer) return Term{Expr::of_number(*answer), {}};
  const bool is_pinned = pin_of(book_.design(), quantity).has_value();
  if (scenario == Scenario::Written && quantity.is_open && !is_pinned) return std::nullopt;
  const bool is_locked = locks_.contains(quantity.name) && !is_pinned;
  if (const auto formula = is_locked ? std::nullopt : book_.formulas().of(quantity)) {
    if (rules_.contains(formula->rule_name)) return follower_term(quantity, *formula, scenario, level);
    return unknown_term(quantity, quantity.range.value_or(kEveryNumber));
  }
  if (quantity.can_move() && !is_locked) return unknown_term(quantity, quantity.freedom());
  return quantity.written ? std::optional(Term{Expr::of_number(*quantity.written), {}}) : std::nullopt;
}

std::optional<SystemBuilder::Term> SystemBuilder::follower_term(const Quantity& quantity, const Formula& formula,
                                                                Scenario scenario, std::size_t level) {
  // A decided follower has one number for all scenarios, which comes from the first that has all its inputs.
  const std::vector<Scenario> homes = quantity.is_open ? std::vector{scenario} : scenarios_;
  for (const Scenario home : homes) {
    auto term = substituted(*formula.rule, *formula.expr, home, level + 1);
    if (!term) continue;
    term->formulas.insert(formula.rule_name);
    // A build computes an open follower for itself, so its guess belongs to the default answers.
    const bool is_guess_unread = quantity.is_open && scenario == Scenario::Answered;
    if (quantity.written && !is_guess_unread && !pin_of(book_.design(), quantity)) followers_[quantity.name] = scenario;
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

std::optional<SystemBuilder::Term> SystemBuilder::substituted(const Rule& rule, const Expr& side, Scenario scenario,
                                                              std::size_t level) {
  Term result;
  std::vector<Expr> inputs(rule.names.size());
  for (const std::size_t index : Formula{{}, &rule, &side}.inputs()) {
    const Term* input = term_of(rule.names[index], scenario, level);
    if (input == nullptr) return std::nullopt;
    inputs[index] = input->expr;
    result.formulas.insert(input->formulas.begin(), input->formulas.end());
  }
  is_complete_ =
      is_complete_ && side.size_with(inputs) <= kMostExpandedSteps && result.formulas.size() <= kMostExpandedSteps;
  if (!is_complete_) return std::nullopt;
  result.expr = folded(side.substituted(inputs));
  return result;
}

void SystemBuilder::add_rule(std::string_view name) {
  book_.cancellation().poll();
  const Rule& rule = *find_rule(book_.design(), name);
  std::optional<Relation> earlier;
  for (const Scenario scenario : scenarios_) {
    auto left = substituted(rule, rule.left, scenario, 0);
    auto right = substituted(rule, rule.right, scenario, 0);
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
