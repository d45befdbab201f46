#include "core/balance/solver/order.hpp"

#include <tuple>

#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {
namespace {

/// From each side to those that are at least as large, and whether they are strictly larger.
class SideOrder {
 public:
  explicit SideOrder(const System& system) {
    for (const Constraint& constraint : system.constraints) {
      const Comparison comparison = constraint.relation.comparison;
      const std::size_t left = node_of(constraint, constraint.relation.left);
      const std::size_t right = node_of(constraint, constraint.relation.right);
      if (!compare(1, comparison, 0)) larger_[left].emplace_back(right, comparison == Comparison::Less);
      if (!compare(0, comparison, 1)) larger_[right].emplace_back(left, comparison == Comparison::Greater);
    }
    std::optional<std::size_t> previous;
    for (const auto& [number, node] : constants_) {
      if (previous) larger_[*previous].emplace_back(node, true);
      previous = node;
    }
  }

  /// Each strict step lifts a side by one. Only a circle can go on lifting.
  bool has_strict_circle() const {
    constexpr std::size_t kMostRounds = 32;
    std::vector<std::size_t> heights(larger_.size());
    std::vector<std::size_t> lifted_by(larger_.size(), kNotFound);
    for (std::size_t round = 0; round < kMostRounds; ++round) {
      for (std::size_t node = 0; node < larger_.size(); ++node) {
        for (const auto& [other, is_strict] : larger_[node]) {
          const std::size_t height = heights[node] + (is_strict ? 1 : 0);
          if (height <= heights[other]) continue;
          heights[other] = height;
          lifted_by[other] = node;
        }
      }
    }
    // As in Bellman and Ford's method, a circle among the latest lifts is one with a strict step.
    auto node = static_cast<std::size_t>(std::ranges::max_element(heights) - heights.begin());
    for (std::size_t steps = 0; node != kNotFound && steps <= heights.size(); ++steps) node = lifted_by[node];
    return node != kNotFound;
  }

 private:
  using Steps = std::vector<std::tuple<ExprStep::Kind, std::size_t, double>>;

  std::size_t node_of(const Constraint& constraint, const Expr& side) {
    Steps steps;
    bool is_constant = true;
    for (const ExprStep& step : side.steps) {
      const bool is_variable = step.kind == ExprStep::Kind::Variable;
      steps.emplace_back(step.kind, is_variable ? constraint.unknowns[step.variable] : step.operands, step.number);
      is_constant = is_constant && !is_variable;
    }
    const SideResult constant = is_constant ? evaluate(side, {}) : SideResult();
    const std::size_t node = is_constant && !constant.fault
                                 ? constants_.try_emplace(constant.number, larger_.size()).first->second
                                 : nodes_.try_emplace(std::move(steps), larger_.size()).first->second;
    if (node == larger_.size()) larger_.emplace_back();
    return node;
  }

  std::map<Steps, std::size_t> nodes_;
  std::map<double, std::size_t> constants_;
  std::vector<std::vector<std::pair<std::size_t, bool>>> larger_;
};

}  // namespace

bool has_strict_circle(const System& system) {
  return !system.constraints.empty() && SideOrder(system).has_strict_circle();
}

}  // namespace opengdd
