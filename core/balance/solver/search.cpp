#include "core/balance/solver/search.hpp"

#include <numeric>

#include "core/balance/solver/fitting.hpp"
#include "core/balance/solver/projection.hpp"

namespace opengdd {
namespace {

class Searcher {
 public:
  Searcher(const System& system, Box box, Wholeness wholeness, Work& work)
      : system_(system),
        wholeness_(wholeness),
        work_(work),
        start_(system.start()),
        projection_(system, std::move(box), wholeness, work),
        fitting_(system, wholeness, work) {}

  Found run() {
    false_at_start_ = fitting_.false_constraints(start_);
    if (false_at_start_.empty()) return {start_, {}};
    try_each_alone();
    if (best_ && cost_of(*best_).first <= 1) return {best_, {}};
    const auto first = find_any();
    if (!first) return {best_, hardest()};
    consider(reduced(*first));
    constexpr std::size_t kLargestSetTried = 4;
    for (std::size_t size = 2; size <= std::min(cost_of(*best_).first, kLargestSetTried); ++size) try_sets_of(size);
    return {best_, {}};
  }

 private:
  /// A number that needs a first guess, or is outside its range, changes anyway, so moving it counts as no change.
  bool moves_anyway(std::size_t i) const { return system_.unknowns[i].quantity.written != start_[i]; }

  /// How many unknowns move, and then how far.
  std::pair<std::size_t, double> cost_of(const Point& point) const {
    std::pair<std::size_t, double> cost;
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (point[i] == start_[i] || moves_anyway(i)) continue;
      ++cost.first;
      cost.second += std::abs(point[i] - start_[i]) / projection_.scale_of(i);
    }
    return cost;
  }

  std::vector<bool> moved_at(const Point& point) const {
    std::vector<bool> moved(point.size());
    for (std::size_t i = 0; i < point.size(); ++i) moved[i] = point[i] != start_[i] || moves_anyway(i);
    return moved;
  }

  void consider(Point point) {
    fitting_.minimize_changes(point);
    if (!best_ || cost_of(point) < cost_of(*best_)) best_ = std::move(point);
  }

  bool touches_all_false(const std::vector<bool>& free) const {
    return std::ranges::all_of(false_at_start_, [&](std::size_t index) {
      return std::ranges::any_of(system_.constraints[index].unknowns, [&](std::size_t i) { return free[i]; });
    });
  }

  void try_each_alone() {
    for (const std::size_t unknown : system_.constraints[false_at_start_.front()].unknowns) {
      if (work_.is_spent() || !std::ranges::includes(system_.unknowns[unknown].constraints, false_at_start_)) continue;
      Point point = start_;
      const auto fit = fitting_.nearest_fit(point, unknown, start_[unknown]);
      point[unknown] = fit.value_or(0);
      if (fit) consider(std::move(point));
    }
    if (best_ && cost_of(*best_).first == 1 && std::ranges::any_of(moved_at(start_), std::identity())) {
      if (const auto point = attempt(start_, moved_at(start_), 2, kStepsInBriefAttempt)) consider(*point);
    }
  }

  /// Each try starts where the last one ended, and overshoots by another margin.
  std::optional<Point> attempt(Point point, const std::vector<bool>& free, std::size_t tries, std::size_t steps) {
    constexpr std::array kMargins{0.01, 0.001, 0.03, 1e-5, 0.003, 1e-9};
    for (std::size_t turn = 0; turn < tries && !work_.is_spent(); ++turn) {
      if (!projection_.run(point, free, kMargins.at(turn % kMargins.size()), steps)) continue;
      if (auto exact = fitting_.rounded_solution(point, free)) return exact;
    }
    return std::nullopt;
  }

  std::optional<Point> find_any() {
    constexpr std::size_t kTries = 12;
    constexpr std::size_t kCuts = 2000;
    const std::vector<bool> all(start_.size(), true);
    if (auto point = attempt(start_, all, kTries, 1000 + 40 * system_.constraints.size())) return point;
    const auto point = branch_and_prune(system_, wholeness_, kCuts, work_).point;
    return point ? fitting_.rounded_solution(*point, all).value_or(*point) : point;
  }

  /// Resets moved unknowns one at a time, the least moved first, wherever the other moved ones can compensate.
  Point reduced(Point point) {
    std::vector<std::size_t> order(point.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return std::abs(point[i] - start_[i]) / projection_.scale_of(i); });
    for (const std::size_t i : order) {
      if (point[i] == start_[i] || moves_anyway(i)) continue;
      Point put_back = point;
      put_back[i] = start_[i];
      if (auto mended = attempt(put_back, moved_at(put_back), 1, kStepsInBriefAttempt)) point = std::move(*mended);
    }
    return point;
  }

  void try_sets_of(std::size_t size) {
    constexpr std::size_t kMostSetsListed = 5000;
    constexpr std::size_t kMostSetsTried = 100;
    const std::vector<bool> always = moved_at(start_);
    // As bytes, since permuting bits takes several times as long.
    std::vector<char> chosen(start_.size());
    std::fill_n(chosen.begin(), size, 1);
    for (std::size_t listed = 0, tried = 0; listed < kMostSetsListed && tried < kMostSetsTried && !work_.is_spent();
         ++listed) {
      std::vector<bool> free = always;
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i] != 0) free[i] = true;
      }
      work_.spend(free.size());
      if (touches_all_false(free)) {
        ++tried;
        if (const auto point = attempt(start_, free, 2, kStepsInBriefAttempt)) consider(*point);
      }
      if (!std::prev_permutation(chosen.begin(), chosen.end())) break;
    }
  }

  std::vector<std::size_t> hardest() const {
    std::vector<std::size_t> order(system_.constraints.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return projection_.failure_counts()[i]; });
    return order;
  }

  static constexpr std::size_t kStepsInBriefAttempt = 150;

  const System& system_;
  Wholeness wholeness_;
  Work& work_;
  Point start_;
  Projection projection_;
  Fitting fitting_;
  std::vector<std::size_t> false_at_start_;
  std::optional<Point> best_;
};

}  // namespace

Found search(const System& system, Wholeness wholeness, Work& work) {
  auto box = narrowed_box(system, wholeness, work);
  return box ? Searcher(system, std::move(*box), wholeness, work).run() : Found();
}

}  // namespace opengdd
