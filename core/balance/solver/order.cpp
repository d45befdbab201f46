#include "core/balance/solver/order.hpp"

#include <algorithm>
#include <map>

#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// From each side to those that are at least as large, and whether they are strictly larger.
class SideOrder {
 public:
  explicit SideOrder(const System& system) {
    for (const Constraint& constraint : system.constraints) {
      const Comparison comparison = constraint.condition.comparison;
      const std::size_t left = node_of(constraint.condition, constraint.condition.left, constraint.sides.first);
      const std::size_t right = node_of(constraint.condition, constraint.condition.right, constraint.sides.second);
      if (!compare(1, comparison, 0)) larger_[left].emplace_back(right, comparison == Comparison::Less);
      if (!compare(0, comparison, 1)) larger_[right].emplace_back(left, comparison == Comparison::Greater);
    }
    std::optional<std::size_t> previous;
    for (const auto& [number, node] : constants_) {
      if (previous) larger_[*previous].emplace_back(node, true);
      previous = node;
    }
  }

  /// Longest paths, where a strict comparison has length 1. They keep growing only on a cycle with one in it.
  bool has_strict_cycle() const {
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
    // As in Bellman and Ford's method, a cycle among the latest lifts is one with a strict step.
    auto node = static_cast<std::size_t>(std::ranges::max_element(heights) - heights.begin());
    for (std::size_t steps = 0; node != kNotFound && steps <= heights.size(); ++steps) node = lifted_by[node];
    return node != kNotFound;
  }

 private:
  /// `side` indexes the condition's terms, and `identity` is the same wherever that side occurs.
  std::size_t node_of(const Condition& condition, std::size_t side, std::size_t identity) {
    const Term& term = condition.terms[side];
    const std::size_t node = term.kind == ExprStep::Kind::Number
                                 ? constants_.try_emplace(term.number, larger_.size()).first->second
                                 : nodes_.try_emplace(identity, larger_.size()).first->second;
    if (node == larger_.size()) larger_.emplace_back();
    return node;
  }

  std::map<std::size_t, std::size_t> nodes_;
  std::map<double, std::size_t> constants_;
  std::vector<std::vector<std::pair<std::size_t, bool>>> larger_;
};

}  // namespace

bool has_strict_cycle(const System& system) {
  return !system.constraints.empty() && SideOrder(system).has_strict_cycle();
}

}  // namespace opengdd
