#include "core/balance/proof.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/balance/number_line.hpp"
#include "core/balance/sweep.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {
namespace {

/// The number nearest to the quantity's present one that lies in `range`.
double present_number(const Quantity& quantity, Range range) {
  const double number = std::clamp(quantity.number_in(Environment::Defaults).value_or(1), range.low, range.high);
  return quantity.must_be_whole && range.low < range.high ? std::floor(number) : number;
}

/// The short decimal nearest to `point[index]`'s present number at which the rule fails, the rest of `point` kept.
std::optional<double> nearest_failure(Enclosure& rule, const Quantity& quantity, const Point& point, std::size_t index,
                                      Range domain, std::size_t& budget) {
  std::vector<Range> failing;
  for (const Range& range : sweep(rule, point, index, domain, budget).failing) {
    if (const auto part = quantity.must_be_whole ? whole_part_of(range) : range) failing.push_back(*part);
  }
  const auto nearest = nearest_short_decimal(failing, present_number(quantity, domain));
  return nearest && quantity.must_be_whole ? std::round(*nearest) : nearest;
}

/// Branch and bound: splits the box until the rule is proved over every part, or a point is found at which it fails.
class ProofSearch {
 public:
  ProofSearch(const RuleModel& model, Enclosure& enclosure, std::size_t budget)
      : model_(model), rule_(model.rule()), enclosure_(enclosure), full_budget_(budget) {}

  Proof run(const Box& box) {
    // A division by zero or a `!=` can fail at one point alone, which trying corners and midpoints would miss.
    const bool may_fail_at_single_points = enclosure_.may_fault() || rule_.comparison == Comparison::NotEqual;
    const std::vector<bool> is_repeated = rule_.repeated_variables();
    for (std::size_t i = 0; i < box.size(); ++i) {
      point_.push_back(present_number(model_.quantities[i], box[i]));
      if (box[i].low < box[i].high) (is_repeated[i] ? repeated_ : single_).push_back(i);
    }
    const Point present = point_;
    if (fails_at_worst_corner(box, {&single_, &repeated_, &single_})) return {Outlook::Breakable, point_};
    if (may_fail_at_single_points && (fails_in_line_with(present, box) || fails_in_line_with(Point(point_), box))) {
      return {Outlook::Breakable, point_};
    }
    budget_ = full_budget_;
    return subdivide(box);
  }

  std::size_t evaluations() const { return evaluations_; }

 private:
  using Indices = std::vector<std::size_t>;

  RuleResult evaluate_point() {
    budget_ -= std::min<std::size_t>(budget_, 1);
    ++evaluations_;
    return evaluate(rule_, point_);
  }

  /// Moves one number after another to whichever end of its range leaves the rule less slack.
  bool fails_at_worst_corner(const Box& box, std::initializer_list<const Indices*> rounds) {
    if (!evaluate_point().holds) return true;
    for (const Indices* round : rounds) {
      for (const std::size_t i : *round) {
        point_[i] = box[i].low;
        const RuleResult at_low = evaluate_point();
        if (!at_low.holds) return true;
        point_[i] = box[i].high;
        const RuleResult at_high = evaluate_point();
        if (!at_high.holds) return true;
        if (slack_of(at_low, rule_.comparison) < slack_of(at_high, rule_.comparison)) point_[i] = box[i].low;
      }
    }
    return false;
  }

  /// Sweeps each number in turn through its range, from `origin`.
  bool fails_in_line_with(const Point& origin, const Box& box) {
    budget_ = full_budget_;
    for (std::size_t i = 0; i < box.size(); ++i) {
      const std::size_t before = budget_;
      const auto failure = nearest_failure(enclosure_, model_.quantities[i], origin, i, box[i], budget_);
      evaluations_ += before - budget_;
      if (!failure) continue;
      point_ = origin;
      point_[i] = *failure;
      if (!evaluate_point().holds) return true;
    }
    return false;
  }

  /// Bounds are already tight for a name that is used once, so it is the repeated names that need cutting.
  std::optional<std::size_t> index_to_cut(const Box& box, std::size_t depth) const {
    for (const Indices* group : {&repeated_, &single_}) {
      for (std::size_t turn = 0; turn < group->size(); ++turn) {
        const std::size_t i = (*group)[(depth + turn) % group->size()];
        if (box[i].low < box[i].high) return i;
      }
    }
    return std::nullopt;
  }

  double cut_of(const Box& box, std::size_t i) const {
    return model_.quantities[i].must_be_whole && box[i].low < box[i].high ? std::floor(cut_in(box[i])) : cut_in(box[i]);
  }

  Proof subdivide(const Box& whole) {
    std::deque<std::pair<Box, std::size_t>> queue{{whole, 0}};
    for (; !queue.empty() && budget_ > 0; queue.pop_front()) {
      auto& [box, depth] = queue.front();
      --budget_;
      ++evaluations_;
      if (enclosure_.over(box) == Truth::Holds) continue;
      for (std::size_t i = 0; i < box.size(); ++i) point_[i] = cut_of(box, i);
      if (fails_at_worst_corner(box, {&single_})) return {Outlook::Breakable, point_};

      const auto i = index_to_cut(box, depth);
      if (!i) continue;
      const double cut = cut_of(box, *i);
      queue.emplace_back(box, depth + 1).first[*i].high = cut;
      box[*i].low = model_.quantities[*i].must_be_whole ? std::ceil(next_above(cut)) : next_above(cut);
      queue.emplace_back(std::move(box), depth + 1);
    }
    return {queue.empty() ? Outlook::AlwaysHolds : Outlook::Undecided, {}};
  }

  const RuleModel& model_;
  const Condition& rule_;
  Enclosure& enclosure_;
  /// Each way of searching gets the full budget.
  std::size_t full_budget_;
  std::size_t budget_ = 0;
  std::size_t evaluations_ = 0;
  /// The numbers that can move, by how often the rule names them.
  Indices single_;
  Indices repeated_;
  Point point_;
};

/// Resets each number to its present value if the rule still fails then. The rest become ends of their ranges or short
/// decimals.
void simplify_witness(const RuleModel& model, const Box& box, Point& witness) {
  const auto try_number = [&](std::size_t i, double number) {
    const double before = std::exchange(witness[i], number);
    if (!evaluate(model.rule(), witness).holds) return true;
    witness[i] = before;
    return false;
  };
  std::vector<std::size_t> awkward;
  for (std::size_t i = 0; i < box.size(); ++i) {
    const Quantity& quantity = model.quantities[i];
    const double present = present_number(quantity, box[i]);
    if (witness[i] == present || try_number(i, present)) continue;
    if (!quantity.range || (witness[i] != box[i].low && witness[i] != box[i].high)) awkward.push_back(i);
  }
  if (awkward.empty()) return;
  Enclosure enclosure(model.rule());
  std::size_t budget = budget_for(model.rule());
  for (const std::size_t i : awkward) {
    if (const auto number = nearest_failure(enclosure, model.quantities[i], witness, i, box[i], budget)) {
      try_number(i, *number);
    }
  }
}

}  // namespace

Box box_of(const RuleModel& model) {
  Box box;
  box.reserve(model.quantities.size());
  for (const Quantity& quantity : model.quantities) box.push_back(quantity.freedom());
  return box;
}

Proof prove_over(const RuleModel& model, const Box& box, std::size_t budget) {
  Enclosure enclosure(model.rule());
  if (enclosure.over(box) == Truth::Holds) return {Outlook::AlwaysHolds, {}};
  ProofSearch search(model, enclosure, budget);
  Proof proof = search.run(box);
  proof.steps = search.evaluations() * model.rule().size();
  return proof;
}

Proof prove(const RuleModel& model) {
  const Box whole = box_of(model);
  const std::size_t budget = budget_for(model.rule());
  Proof proof = prove_over(model, whole, budget);
  if (proof.outlook == Outlook::AlwaysHolds) return proof;

  Box ranges_alone = whole;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const double present = present_number(model.quantities[i], whole[i]);
    if (model.quantities[i].is_unbounded()) ranges_alone[i] = {present, present};
  }
  if (ranges_alone != whole) {
    Proof nearer = prove_over(model, ranges_alone, budget);
    nearer.steps = proof.steps += nearer.steps;
    if (nearer.outlook == Outlook::Breakable) proof = std::move(nearer);
  }
  if (proof.outlook == Outlook::Breakable) simplify_witness(model, whole, proof.witness);
  return proof;
}

}  // namespace opengdd
