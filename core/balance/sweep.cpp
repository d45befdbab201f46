#include "core/balance/sweep.hpp"

#include <algorithm>
#include <deque>

#include "core/balance/number_line.hpp"

namespace opengdd {
namespace {

std::vector<Range> joined_ranges(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::low);
  std::vector<Range> joined;
  for (const Range& range : ranges) {
    if (!joined.empty() && next_above(joined.back().high) == range.low) {
      joined.back().high = range.high;
    } else {
      joined.push_back(range);
    }
  }
  return joined;
}

/// Cuts ranges until the rule is seen to hold or fail all over each.
class Sweeper {
 public:
  Sweeper(Enclosure& rule, std::span<const double> numbers, std::size_t index, std::size_t& budget)
      : rule_(rule), index_(index), budget_(budget) {
    for (const double number : numbers) box_.push_back({number, number});
  }

  Sweep run(Range domain) && {
    const double present = std::clamp(box_[index_].low, domain.low, domain.high);
    if (!decide(domain)) {
      // A rule such as `floor(w / 16) * 16 == w` holds at single numbers, which no wide range shows.
      decide({present, present});
      if (present > domain.low) cut_outwards({domain.low, next_below(present)}, &Range::high);
      if (present < domain.high) cut_outwards({next_above(present), domain.high}, &Range::low);
    }
    cut_evenly();
    return {joined_ranges(std::move(holding_)), joined_ranges(std::move(failing_)), undecided_.empty()};
  }

 private:
  bool decide(Range part) {
    budget_ -= std::min<std::size_t>(budget_, 1);
    box_[index_] = part;
    const Truth truth = rule_.over(box_);
    if (truth != Truth::Unknown) (truth == Truth::Holds ? holding_ : failing_).push_back(part);
    return truth != Truth::Unknown;
  }

  static std::array<Range, 2> halves_of(Range part) {
    const double median = median_of(part);
    return {{{part.low, median}, {next_above(median), part.high}}};
  }

  /// Bisects depth first, starting at the end beside the present value, with a quarter of the budget.
  void cut_outwards(Range side, double Range::*near_end) {
    const std::size_t reserve = budget_ - budget_ / 4;
    std::vector<Range> stack{side};
    while (!stack.empty() && budget_ > reserve) {
      const Range part = stack.back();
      stack.pop_back();
      if (decide(part)) continue;
      const auto [lower, upper] = halves_of(part);
      stack.insert(stack.end(), {near_end == &Range::low ? upper : lower, near_end == &Range::low ? lower : upper});
    }
    undecided_.insert(undecided_.end(), stack.begin(), stack.end());
  }

  /// Breadth first, so that what is left when the work runs out is narrow.
  void cut_evenly() {
    for (; !undecided_.empty() && budget_ > 0; undecided_.pop_front()) {
      if (decide(undecided_.front())) continue;
      for (const Range half : halves_of(undecided_.front())) undecided_.push_back(half);
    }
  }

  Enclosure& rule_;
  std::size_t index_;
  std::size_t& budget_;
  Box box_;
  std::vector<Range> holding_;
  std::vector<Range> failing_;
  std::deque<Range> undecided_;
};

}  // namespace

std::size_t budget_for(const Condition& rule) {
  constexpr std::size_t kSteps = 20'000;
  constexpr std::size_t kFewestEvaluations = 500;
  return std::max(kSteps / rule.size(), kFewestEvaluations);
}

Sweep sweep(Enclosure& rule, std::span<const double> numbers, std::size_t index, Range domain, std::size_t& budget) {
  return Sweeper(rule, numbers, index, budget).run(domain);
}

}  // namespace opengdd
