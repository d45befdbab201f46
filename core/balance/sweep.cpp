#include "core/balance/sweep.hpp"

#include <algorithm>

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

}  // namespace

std::size_t budget_for(const Rule& rule) {
  constexpr std::size_t kSteps = 20'000;
  constexpr std::size_t kFewestEvaluations = 500;
  return std::max(kSteps / (rule.left.steps.size() + rule.right.steps.size()), kFewestEvaluations);
}

Sweep sweep(Enclosure& rule, std::span<const double> numbers, std::size_t index, Range domain, std::size_t& budget) {
  Box box;
  for (const double number : numbers) box.push_back({number, number});
  Sweep found;
  // Breadth first, so that what is left when the work runs out is narrow.
  std::vector<Range> queue{domain};
  std::size_t next = 0;
  for (; next < queue.size() && budget > 0; ++next, --budget) {
    const Range part = box[index] = queue[next];
    if (const Truth truth = rule.over(box); truth != Truth::Unknown) {
      (truth == Truth::Holds ? found.holding : found.failing).push_back(part);
    } else {
      const double median = median_of(part);
      queue.insert(queue.end(), {{part.low, median}, {next_above(median), part.high}});
    }
  }
  return {joined_ranges(std::move(found.holding)), joined_ranges(std::move(found.failing)), next == queue.size()};
}

}  // namespace opengdd
