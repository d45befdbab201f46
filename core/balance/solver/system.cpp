#include "core/balance/solver/system.hpp"

#include <numeric>

#include "core/balance/number_line.hpp"

namespace opengdd {

System System::part(const std::vector<std::size_t>& chosen) const {
  System part;
  std::map<std::size_t, std::size_t> renumbered;
  for (const std::size_t index : chosen) {
    for (std::size_t& unknown : part.constraints.emplace_back(constraints[index]).unknowns) {
      const auto [entry, is_new] = renumbered.try_emplace(unknown, part.unknowns.size());
      if (is_new) part.unknowns.emplace_back(unknowns[unknown]).constraints.clear();
      unknown = entry->second;
      part.unknowns[unknown].constraints.push_back(part.constraints.size() - 1);
    }
  }
  return part;
}

std::vector<std::vector<std::size_t>> System::independent_groups() const {
  std::vector<std::vector<std::size_t>> groups;
  std::vector<bool> is_placed(constraints.size());
  std::vector<bool> is_reached(unknowns.size());
  for (std::size_t first = 0; first < constraints.size(); ++first) {
    if (is_placed[first]) continue;
    is_placed[first] = true;
    std::vector<std::size_t>& group = groups.emplace_back(1, first);
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (const std::size_t unknown : constraints[group[next]].unknowns) {
        if (is_reached[unknown]) continue;
        is_reached[unknown] = true;
        std::ranges::copy_if(unknowns[unknown].constraints, std::back_inserter(group),
                             [&](std::size_t other) { return !is_placed[other]; });
        for (const std::size_t other : unknowns[unknown].constraints) is_placed[other] = true;
      }
    }
  }
  return groups;
}

std::set<std::size_t> System::requirements() const {
  std::set<std::size_t> all;
  for (const Constraint& constraint : constraints) all.insert(constraint.requirement);
  return all;
}

Box System::box() const {
  Box box(unknowns.size());
  std::ranges::transform(unknowns, box.begin(), &Unknown::domain);
  return box;
}

Point System::start() const {
  Point point;
  for (const Unknown& unknown : unknowns) {
    const double middle = unknown.quantity.range ? std::midpoint(unknown.domain.low, unknown.domain.high) : 1;
    const double guess = unknown.may_be_count ? std::floor(middle) : short_decimal_from(middle, unknown.domain.low);
    point.push_back(std::clamp(unknown.quantity.written.value_or(guess), unknown.domain.low, unknown.domain.high));
  }
  return point;
}

void Work::spend(std::size_t steps) {
  constexpr unsigned kPollShift = 16;
  const std::size_t before = std::exchange(left_, left_ - std::min(left_, steps));
  if (before >> kPollShift != left_ >> kPollShift) cancellation_.poll();
}

}  // namespace opengdd
