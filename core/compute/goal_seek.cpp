#include "core/compute/goal_seek.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/text/elementary.hpp"

namespace opengdd {
namespace {

/// Less than this is the noise of arithmetic.
constexpr double kNegligibleShare = 1e-12;

/// A stored result is read fresh, as a formula would.
std::optional<double> number_in_formulas(const Build& build, const std::string& name) {
  return build.evaluate(build.ask(name)).number();
}

class GoalSeeker {
 public:
  GoalSeeker(const Build& build, const FormulaLine& goal, const std::string& name)
      : build_(build), goal_(goal), name_(name) {
    const FormulaNode& root = goal.syntax.result();
    if (root.kind != FormulaNode::Kind::Compare || root.comparison != Comparison::Equal) return;
    const auto side = [&](std::size_t index) { return goal.syntax.words_of(root.children[index]); };
    gap_ = &build.ask(fmt::format("(({0}) - ({1})) / max(abs({1}), 1)", side(0), side(1)));
  }

  Result<double> seek() {
    constexpr double kFirstStep = 1e-4;
    constexpr double kLastStep = 1e12;
    constexpr double kGrowth = 1.1;
    own_ = number_in_formulas(build_, name_).value_or(0);
    if (holds_at(own_)) return own_;
    const auto quantity = quantity_of(build_.view(), name_);
    must_be_whole_ = (quantity && quantity->must_be_whole) ||
                     (is_whole(own_) && at(own_ + kFirstStep, goal_).lack && !at(own_, goal_).lack);
    const double scale = own_ == 0 ? 1 : std::abs(own_);
    std::array last{own_, own_};
    for (double step = kFirstStep; step < kLastStep && !is_spent(); step *= kGrowth) {
      const double distance = must_be_whole_ ? std::ceil(step * scale) : step * scale;
      const auto above = search(std::exchange(last[0], own_ + distance), own_ + distance);
      const auto below = search(std::exchange(last[1], own_ - distance), own_ - distance);
      if (above && (!below || *above - own_ <= own_ - *below)) return *above;
      if (below) return *below;
    }
    if (jump_) {
      return Failure{
          fmt::format("The two sides pass each other near `{}` = {}, but are never equal. Ask with `>=` or `<=`.",
                      name_, format_readable(*jump_))};
    }
    return Failure{fmt::format("No number that was tried for `{}`, from {} to {}, makes it true.", name_,
                               format_readable(last[1]), format_readable(last[0]))};
  }

 private:
  bool is_spent() const {
    constexpr std::size_t kMostStepsOfASearch = 500'000'000;
    return build_.steps() - first_step_ > kMostStepsOfASearch;
  }

  Evaluation at(double number, const FormulaLine& line) const {
    return build_.supposing({{name_, number}}).evaluate(line);
  }
  bool holds_at(double number) const { return at(number, goal_).truth() == true; }
  std::optional<double> gap_at(double number) const {
    return gap_ == nullptr ? std::nullopt : at(number, *gap_).number();
  }

  /// The goal is false at `near`. An equation is looked for where its sides pass each other.
  std::optional<double> search(double near, double far) {
    constexpr int kMostHalvings = 80;
    if (near == far) return std::nullopt;
    const auto first_gap = gap_at(near);
    const auto is_reached = [&](double number) {
      const auto gap = gap_at(number);
      return gap && first_gap ? *gap == 0 || (*gap < 0) != (*first_gap < 0) : holds_at(number);
    };
    if (!is_reached(far)) return std::nullopt;
    for (int halving = 0; halving < kMostHalvings; ++halving) {
      const double middle = must_be_whole_ ? std::floor(near / 2 + far / 2) : near / 2 + far / 2;
      if (middle == near || middle == far) break;
      (is_reached(middle) ? far : near) = middle;
    }
    if (const auto number = shortest_from(far)) return number;
    // No double makes the sides the same to their last bit.
    if (std::abs(gap_at(far).value_or(1)) < kNegligibleShare) return as_stored(far);
    if (!jump_) jump_ = far;
    return std::nullopt;
  }

  std::optional<double> shortest_from(double edge) const {
    constexpr int kFewestDigits = 4;
    constexpr int kMostDigits = 15;
    if (std::abs(edge) < kNegligibleShare * std::abs(own_) && holds_at(0)) return 0;
    const double magnitude = edge == 0 ? 0 : std::floor(logarithm(std::abs(edge), 10));
    for (int digits = kFewestDigits; digits <= kMostDigits && !must_be_whole_; ++digits) {
      const double places = digits - 1 - magnitude;
      const double nearest = round_to_digits(edge, places);
      for (const double number :
           {nearest, round_to_digits(nearest + std::copysign(power(10, -places), edge - own_), places)}) {
        if (holds_at(number)) return number;
      }
    }
    return holds_at(edge) ? std::optional(edge) : std::nullopt;
  }

  const Build& build_;
  const FormulaLine& goal_;
  const std::string& name_;
  /// For an equation: how far its left side is above its right.
  const FormulaLine* gap_ = nullptr;
  std::size_t first_step_ = build_.steps();
  double own_ = 0;
  bool must_be_whole_ = false;
  std::optional<double> jump_;
};

}  // namespace

Result<Sensitivities> sensitivity_of(const Build& build, const FormulaLine& line) {
  const auto base = build.evaluate(line).number();
  if (!base) return Failure{"Only a number has a sensitivity. Of a roll, ask for its `average` or a `chance`."};
  if (*base == 0) return Failure{"It is 0, so no change is a share of it."};
  Sensitivities found;
  for (const std::string& key : build.inputs_of(line).keys) {
    const Reading reading = build.read(key);
    if (!reading.number || reading.is_computed() || formula_for(build.view(), key) != nullptr) continue;
    const auto result_with = [&](double number) { return build.supposing({{key, number}}).evaluate(line).number(); };
    // Supposing a key also recomputes its stale followers, which is no effect of the key.
    const double start = result_with(*reading.number).value_or(*base);
    const auto moved = result_with(as_stored(*reading.number + std::abs(*reading.number) / 10));
    const double change = (moved.value_or(start) - start) / std::abs(start);
    if (!moved) found.untried.push_back(key);
    if (std::abs(change) > kNegligibleShare && std::isfinite(change)) found.keys.push_back({key, change});
  }
  std::ranges::stable_sort(found.keys, std::greater(), [](const Sensitivity& key) { return std::abs(key.change); });
  return found;
}

Result<double> seek_goal(const Build& build, const FormulaLine& goal, const std::string& name) {
  const Evaluation present = build.evaluate(goal);
  if (!present.truth() && !present.lack) return Failure{"A goal is a comparison, as in `gold_by(3) >= 1000`."};
  return GoalSeeker(build, goal, name).seek();
}

}  // namespace opengdd
