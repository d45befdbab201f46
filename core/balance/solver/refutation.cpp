#include "core/balance/solver/refutation.hpp"

#include <map>
#include "core/balance/number_line.hpp"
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

  /// Whether the comparisons form a cycle with a strict one in it, as `a < b` and `b <= a` do. Splitting boxes cannot
  /// refute that, since every box on the line a = b stays undecided.
  ///
  /// It finds longest paths, where a strict comparison has length 1. They keep growing only on a cycle with one in it.
  bool has_strict_cycle() const {
    constexpr std::size_t kMostRounds = 32;
    if (larger_.empty()) return false;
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

class Pruner {
 public:
  Pruner(const System& system, Wholeness wholeness, Work& work)
      : system_(system),
        wholeness_(wholeness),
        work_(work),
        holds_(system.constraints.size()),
        failure_counts_(system.constraints.size(), 1) {
    for (const Constraint& constraint : system.constraints) {
      enclosures_.emplace_back(constraint.condition);
      work.spend(constraint.condition.size());
    }
  }

  /// False when nothing is left.
  bool prune(Box& box) {
    constexpr std::size_t kMostRounds = 200;
    Worklist worklist(system_.constraints.size());
    for (std::size_t turns = kMostRounds * system_.constraints.size(); turns > 0 && !worklist.is_empty(); --turns) {
      const auto shrunk = apply(worklist.take(), box);
      if (!shrunk) return false;
      if (work_.is_spent()) continue;
      for (const std::size_t unknown : *shrunk) worklist.add(system_.unknowns[unknown].constraints);
    }
    return true;
  }

  /// After `prune`: the widest unknown of the constraints that are undecided, favouring those that have failed most.
  std::optional<std::size_t> unknown_to_cut(const Box& box) const {
    std::optional<std::size_t> best;
    double best_score = -1;
    for (std::size_t i = 0; i < box.size(); ++i) {
      double blame = 0;
      for (const std::size_t constraint : system_.unknowns[i].constraints)
        blame += holds_[constraint] ? 0 : failure_counts_[constraint];
      const double score = std::sqrt(blame) * relative_width(box[i]);
      if (blame == 0 || box[i].low == box[i].high || score <= best_score) continue;
      best = i;
      best_score = score;
    }
    return best;
  }

 private:
  static double relative_width(Range range) {
    return (range.high / 2 - range.low / 2) /
           std::max({std::abs(range.low), std::abs(range.high), std::numeric_limits<double>::min()});
  }

  /// The unknowns that shrank enough to be worth another look, or nothing when the constraint cannot hold.
  std::optional<std::vector<std::size_t>> apply(std::size_t index, Box& box) {
    constexpr double kLeastShrinking = 0.998;
    const Constraint& constraint = system_.constraints[index];
    work_.spend(4 * constraint.condition.size());
    Box own = picked_for(constraint, box);
    const Truth truth = enclosures_[index].narrow(own);
    holds_[index] = truth == Truth::Holds;
    std::vector<std::size_t> shrunk;
    bool is_empty = truth == Truth::Fails;
    for (std::size_t i = 0; i < own.size() && !is_empty; ++i) {
      const std::size_t unknown = constraint.unknowns[i];
      const auto kept = is_kept_whole(system_.unknowns[unknown], wholeness_) ? whole_part_of(own[i]) : own[i];
      is_empty = !kept;
      const Range old = std::exchange(box[unknown], kept.value_or(box[unknown]));
      const Range fresh = box[unknown];
      const bool gains_bound = (old.low < -kVast && fresh.low >= -kVast) || (old.high > kVast && fresh.high <= kVast);
      if (gains_bound || fresh.high / 2 - fresh.low / 2 < kLeastShrinking * (old.high / 2 - old.low / 2))
        shrunk.push_back(unknown);
    }
    if (!is_empty) return shrunk;
    ++failure_counts_[index];
    return std::nullopt;
  }

  const System& system_;
  Wholeness wholeness_;
  Work& work_;
  std::vector<Enclosure> enclosures_;
  std::vector<bool> holds_;
  std::vector<double> failure_counts_;
};

bool satisfies_all(const System& system, const Point& point) {
  return std::ranges::all_of(system.constraints, [&](const Constraint& each) {
    return evaluate(each.condition, picked_for(each, point)).holds;
  });
}

}  // namespace

bool is_kept_whole(const Unknown& unknown, Wholeness wholeness) {
  if (wholeness == Wholeness::IntegerFields) return unknown.quantity.must_be_whole;
  return wholeness == Wholeness::Counts ? unknown.is_count : unknown.may_be_count;
}

std::optional<Box> narrowed_box(const System& system, Wholeness wholeness, Work& work) {
  Box box = system.box();
  return !SideOrder(system).has_strict_cycle() && Pruner(system, wholeness, work).prune(box) ? std::optional(box)
                                                                                             : std::nullopt;
}

Verdict branch_and_prune(const System& system, Wholeness wholeness, std::size_t most_cuts, Work& work) {
  if (SideOrder(system).has_strict_cycle()) return {true, {}};
  Pruner pruner(system, wholeness, work);
  const Point start = system.start();
  // Breadth first, since depth first would keep splitting one box on a boundary.
  std::deque<Box> boxes{system.box()};
  for (std::size_t cuts = 0; !boxes.empty(); boxes.pop_front()) {
    Box& box = boxes.front();
    if (!pruner.prune(box)) continue;
    Point point;
    for (std::size_t i = 0; i < box.size(); ++i) {
      const double inner =
          box[i].high - box[i].low > kVast ? std::clamp(start[i], box[i].low, box[i].high) : cut_in(box[i]);
      point.push_back(is_kept_whole(system.unknowns[i], wholeness) ? std::floor(inner) : inner);
    }
    if (satisfies_all(system, point)) return {false, point};
    const auto unknown = pruner.unknown_to_cut(box);
    // A box of one point has just been tried.
    if (std::ranges::all_of(box, [](const Range& range) { return range.low == range.high; })) continue;
    if (!unknown || cuts++ == most_cuts || work.is_spent()) return {};
    const double cut = cut_in(box[*unknown]);
    boxes.emplace_back(box)[*unknown].high = cut;
    boxes.emplace_back(box)[*unknown].low = next_above(cut);
  }
  return {true, {}};
}

}  // namespace opengdd
