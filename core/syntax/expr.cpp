#include "core/syntax/expr.hpp"

#include <algorithm>

namespace opengdd {

Expr Expr::of_variable(std::size_t variable) {
  return {{{.kind = ExprStep::Kind::Variable, .variable = static_cast<std::uint32_t>(variable)}}, {}};
}

std::optional<std::size_t> Expr::lone_variable() const {
  if (steps.size() != 1 || steps.front().kind != ExprStep::Kind::Variable) return std::nullopt;
  return steps.front().variable;
}

Expr Expr::substituted(std::span<const Expr> replacements) const {
  Expr result{{}, span};
  for (const ExprStep& step : steps) {
    const bool is_replaced = step.kind == ExprStep::Kind::Variable;
    for (const ExprStep& part : is_replaced ? std::span(replacements[step.variable].steps) : std::span(&step, 1)) {
      result.steps.emplace_back(part).span = step.span;
    }
  }
  return result;
}

std::vector<std::size_t> Relation::uses() const {
  std::vector<std::size_t> counts;
  for (const Expr* side : {&left, &right}) {
    for (const ExprStep& step : side->steps) {
      if (step.kind != ExprStep::Kind::Variable) continue;
      counts.resize(std::max<std::size_t>(counts.size(), step.variable + 1U));
      ++counts[step.variable];
    }
  }
  return counts;
}

bool Relation::repeats_a_variable() const {
  return std::ranges::any_of(uses(), [](std::size_t count) { return count > 1; });
}

Relation Relation::substituted(std::span<const Expr> replacements) const {
  return {left.substituted(replacements), right.substituted(replacements), comparison};
}

}  // namespace opengdd
