#include "core/balance/solver/gradient.hpp"

#include <utility>

namespace opengdd {
namespace {

/// How fast an operation grows with its first operand, and with its second.
std::pair<double, double> slopes_of(ExprStep::Kind kind, double a, double b, FloorSlope floor_slope) {
  switch (kind) {
    case ExprStep::Kind::Negate: return {-1, 0};
    case ExprStep::Kind::Floor: return {floor_slope == FloorSlope::Climbing ? 1 : 0, 0};
    case ExprStep::Kind::Add: return {1, 1};
    case ExprStep::Kind::Subtract: return {1, -1};
    case ExprStep::Kind::Multiply: return {b, a};
    case ExprStep::Kind::Divide: return {1 / b, -a / b / b};
    default: break;
  }
  const bool takes_first = kind == ExprStep::Kind::Min ? a <= b : a >= b;
  return {takes_first ? 1 : 0, takes_first ? 0 : 1};
}

}  // namespace

std::vector<double> gradient_of(const Condition& condition, std::span<const double> numbers, FloorSlope floor_slope) {
  const std::vector<double> results = results_of(condition.terms, numbers);
  std::vector<double> gradient(numbers.size());
  std::vector<double> weights(condition.size());
  weights[condition.left] += 1;
  weights[condition.right] -= 1;
  for (std::size_t i = condition.size(); i-- > 0;) {
    const Term& term = condition.terms[i];
    if (term.kind == ExprStep::Kind::Variable) gradient[term.first] += weights[i];
    if (!term.is_operation()) continue;
    const auto [first, second] = slopes_of(term.kind, results[term.first], results[term.second], floor_slope);
    weights[term.first] += weights[i] * first;
    weights[term.second] += weights[i] * second;
  }
  return gradient;
}

}  // namespace opengdd
