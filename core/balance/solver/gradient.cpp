#include "core/balance/solver/gradient.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace opengdd {
namespace {

struct Computed {
  double number = 0;
  /// The steps that it takes, each with how fast it grows with that one.
  std::vector<std::pair<std::size_t, double>> slopes;
};

Computed compute_step(const ExprStep& step, std::span<const std::size_t> taken, const std::vector<Computed>& earlier,
                      FloorSlope floor_slope) {
  const auto number_of_step = [&](std::size_t index) { return earlier[index].number; };
  const double a = number_of_step(taken.front());
  const double b = number_of_step(taken.back());
  switch (step.kind) {
    case ExprStep::Kind::Negate: return {-a, {{taken[0], -1}}};
    case ExprStep::Kind::Floor: return {std::floor(a), {{taken[0], floor_slope == FloorSlope::Climbing ? 1 : 0}}};
    case ExprStep::Kind::Add: return {a + b, {{taken[0], 1}, {taken[1], 1}}};
    case ExprStep::Kind::Subtract: return {a - b, {{taken[0], 1}, {taken[1], -1}}};
    case ExprStep::Kind::Multiply: return {a * b, {{taken[0], b}, {taken[1], a}}};
    case ExprStep::Kind::Divide: return {a / b, {{taken[0], 1 / b}, {taken[1], -a / b / b}}};
    default: break;
  }
  const std::size_t chosen = step.kind == ExprStep::Kind::Min ? std::ranges::min(taken, {}, number_of_step)
                                                              : std::ranges::max(taken, {}, number_of_step);
  return {number_of_step(chosen), {{chosen, 1}}};
}

void add_gradient(const Expr& side, double sign, std::span<const double> numbers, FloorSlope floor_slope,
                  std::vector<double>& gradient) {
  std::vector<Computed> computed;
  std::vector<std::size_t> stack;
  for (const ExprStep& step : side.steps) {
    const double leaf = step.kind == ExprStep::Kind::Variable ? numbers[step.variable] : step.number;
    computed.push_back(step.operands == 0
                           ? Computed{leaf, {}}
                           : compute_step(step, std::span(stack).last(step.operands), computed, floor_slope));
    stack.resize(stack.size() - step.operands);
    stack.push_back(computed.size() - 1);
  }
  std::vector<double> weights(computed.size());
  weights.back() = sign;
  for (std::size_t i = computed.size(); i-- > 0;) {
    if (side.steps[i].kind == ExprStep::Kind::Variable) gradient[side.steps[i].variable] += weights[i];
    for (const auto& [operand, slope] : computed[i].slopes) weights[operand] += weights[i] * slope;
  }
}

}  // namespace

std::vector<double> gradient_of(const Relation& relation, std::span<const double> numbers, FloorSlope floor_slope) {
  std::vector<double> gradient(numbers.size());
  add_gradient(relation.left, 1, numbers, floor_slope, gradient);
  add_gradient(relation.right, -1, numbers, floor_slope, gradient);
  return gradient;
}

}  // namespace opengdd
