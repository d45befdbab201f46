#include "core/balance/solver/fitting.hpp"

#include "core/balance/number_line.hpp"
#include "core/balance/sweep.hpp"
#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::vector<Range> common_part(const std::vector<Range>& first, const std::vector<Range>& second) {
  std::vector<Range> common;
  for (const Range& range : first) {
    for (auto other = std::ranges::lower_bound(second, range.low, {}, &Range::high);
         other != second.end() && other->low <= range.high; ++other) {
      common.push_back({std::max(range.low, other->low), std::min(range.high, other->high)});
    }
  }
  return common;
}

}  // namespace

Fitting::Fitting(const System& system, Wholeness wholeness, Work& work)
    : system_(system), wholeness_(wholeness), work_(work), start_(system.start()) {
  for (const Constraint& constraint : system.constraints) enclosures_.emplace_back(constraint.condition);
}

std::vector<std::size_t> Fitting::false_constraints(const Point& point) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < system_.constraints.size(); ++i) {
    const Constraint& constraint = system_.constraints[i];
    work_.spend(constraint.condition.size());
    if (!evaluate(constraint.condition, picked_for(constraint, point)).holds) found.push_back(i);
  }
  return found;
}

std::optional<double> Fitting::nearest_fit(const Point& point, std::size_t unknown, double target) {
  const Unknown& moving = system_.unknowns[unknown];
  std::vector<Range> fitting{moving.domain};
  for (const std::size_t index : moving.constraints) {
    const Constraint& constraint = system_.constraints[index];
    std::size_t budget = budget_for(constraint.condition);
    const Sweep found =
        sweep(enclosures_[index], picked_for(constraint, point), *index_among(unknown, constraint.unknowns),
              {fitting.front().low, fitting.back().high}, budget);
    work_.spend((budget_for(constraint.condition) - budget) * constraint.condition.size());
    fitting = common_part(fitting, found.holding);
    if (fitting.empty()) return std::nullopt;
  }
  std::vector<Range> whole;
  for (const Range& range : fitting) {
    if (const auto part = moving.may_be_count ? whole_part_of(range) : std::nullopt) whole.push_back(*part);
  }
  if (!whole.empty() || is_kept_whole(moving, wholeness_)) return nearest_in(whole, std::round(target));
  return nearest_short_decimal(fitting, target);
}

std::optional<Point> Fitting::rounded_solution(const Point& point, const std::vector<bool>& free) {
  for (const int digits : {3, 4, 6, 9, 17}) {
    Point rounded = point;
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (point[i] == start_[i] || is_whole(point[i])) continue;
      const Range domain = system_.unknowns[i].domain;
      rounded[i] = std::clamp(parse_number(fmt::format("{:.{}g}", point[i], digits)), domain.low, domain.high);
    }
    if (mend_each(rounded, free)) return rounded;
  }
  return std::nullopt;
}

bool Fitting::mend_each(Point& point, const std::vector<bool>& free) {
  for (const std::size_t index : false_constraints(point)) {
    const Constraint& constraint = system_.constraints[index];
    const auto mends = [&](std::size_t unknown) {
      const auto fit = free[unknown] && !work_.is_spent() ? nearest_fit(point, unknown, point[unknown]) : std::nullopt;
      if (fit) point[unknown] = *fit;
      return fit.has_value();
    };
    if (!evaluate(constraint.condition, picked_for(constraint, point)).holds &&
        std::ranges::none_of(constraint.unknowns, mends))
      return false;
  }
  return true;
}

void Fitting::minimize_changes(Point& point) {
  constexpr int kMostRounds = 3;
  constexpr std::size_t kShortEnough = 6;
  bool has_moved = true;
  for (int round = 0; round < kMostRounds && std::exchange(has_moved, false); ++round) {
    for (std::size_t i = 0; i < point.size(); ++i) {
      const auto fit = point[i] == start_[i] ? std::nullopt : nearest_fit(point, i, start_[i]);
      if (!fit || *fit == point[i]) continue;
      const bool becomes_whole = system_.unknowns[i].may_be_count && is_whole(*fit) && !is_whole(point[i]);
      const bool is_nearer = std::abs(*fit - start_[i]) < std::abs(point[i] - start_[i]);
      const bool is_short =
          *fit == start_[i] || format_number(*fit).size() <= std::max(format_number(point[i]).size(), kShortEnough);
      if (!becomes_whole && !(is_nearer && is_short)) continue;
      point[i] = *fit;
      has_moved = true;
    }
  }
}

}  // namespace opengdd
