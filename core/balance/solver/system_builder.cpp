#include "core/balance/solver/system_builder.hpp"

#include <algorithm>
#include <cmath>

#include "core/balance/counts.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

// The scenarios of §4's two environments come first.
constexpr std::size_t kAsWritten = 0;
constexpr std::size_t kByDefault = 1;

/// The scenarios in which a follower's formula is computed. A decided follower has one number for all scenarios, from
/// the first of these that has all its inputs.
std::vector<std::size_t> scenarios_computing(const Quantity& follower, std::size_t scenario) {
  if (follower.is_open) return {scenario};
  return {kAsWritten, kByDefault};
}

}  // namespace

SystemBuilder::SystemBuilder(const Problem& problem, const RequirementSet& chosen)
    : problem_(problem), answered_{{}, resolve_answers(problem.design, {}).numbers()} {
  for (const std::size_t index : chosen) {
    if (problem.requirements[index].is_goal()) goals_.emplace(problem.requirements[index].name, index);
  }
  const std::set<std::size_t> of_goals{kAsWritten, kByDefault, scenario_of(problem.build.scenario().answers)};
  for (const std::size_t index : chosen) {
    problem.cancellation.poll();
    const Requirement& requirement = problem.requirements[index];
    if (requirement.is_goal()) {
      for (const std::size_t scenario : of_goals) add_requirement(index, scenario);
    } else {
      add_requirement(index, requirement.kept_under ? scenario_of(*requirement.kept_under) : kAsWritten);
    }
  }
  // The last of a chain reads all the others, which then need no constraint of their own.
  std::set<std::size_t> computed;
  for (auto each = to_compute_.rbegin(); each != to_compute_.rend(); ++each) {
    const auto [term, requirement] = *each;
    if (computed.contains(term)) continue;
    add_constraint({term, Comparison::Equal, term}, requirement);
    std::ranges::copy(graph_.read_by(term, term), std::inserter(computed, computed.end()));
  }
}

void SystemBuilder::add_key(std::string_view key) {
  const auto quantity = quantity_of(problem_.design, key);
  if (quantity && !followers_.contains(key)) unknown_term(*quantity, kByDefault);
}

NumbersByName SystemBuilder::differences_at(const Point& point) const {
  NumbersByName numbers;
  const std::vector<double> results = results_of(graph_.terms(), point);
  for (const auto& [name, term] : followers_) {
    if (!std::isnan(results[term])) numbers.emplace(name, results[term] + 0.0);
  }
  for (const auto& [key, index] : unknown_indices_) numbers.emplace(key.first, point[index]);
  std::erase_if(numbers,
                [&](const auto& entry) { return quantity_of(problem_.design, entry.first)->written == entry.second; });
  return numbers;
}

RequirementSet SystemBuilder::with_formulas(RequirementSet requirements) const {
  std::vector<std::size_t> waiting(requirements.begin(), requirements.end());
  while (!waiting.empty()) {
    const Rule& rule = *problem_.requirements[waiting.back()].rule;
    waiting.pop_back();
    for (const std::string& name : rule.names) {
      const auto quantity = quantity_of(problem_.design, name);
      const auto formula = quantity ? problem_.build.formulas().of(*quantity) : std::nullopt;
      const auto goal = formula ? goals_.find(formula->rule_name) : goals_.end();
      if (goal != goals_.end() && requirements.insert(goal->second).second) waiting.push_back(goal->second);
    }
  }
  return requirements;
}

std::size_t SystemBuilder::scenario_of(const TypedPairs& answers) {
  if (answers.empty()) return kByDefault;
  NumbersByName numbers = resolve_answers(problem_.design, answers).numbers();
  const auto known = std::find(answered_.begin() + kByDefault, answered_.end(), numbers);
  if (known != answered_.end()) return static_cast<std::size_t>(known - answered_.begin());
  answered_.push_back(std::move(numbers));
  return answered_.size() - 1;
}

SystemBuilder::Source SystemBuilder::source_of(const Key& key) const {
  const auto& [name, scenario] = key;
  const auto quantity = quantity_of(problem_.design, name);
  if (!quantity) return {};
  if (const auto answer = answered_[scenario].find(name); answer != answered_[scenario].end())
    return {quantity, answer->second};
  if (formula_for(problem_.design, name) != nullptr) return {};
  const bool is_pinned = pin_of(problem_.design, *quantity).has_value();
  if (scenario == kAsWritten && quantity->is_open && !is_pinned) return {};
  const auto formula = problem_.build.formulas().of(*quantity);
  // A lock holds what is written, and a build computes an open follower whatever its guess is.
  const bool is_written = !is_pinned && (!formula || !quantity->is_open || scenario == kByDefault);
  if (is_written && problem_.locks.contains(name)) return {quantity, quantity->written};
  if (formula && goals_.contains(formula->rule_name)) return {quantity, std::nullopt, formula};
  if (formula || quantity->can_move()) return {.quantity = quantity, .is_unknown = true};
  return {quantity, quantity->written};
}

std::optional<std::size_t> SystemBuilder::term_of(const Key& key) {
  const auto inputs_of = [&](const Key& each) {
    std::vector<Key> inputs;
    const Source source = source_of(each);
    if (!source.formula) return inputs;
    for (const std::size_t computed_in : scenarios_computing(*source.quantity, each.second)) {
      for (const std::string_view name : source.formula->input_names()) inputs.emplace_back(name, computed_in);
    }
    return inputs;
  };
  return terms_.get(key, inputs_of, [&](const Key& each) { return make_term(each); });
}

std::optional<std::size_t> SystemBuilder::make_term(const Key& key) {
  const Source source = source_of(key);
  if (source.number) return graph_.add_number(*source.number);
  if (source.is_unknown) return unknown_term(*source.quantity, key.second);
  return source.formula ? follower_term(source, key.second) : std::nullopt;
}

std::optional<std::size_t> SystemBuilder::follower_term(const Source& source, std::size_t scenario) {
  const Quantity& quantity = *source.quantity;
  const Formula& formula = *source.formula;
  for (const std::size_t computed_in : scenarios_computing(quantity, scenario)) {
    std::vector<std::size_t> inputs(formula.rule->names.size());
    const bool has_inputs = std::ranges::all_of(formula.inputs(), [&](std::size_t index) {
      const auto input = terms_.find({formula.rule->names[index], computed_in});
      inputs[index] = input.value_or(0);
      return input.has_value();
    });
    if (!has_inputs) continue;
    const std::size_t term = graph_.add_expr(*formula.expr, inputs);
    // The guess of an open follower is what the default answers lead to.
    const bool is_written = quantity.written && (!quantity.is_open || scenario == kByDefault);
    if (is_written && !pin_of(problem_.design, quantity)) followers_[quantity.name] = term;
    return term;
  }
  return std::nullopt;
}

std::size_t SystemBuilder::unknown_term(const Quantity& quantity, std::size_t scenario) {
  // An open follower whose formula is not among the chosen may still differ from build to build.
  const bool is_follower = problem_.build.formulas().of(quantity).has_value();
  const Key key(quantity.name, is_follower && quantity.is_open ? scenario : kByDefault);
  const auto [entry, is_new] = unknown_indices_.try_emplace(key, system_.unknowns.size());
  if (is_new) {
    system_.unknowns.push_back({.quantity = quantity,
                                .domain = quantity.range.value_or(kEveryNumber),
                                .is_count = is_follower ? quantity.must_be_whole : is_count(problem_.design, quantity),
                                .may_be_count = may_be_count(problem_.design, quantity)});
  }
  return graph_.add_variable(entry->second);
}

void SystemBuilder::add_requirement(std::size_t index, std::size_t scenario) {
  const Requirement& requirement = problem_.requirements[index];
  const Rule& rule = *requirement.rule;
  std::vector<std::size_t> inputs;
  for (const std::string& name : rule.names) {
    const auto input = term_of({name, scenario});
    if (!input) return;
    inputs.push_back(*input);
  }
  const std::size_t left = graph_.add_expr(rule.left, inputs);
  const std::size_t right = graph_.add_expr(rule.right, inputs);
  if (rule.comparison == Comparison::Equal && left == right) {
    to_compute_.emplace(left, index);
  } else {
    add_constraint({left, rule.comparison, right}, index);
  }
  if (requirement.kind != Requirement::Kind::Rule || rule.comparison != Comparison::Equal) return;
  for (const Expr* side : {&rule.left, &rule.right}) {
    if (const auto name = side->lone_variable()) add_limits_of_follower(index, {rule.names[*name], scenario});
  }
}

/// If the requirement is the formula of this name, it also keeps the result in range, and whole where it must be.
void SystemBuilder::add_limits_of_follower(std::size_t index, const Key& key) {
  const Source source = source_of(key);
  if (!source.formula || source.formula->rule_name != problem_.requirements[index].name) return;
  const Quantity& quantity = *source.quantity;
  const std::size_t term = *terms_.find(key);
  const bool is_written = !quantity.is_open || key.second == kByDefault;
  if (quantity.must_be_whole || (is_written && is_count(problem_.design, quantity) && follows_from_counts(term)))
    add_constraint({graph_.add_floor(term), Comparison::Equal, term}, index);
  if (!quantity.range) return;
  add_constraint({term, Comparison::GreaterOrEqual, graph_.add_number(quantity.range->low)}, index);
  add_constraint({term, Comparison::LessOrEqual, graph_.add_number(quantity.range->high)}, index);
}

/// Whether only counts move it, and it is whole with their written numbers. Otherwise it merely happens to be whole.
bool SystemBuilder::follows_from_counts(std::size_t term) const {
  const Condition part = graph_.condition(term, Comparison::Equal, term);
  Point written(system_.unknowns.size());
  for (const Term& each : part.terms) {
    if (each.kind != ExprStep::Kind::Variable) continue;
    if (!system_.unknowns[each.first].is_count) return false;
    written[each.first] = system_.unknowns[each.first].quantity.written.value_or(1);
  }
  return is_whole(results_of(part.terms, written)[part.left]);
}

void SystemBuilder::add_constraint(const Sides& sides, std::size_t requirement) {
  if (!constrained_.insert(sides).second) return;
  const auto [left, comparison, right] = sides;
  Constraint constraint{graph_.condition(left, comparison, right), {}, requirement, {left, right}};
  for (Term& term : constraint.condition.terms) {
    if (term.kind != ExprStep::Kind::Variable) continue;
    system_.unknowns[term.first].constraints.push_back(system_.constraints.size());
    constraint.unknowns.push_back(std::exchange(term.first, constraint.unknowns.size()));
  }
  system_.constraints.push_back(std::move(constraint));
}

}  // namespace opengdd
