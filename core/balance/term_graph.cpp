#include "core/balance/term_graph.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

constexpr double kUncomputable = std::numeric_limits<double>::quiet_NaN();

double result_of_operation(ExprStep::Kind kind, double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return kUncomputable;
  double result = 0;
  switch (kind) {
    case ExprStep::Kind::Negate: return -a;
    case ExprStep::Kind::Floor: return std::floor(a);
    case ExprStep::Kind::Min: return std::min(a, b);
    case ExprStep::Kind::Max: return std::max(a, b);
    case ExprStep::Kind::Add: result = a + b; break;
    case ExprStep::Kind::Subtract: result = a - b; break;
    case ExprStep::Kind::Multiply: result = a * b; break;
    case ExprStep::Kind::Divide: result = b == 0 ? kUncomputable : a / b; break;
    case ExprStep::Kind::Number:
    case ExprStep::Kind::Variable: break;
  }
  return std::isfinite(result) ? result : kUncomputable;
}

}  // namespace

bool Term::is_commutative() const {
  return kind == ExprStep::Kind::Add || kind == ExprStep::Kind::Multiply || kind == ExprStep::Kind::Min ||
         kind == ExprStep::Kind::Max;
}

std::vector<double> results_of(std::span<const Term> terms, std::span<const double> variables) {
  std::vector<double> results(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Term& term = terms[i];
    if (term.is_operation()) {
      results[i] = result_of_operation(term.kind, results[term.first], results[term.second]);
    } else {
      results[i] = term.kind == ExprStep::Kind::Variable ? variables[term.first] : term.number;
    }
  }
  return results;
}

Condition Condition::of(const Relation& relation) {
  TermGraph graph;
  std::vector<std::size_t> variables(relation.uses().size());
  for (std::size_t i = 0; i < variables.size(); ++i) variables[i] = graph.add_variable(i);
  const std::size_t left = graph.add_expr(relation.left, variables);
  return graph.condition(left, relation.comparison, graph.add_expr(relation.right, variables));
}

std::vector<bool> Condition::repeated_variables() const {
  std::vector<int> reads(terms.size());
  ++reads[left];
  ++reads[right];
  std::vector<bool> repeated;
  for (std::size_t i = terms.size(); i-- > 0;) {
    const Term& term = terms[i];
    if (term.kind == ExprStep::Kind::Variable) {
      repeated.resize(std::max(repeated.size(), term.first + 1));
      repeated[term.first] = reads[i] > 1;
    } else if (term.is_operation()) {
      const bool has_two_operands = term.kind != ExprStep::Kind::Negate && term.kind != ExprStep::Kind::Floor;
      reads[term.first] += std::min(reads[i], 2);
      if (has_two_operands) reads[term.second] += std::min(reads[i], 2);
    }
  }
  return repeated;
}

bool Condition::repeats_a_variable() const {
  const std::vector<bool> repeated = repeated_variables();
  return std::find(repeated.begin(), repeated.end(), true) != repeated.end();
}

std::vector<Condition> Condition::with_left_in(std::optional<Range> range) const {
  if (!range) return {*this};
  std::vector<Condition> all{
      *this, {terms, left, size(), Comparison::GreaterOrEqual}, {terms, left, size(), Comparison::LessOrEqual}};
  all[1].terms.push_back({.number = range->low});
  all[2].terms.push_back({.number = range->high});
  return all;
}

RuleResult evaluate(const Condition& condition, std::span<const double> variables) {
  const std::vector<double> results = results_of(condition.terms, variables);
  const double left = results[condition.left];
  const double right = results[condition.right];
  if (std::isnan(left) || std::isnan(right)) return {.fault = ArithmeticFault()};
  return {left, right, compare(left, condition.comparison, right), std::nullopt};
}

double slack_of(const RuleResult& result, Comparison comparison) {
  const double difference = result.left - result.right;
  if (comparison == Comparison::Less || comparison == Comparison::LessOrEqual) return -difference;
  if (comparison == Comparison::Greater || comparison == Comparison::GreaterOrEqual) return difference;
  return comparison == Comparison::Equal ? -std::abs(difference) : std::abs(difference);
}

std::size_t TermGraph::Hash::operator()(const Term& term) const {
  constexpr std::size_t kMixer = 0x9E3779B1U;
  const std::size_t operands = (static_cast<std::size_t>(term.kind) * kMixer + term.first) * kMixer + term.second;
  return operands * kMixer + std::hash<double>()(term.number);
}

std::size_t TermGraph::add_number(double number) { return add({.number = number + 0.0, .is_whole = is_whole(number)}); }

std::size_t TermGraph::add_variable(std::size_t variable) {
  return add({.kind = ExprStep::Kind::Variable, .first = variable});
}

std::size_t TermGraph::add_floor(std::size_t term) { return add_operation(ExprStep::Kind::Floor, term, term); }

std::size_t TermGraph::add_expr(const Expr& expr, std::span<const std::size_t> inputs) {
  std::vector<std::size_t> stack;
  for (const ExprStep& step : expr.steps) {
    if (step.kind == ExprStep::Kind::Number) {
      stack.push_back(add_number(step.number));
    } else if (step.kind == ExprStep::Kind::Variable) {
      stack.push_back(inputs[step.variable]);
    } else if (step.kind == ExprStep::Kind::Negate || step.kind == ExprStep::Kind::Floor) {
      stack.back() = add_operation(step.kind, stack.back(), stack.back());
    }
    // `min` and `max` take their arguments two at a time.
    for (std::size_t taken = 1; taken < step.operands; ++taken) {
      const std::size_t second = stack.back();
      stack.pop_back();
      stack.back() = add_operation(step.kind, stack.back(), second);
    }
  }
  return stack.back();
}

std::size_t TermGraph::add_operation(ExprStep::Kind kind, std::size_t first, std::size_t second) {
  const Term a = terms_[first];
  const Term b = terms_[second];
  if (a.kind == ExprStep::Kind::Number && b.kind == ExprStep::Kind::Number) {
    if (const double result = result_of_operation(kind, a.number, b.number); !std::isnan(result))
      return add_number(result);
  }
  const bool takes_wholes = a.is_whole && b.is_whole;
  if (kind == ExprStep::Kind::Floor && takes_wholes) return first;
  Term term{kind, first, second, 0, kind == ExprStep::Kind::Floor || (takes_wholes && kind != ExprStep::Kind::Divide)};
  if (term.is_commutative() && second < first) std::swap(term.first, term.second);
  return add(term);
}

std::size_t TermGraph::add(const Term& term) {
  const auto [entry, is_new] = indices_.try_emplace(term, terms_.size());
  if (is_new) terms_.push_back(term);
  return entry->second;
}

std::vector<std::size_t> TermGraph::read_by(std::size_t left, std::size_t right) const {
  std::vector<std::size_t> read;
  tsl::robin_set<std::size_t> seen;
  const auto reach = [&](std::size_t index) {
    if (seen.insert(index).second) read.push_back(index);
  };
  reach(left);
  reach(right);
  for (std::size_t next = 0; next < read.size();) {
    const Term& term = terms_[read[next++]];
    if (!term.is_operation()) continue;
    reach(term.first);
    reach(term.second);
  }
  std::ranges::sort(read);
  return read;
}

Condition TermGraph::condition(std::size_t left, Comparison comparison, std::size_t right) const {
  const std::vector<std::size_t> read = read_by(left, right);
  const auto own = [&](std::size_t index) {
    return static_cast<std::size_t>(std::ranges::lower_bound(read, index) - read.begin());
  };
  Condition condition{{}, own(left), own(right), comparison};
  condition.terms.reserve(read.size());
  for (const std::size_t index : read) {
    Term& term = condition.terms.emplace_back(terms_[index]);
    if (!term.is_operation()) continue;
    term.first = own(term.first);
    term.second = own(term.second);
  }
  return condition;
}

}  // namespace opengdd
