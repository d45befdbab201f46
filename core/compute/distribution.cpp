#include "core/compute/distribution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

using Outcomes = std::vector<Outcome>;

/// What can happen keeps at least this chance, so that the extremes of 200 dice do not underflow and vanish.
constexpr double kLeastChance = 1e-300;
/// Values that differ by a smaller share than this differ by rounding alone.
constexpr double kRoundingNoise = 5e-14;
constexpr double kGreatestExactWhole = 0x1p52;

// The cost, in steps, of an outcome that has to be sorted, and of a product that goes straight into its slot.
constexpr double kStepsToSort = 6;
constexpr double kStepsInPlace = 0.125;

double chance_of_both(double a, double b) { return std::max(a * b, kLeastChance); }

Failure too_many_outcomes() {
  return {fmt::format("This roll has more than {} outcomes. Round its parts, or use fewer of them.",
                      Distribution::kMostOutcomes)};
}

Result<> spend_on_roll(double steps, std::int64_t& steps_left) {
  if (steps >= static_cast<double>(steps_left)) return Distribution::too_slow();
  steps_left -= static_cast<std::int64_t>(steps) + 1;
  return {};
}

Result<> check_count(double number, double least, std::string_view what) {
  if (is_whole(number) && number >= least) return {};
  return Failure{fmt::format("{} must be a whole number, {} or more, but is {}.", what, least,
                             format_apart(number, std::round(number), Digits::Full).first)};
}

Result<> check_share(double number, std::string_view what) {
  if (number >= 0 && number <= 1) return {};
  return Failure{
      fmt::format("{} must be between 0 and 1, but is {}.", what, format_apart(number, 1, Digits::Full).first)};
}

/// Neumaier's summation, whose error does not grow with the count of terms.
class CompensatedSum {
 public:
  void add(double term) {
    const double sum = sum_ + term;
    lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - sum) + term : (term - sum) + sum_;
    sum_ = sum;
  }
  double value() const { return sum_ + lost_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

/// The short decimal that `number` misses by rounding alone, if there is one.
double without_noise(double number) {
  const double plain = parse_number(fmt::format("{:.10g}", number));
  return std::abs(plain - number) <= 1e-14 * std::abs(number) ? plain : number;
}

bool differ_by_noise(double a, double b) {
  return std::abs(a - b) <= kRoundingNoise * std::abs(a) && !(is_whole(a) && is_whole(b));
}

/// Sorts, and adds up the chances of each value. The sort is stable so that every host adds them in the same order.
void merge_equal_values(Outcomes& outcomes) {
  const auto by_value = [](const Outcome& a, const Outcome& b) { return a.value < b.value; };
  if (!std::is_sorted(outcomes.begin(), outcomes.end(), by_value))
    std::stable_sort(outcomes.begin(), outcomes.end(), by_value);
  std::size_t kept = 0;
  for (std::size_t next = 0; next < outcomes.size();) {
    Outcome merged{outcomes[next].value};
    CompensatedSum chance;
    for (double last = merged.value; next < outcomes.size(); ++next) {
      const double value = outcomes[next].value;
      if (value != last && !differ_by_noise(merged.value, value)) break;
      if (value != last && fmt::formatted_size("{}", value) < fmt::formatted_size("{}", merged.value))
        merged.value = value;
      last = value;
      chance.add(outcomes[next].chance);
    }
    outcomes[kept++] = {merged.value + 0.0, chance.value()};
  }
  outcomes.resize(kept);
}

/// Gathers outcomes in any order, in bounded memory.
class OutcomeTally {
 public:
  /// Adds `function(value)` for each of `outcomes`, which are reached with `chance`.
  template <typename Function = std::identity>
  Result<> add(const Outcomes& outcomes, double chance, std::int64_t& steps_left, Function function = {}) {
    if (Result<> paid = spend_on_roll(kStepsToSort * static_cast<double>(outcomes.size()), steps_left); !paid)
      return paid;
    for (const Outcome& outcome : outcomes) {
      const double value = function(outcome.value);
      if (!std::isfinite(value)) return Failure{"One of this roll's outcomes has no result, or is past 1.8e308."};
      outcomes_.push_back({value, chance_of_both(chance, outcome.chance)});
    }
    return outcomes_.size() > 2 * Distribution::kMostOutcomes ? merge() : Result<>();
  }

  Result<Outcomes> take() {
    return merge().map([&] { return std::move(outcomes_); });
  }

 private:
  Result<> merge() {
    merge_equal_values(outcomes_);
    if (outcomes_.size() > Distribution::kMostOutcomes) return too_many_outcomes();
    return {};
  }

  Outcomes outcomes_;
};

template <typename Weighted, typename Member>
Result<double> total_weight(const std::vector<Weighted>& items, Member weight) {
  CompensatedSum total;
  for (const Weighted& item : items) {
    if (item.*weight < 0)
      return Failure{"A weight cannot be negative, but one is " + format_readable(item.*weight, Digits::Full) + "."};
    total.add(item.*weight);
  }
  if (!std::isfinite(total.value())) return Failure{"The weights add up to more than 1.8e308."};
  if (total.value() == 0) return Failure{"There is nothing to pick: no item has a weight above 0."};
  return total.value();
}

/// The hypergeometric chances of finding `least`, `least + 1`, … of `copies` cards in a hand, with `others` in the
/// deck.
std::vector<double> chances_in_hand(double copies, double others, double hand, double least) {
  const auto rise_after = [&](std::size_t index) {
    const double found = least + static_cast<double>(index);
    return (copies - found) / (found + 1) * ((hand - found) / (others - hand + found + 1));
  };
  // Outwards from the likeliest, so that nothing overflows.
  std::vector<double> chances(static_cast<std::size_t>(std::min(copies, hand) - least) + 1, 1);
  std::size_t likeliest = 0;
  while (likeliest + 1 < chances.size() && rise_after(likeliest) > 1) ++likeliest;
  for (std::size_t index = likeliest; index > 0; --index) chances[index - 1] = chances[index] / rise_after(index - 1);
  for (std::size_t index = likeliest + 1; index < chances.size(); ++index)
    chances[index] = chances[index - 1] * rise_after(index - 1);
  CompensatedSum total;
  for (const double chance : chances) total.add(chance);
  for (double& chance : chances) chance /= total.value();
  return chances;
}

/// `hands[n]` has the totals so far of the hands that still lack `n` cards. Deals them their share of `cards`.
Result<> deal(std::vector<OutcomeTally>& hands, const Distribution::Cards& cards, double others,
              std::int64_t& steps_left) {
  if (Result<> paid = spend_on_roll(static_cast<double>(hands.size()), steps_left); !paid) return paid;
  // A hand moves only to a lower slot, which has been dealt to already.
  for (std::size_t lacking = 1; lacking < hands.size(); ++lacking) {
    const Result<Outcomes> totals = std::exchange(hands[lacking], {}).take();
    if (!totals) return totals.error();
    if (totals->empty()) continue;
    double found = std::max(0.0, static_cast<double>(lacking) - others);
    for (const double chance : chances_in_hand(cards.copies, others, static_cast<double>(lacking), found)) {
      OutcomeTally& dealt = hands[lacking - static_cast<std::size_t>(found)];
      const double gain = cards.value * found++;
      if (Result<> added = dealt.add(*totals, chance, steps_left, [&](double total) { return total + gain; }); !added)
        return added;
    }
  }
  return {};
}

bool has_only_whole_values(const Outcomes& outcomes) {
  return std::all_of(outcomes.begin(), outcomes.end(), [](const Outcome& outcome) {
    return is_whole(outcome.value) && std::abs(outcome.value) <= kGreatestExactWhole;
  });
}

}  // namespace

Failure Distribution::too_slow() {
  return {"This roll takes too long to work out exactly. Round its parts, or use fewer of them."};
}

Result<Distribution> Distribution::from(Result<Outcomes> outcomes) {
  if (!outcomes) return outcomes.error();
  if (outcomes->size() > kMostOutcomes) return too_many_outcomes();
  if (outcomes->size() == 1) outcomes->front().chance = 1;
  outcomes->shrink_to_fit();
  return Distribution(std::move(*outcomes));
}

Result<Distribution> Distribution::happens(double chance) {
  if (const Result<> valid = check_share(chance, "A chance"); !valid) return valid.error();
  return is_whole(chance) ? certain(chance + 0.0) : Distribution({{0, 1 - chance}, {1, chance}});
}

Result<Distribution> Distribution::dice(double count, double sides, std::int64_t& steps_left) {
  if (const Result<> valid = check_count(count, 0, "The count of dice"); !valid) return valid.error();
  if (const Result<> valid = check_count(sides, 1, "A die's count of sides"); !valid) return valid.error();
  if (count == 0 || sides == 1) return certain(count + 0.0);
  const double totals = count * (sides - 1) + 1;
  if (totals > kMostOutcomes) return too_many_outcomes();
  if (const Result<> paid = spend_on_roll(totals * (1 + count * kStepsInPlace), steps_left); !paid) return paid.error();

  // The ways to make each total, out of `all_ways`. Both are scaled by powers of two, so small counts stay exact.
  const auto faces = static_cast<std::size_t>(sides);
  std::vector<double> ways{1};
  std::vector<double> next;
  double all_ways = 1;
  while (static_cast<double>(ways.size()) < totals) {
    int twos = 0;
    all_ways = std::frexp(all_ways * sides, &twos);
    const double scale = std::ldexp(1, -twos);
    next.resize(ways.size() + faces - 1);
    // A sliding window is accurate only while it grows, so the falling half is mirrored.
    double window = 0;
    for (std::size_t total = 0; 2 * total < next.size(); ++total) {
      window += (total < ways.size() ? ways[total] : 0) - (total >= faces ? ways[total - faces] : 0);
      next[total] = next[next.size() - 1 - total] = chance_of_both(window, scale);
    }
    ways.swap(next);
  }
  Outcomes outcomes;
  outcomes.reserve(ways.size());
  for (const double share : ways) outcomes.push_back({count + static_cast<double>(outcomes.size()), share / all_ways});
  return Distribution(std::move(outcomes));
}

Result<Distribution> Distribution::pick(Outcomes weighted, std::int64_t& steps_left) {
  const Result<double> total = total_weight(weighted, &Outcome::chance);
  if (!total) return total.error();
  std::erase_if(weighted, [](const Outcome& outcome) { return outcome.chance == 0; });
  for (Outcome& outcome : weighted) outcome.chance /= *total;
  return Distribution(std::move(weighted)).map(std::identity(), steps_left);
}

Result<Distribution> Distribution::mix(const std::vector<Branch>& branches, std::int64_t& steps_left) {
  const Result<double> total = total_weight(branches, &Branch::weight);
  if (!total) return total.error();
  OutcomeTally tally;
  for (const auto& [roll, weight] : branches) {
    if (weight == 0) continue;
    if (const Result<> added = tally.add(roll->outcomes_, weight / *total, steps_left); !added) return added.error();
  }
  return from(tally.take());
}

Result<Distribution> Distribution::draw(std::vector<Cards> deck, double count, std::int64_t& steps_left) {
  if (const Result<> valid = check_count(count, 0, "The count of cards to draw"); !valid) return valid.error();
  double undealt = 0;
  for (const Cards& cards : deck) {
    if (const Result<> valid = check_count(cards.copies, 0, "A count of copies"); !valid) return valid.error();
    undealt += cards.copies;
  }
  if (undealt > kGreatestExactWhole || count > kMostOutcomes) return Failure{"That is too many cards to draw from."};
  if (count > undealt)
    return Failure{fmt::format("A hand of {} cannot be drawn from a deck of {}.", format_readable(count),
                               format_readable(undealt))};

  std::vector<OutcomeTally> hands(static_cast<std::size_t>(count) + 1);
  if (const Result<> added = hands.back().add({{0, 1}}, 1, steps_left); !added) return added.error();
  std::stable_sort(deck.begin(), deck.end(), [](const Cards& a, const Cards& b) { return a.value < b.value; });
  for (auto next = deck.begin(); next != deck.end();) {
    Cards alike = *next++;
    while (next != deck.end() && next->value == alike.value) alike.copies += next++->copies;
    undealt -= alike.copies;
    if (const Result<> dealt = deal(hands, alike, undealt, steps_left); !dealt) return dealt.error();
  }
  return from(hands.front().take());
}

Result<Distribution> Distribution::map(const std::function<double(double)>& function, std::int64_t& steps_left) const {
  return combine(
      certain(0), [&](double value, double /*unused*/) { return function(value); }, steps_left);
}

Result<Distribution> Distribution::combine(const Distribution& other,
                                           const std::function<double(double, double)>& function,
                                           std::int64_t& steps_left) const {
  const double pairs = static_cast<double>(outcomes_.size()) * static_cast<double>(other.outcomes_.size());
  // Work that cannot be finished is not begun.
  std::int64_t after = steps_left;
  if (const Result<> affordable = spend_on_roll(pairs * kStepsToSort, after); !affordable) return affordable.error();
  OutcomeTally tally;
  for (const Outcome& right : other.outcomes_) {
    const Result<> added =
        tally.add(outcomes_, right.chance, steps_left, [&](double left) { return function(left, right.value); });
    if (!added) return added.error();
  }
  return from(tally.take());
}

Result<Distribution> Distribution::plus(const Distribution& other, std::int64_t& steps_left) const {
  const double pairs = static_cast<double>(outcomes_.size()) * static_cast<double>(other.outcomes_.size());
  const double least = outcomes_.front().value + other.outcomes_.front().value;
  const double slots = outcomes_.back().value + other.outcomes_.back().value - least + 1;
  if (!has_only_whole_values(outcomes_) || !has_only_whole_values(other.outcomes_) ||
      slots > std::min(pairs * 16, 8.0 * kMostOutcomes))
    return combine(other, std::plus<>(), steps_left);
  if (const Result<> paid = spend_on_roll(pairs * kStepsInPlace + slots, steps_left); !paid) return paid.error();

  std::vector<double> chances(static_cast<std::size_t>(slots));
  for (const Outcome& right : other.outcomes_) {
    const double offset = right.value - least;
    for (const Outcome& left : outcomes_)
      chances[static_cast<std::uint32_t>(left.value + offset)] += chance_of_both(left.chance, right.chance);
  }
  Outcomes outcomes;
  outcomes.reserve(chances.size());
  for (std::size_t slot = 0; slot < chances.size(); ++slot)
    if (chances[slot] > 0) outcomes.push_back({least + static_cast<double>(slot), chances[slot]});
  return from(std::move(outcomes));
}

double Distribution::average() const {
  if (outcomes_.size() == 1) return outcomes_.front().value;
  CompensatedSum sum;
  CompensatedSum whole;
  double size = 0;
  for (const auto& [value, chance] : outcomes_) {
    sum.add(value * chance);
    whole.add(chance);
    size += std::abs(value * chance);
  }
  // Gains and losses that cancel leave only noise.
  return std::abs(sum.value()) <= 1e-15 * size ? 0 : without_noise(sum.value() / whole.value());
}

double Distribution::chance() const {
  CompensatedSum sum;
  CompensatedSum whole;
  for (const auto& [value, chance] : outcomes_) {
    if (value != 0) sum.add(chance);
    whole.add(chance);
  }
  return without_noise(sum.value() / whole.value());
}

Result<double> Distribution::percentile(double share) const {
  if (const Result<> valid = check_share(share, "A percentile's share"); !valid) return valid.error();
  if (share == 1) return outcomes_.back().value;
  CompensatedSum reached;
  for (const auto& [value, chance] : outcomes_) {
    reached.add(chance);
    if (reached.value() >= share * (1 - kRoundingNoise)) return value;
  }
  return outcomes_.back().value;
}

}  // namespace opengdd
