#include "core/balance/solver/projection.hpp"

#include <utility>
#include "core/balance/number_line.hpp"
#include "core/text/numbers.hpp"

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

/// How fast the left side less the right grows with each variable. The condition can be computed over `numbers`.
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

bool is_nearly_met(const RuleResult& result, Comparison comparison) {
  constexpr double kTolerance = 1e-12;
  return result.holds ||
         (comparison == Comparison::Equal && !result.fault &&
          std::abs(result.left - result.right) <= kTolerance * (std::abs(result.left) + std::abs(result.right)));
}

}  // namespace

Projection::Projection(const System& system, Box box, Wholeness wholeness, Work& work)
    : system_(system),
      box_(std::move(box)),
      wholeness_(wholeness),
      work_(work),
      start_(system.start()),
      failure_counts_(system.constraints.size()) {
  for (std::size_t i = 0; i < start_.size(); ++i) {
    const double width = system.unknowns[i].domain.high - system.unknowns[i].domain.low;
    const double size = std::abs(std::clamp(start_[i], box_[i].low, box_[i].high));
    scales_.push_back(width > 0 && width < kVast ? width : std::clamp(size, size == 0 ? 1 : 1 / kVast, kVast));
  }
}

bool Projection::run(Point& point, const std::vector<bool>& free, double margin, std::size_t most_steps) {
  // After this many failures of one constraint the search is stuck, and restarts its unknowns at random.
  constexpr std::size_t kPatience = 40;
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (!free[i] && !box_[i].contains(point[i])) return false;
    if (free[i]) place(i, point[i], point);
  }
  Worklist worklist(system_.constraints.size());
  std::vector<std::size_t> returns(system_.constraints.size());
  for (std::size_t steps = 0; !worklist.is_empty();) {
    const std::size_t index = worklist.take();
    const Constraint& constraint = system_.constraints[index];
    work_.spend(constraint.condition.size());
    const RuleResult result = evaluate(constraint.condition, picked_for(constraint, point));
    if (is_nearly_met(result, constraint.condition.comparison)) continue;
    const bool can_move = std::ranges::any_of(constraint.unknowns, [&](std::size_t i) { return free[i]; });
    if (++steps > most_steps || work_.is_spent() || !can_move) return false;
    ++failure_counts_[index];
    const std::size_t patience =
        constraint.condition.comparison == Comparison::Equal ? kPatience * kPatience : kPatience;
    const bool is_lost =
        ++returns[index] % patience == 0 || result.fault || constraint.condition.comparison == Comparison::NotEqual;
    if (is_lost || !(step_towards(constraint, result, point, free, margin, FloorSlope::Climbing) ||
                     step_towards(constraint, result, point, free, margin, FloorSlope::Flat))) {
      restart_at_random(constraint, point, free);
    }
    for (const std::size_t unknown : constraint.unknowns) {
      if (free[unknown]) worklist.add(system_.unknowns[unknown].constraints);
    }
  }
  return true;
}

/// False when no free unknown helps.
bool Projection::step_towards(const Constraint& constraint, const RuleResult& result, Point& point,
                              const std::vector<bool>& free, double margin, FloorSlope floor_slope) {
  work_.spend(8 * constraint.condition.size());
  const Comparison comparison = constraint.condition.comparison;
  const double size = (std::abs(result.left) + std::abs(result.right)) / 2;
  const double overshoot = comparison == Comparison::Equal ? 0 : margin * (size > 0 ? size : 1);
  const double wanted = result.right - result.left + (compare(1, comparison, 0) ? overshoot : -overshoot);
  std::vector<double> slopes = gradient_of(constraint.condition, picked_for(constraint, point), floor_slope);
  double steepness = 0;
  for (std::size_t own = 0; own < slopes.size(); ++own) {
    const std::size_t i = constraint.unknowns[own];
    const bool is_blocked = point[i] == (slopes[own] * wanted > 0 ? box_[i].high : box_[i].low);
    slopes[own] = free[i] && !is_blocked ? slopes[own] * scales_[i] : 0;
    steepness += slopes[own] * slopes[own];
  }
  if (!std::isfinite(wanted / steepness)) return false;
  for (std::size_t own = 0; own < slopes.size(); ++own) {
    const std::size_t i = constraint.unknowns[own];
    // The slope is true only nearby, so no step more than doubles a number or crosses half its range.
    const double longest = std::max(scales_[i] / 2, system_.unknowns[i].quantity.range ? 0 : std::abs(point[i]));
    if (slopes[own] != 0)
      place(i, point[i] + std::clamp(wanted / steepness * slopes[own] * scales_[i], -longest, longest), point);
  }
  return true;
}

void Projection::restart_at_random(const Constraint& constraint, Point& point, const std::vector<bool>& free) {
  for (const std::size_t i : constraint.unknowns) {
    if (!free[i]) continue;
    const double middle = std::clamp(start_[i], box_[i].low, box_[i].high);
    const Range reach{std::max(box_[i].low, middle - 2 * scales_[i]), std::min(box_[i].high, middle + 2 * scales_[i])};
    place(i, reach.low + chance() * (reach.high - reach.low), point);
  }
}

/// A whole number is rounded up or down at random, so that steps shorter than 1 still make progress.
void Projection::place(std::size_t unknown, double number, Point& point) {
  if (is_kept_whole(system_.unknowns[unknown], wholeness_) && !is_whole(number)) number = std::floor(number + chance());
  point[unknown] = std::clamp(number, box_[unknown].low, box_[unknown].high) + 0.0;
}

double Projection::chance() {
  return static_cast<double>(random_()) / (static_cast<double>(std::minstd_rand::max()) + 1);
}

}  // namespace opengdd
