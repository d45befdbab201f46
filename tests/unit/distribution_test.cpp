#include "core/compute/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// Every equally likely way for a roll to fall.
using Ways = std::vector<double>;

Ways pairs_of(const Ways& left, const Ways& right, const std::function<double(double, double)>& function) {
  Ways ways;
  for (const double a : left) {
    for (const double b : right) ways.push_back(function(a, b));
  }
  return ways;
}

Ways ways_of_dice(std::size_t count, std::size_t sides) {
  Ways die(sides);
  std::iota(die.begin(), die.end(), 1);
  return count == 0 ? Ways{0} : pairs_of(ways_of_dice(count - 1, sides), die, std::plus<>());
}

void check_against(const Result<Distribution>& roll, Ways ways) {
  REQUIRE(roll);
  std::sort(ways.begin(), ways.end());
  const auto count = static_cast<double>(ways.size());
  std::map<double, double> tally;
  for (const double way : ways) ++tally[way];
  REQUIRE_EQ(roll->outcomes().size(), tally.size());
  double reached = 0;
  for (const auto& [value, chance] : roll->outcomes()) {
    CHECK(chance == doctest::Approx(tally[value] / count).epsilon(1e-14));
    CHECK_EQ(roll->percentile((reached + 0.5) / count), value);
    reached += tally[value];
    CHECK_EQ(roll->percentile(reached / count), value);
  }
  CHECK(roll->average() == doctest::Approx(std::accumulate(ways.begin(), ways.end(), 0.0) / count).epsilon(1e-13));
  CHECK(roll->chance() == doctest::Approx(1 - tally[0] / count).epsilon(1e-13));
}

}  // namespace

TEST_CASE("dice, and whatever is made of them, agree with enumeration") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Choices choices = Choices::seeded(seed, 16);
    std::int64_t steps = Distribution::kUsualSteps;
    const std::size_t count = choices.below(4);
    const std::size_t sides = 1 + choices.below(7);
    const Ways left_ways = ways_of_dice(count, sides);
    const auto left = Distribution::dice(static_cast<double>(count), static_cast<double>(sides), steps);
    check_against(left, left_ways);

    const double scale = choices.among(Ways{-3, 0.25, 1, 1e6});
    const auto right = Distribution::dice(2, 3, steps)->map([&](double x) { return (x - 3) * scale; }, steps);
    const Ways right_ways = pairs_of(ways_of_dice(2, 3), {scale}, [](double x, double by) { return (x - 3) * by; });
    check_against(right, right_ways);
    check_against(left->plus(*right, steps), pairs_of(left_ways, right_ways, std::plus<>()));
    check_against(left->combine(*right, std::minus<>(), steps), pairs_of(left_ways, right_ways, std::minus<>()));

    Ways both = left_ways;
    both.insert(both.end(), right_ways.begin(), right_ways.end());
    check_against(
        Distribution::mix({{&*left, static_cast<double>(left_ways.size())}, {nullptr, 0}, {&*right, 9}}, steps), both);
  }
}

TEST_CASE("a hand and a pick agree with enumeration") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Choices choices = Choices::seeded(seed, 16);
    std::int64_t steps = Distribution::kUsualSteps;
    std::vector<Distribution::Cards> deck{{1, 1}};
    std::vector<Outcome> weighted{{1, 1}};
    Ways cards{1};
    for (int kind = 0; kind < 3; ++kind) {
      const double value = choices.among(Ways{-2, 0, 0.5, 1, 7});
      const std::size_t copies = choices.below(4);
      deck.push_back({value, static_cast<double>(copies)});
      weighted.push_back({value, static_cast<double>(copies)});
      cards.insert(cards.end(), copies, value);
    }
    check_against(Distribution::pick(weighted, steps), cards);

    const std::size_t count = choices.below(cards.size() + 1);
    Ways is_drawn(cards.size() - count, 0);
    is_drawn.resize(cards.size(), 1);
    Ways hands;
    do {
      hands.push_back(std::inner_product(cards.begin(), cards.end(), is_drawn.begin(), 0.0));
    } while (std::next_permutation(is_drawn.begin(), is_drawn.end()));
    check_against(Distribution::draw(deck, static_cast<double>(count), steps), hands);
  }
}

TEST_CASE("rounding neither splits an outcome nor blurs a round chance") {
  std::int64_t steps = Distribution::kUsualSteps;
  const auto tenths = Distribution::dice(1, 10, steps)->map([](double x) { return x / 10; }, steps);
  const auto sum = tenths->plus(*tenths, steps);
  CHECK_EQ(sum->outcomes().size(), 19);
  CHECK_EQ(sum->outcomes()[6].value, 0.8);
  CHECK_EQ(tenths->map([](double x) { return x < 0.35 ? 1 : 0; }, steps)->chance(), 0.3);
  CHECK_EQ(Distribution::dice(3, 6, steps)->average(), 10.5);
  CHECK_EQ(Distribution::dice(1, 6, steps)->plus(Distribution::certain(1e15), steps)->outcomes().size(), 6);
}

TEST_CASE("two hundred dice keep their rarest outcomes") {
  std::int64_t steps = Distribution::kUsualSteps;
  const auto many = Distribution::dice(200, 100, steps);
  CHECK_EQ(many->percentile(0), 200);
  CHECK_EQ(many->percentile(1), 20000);
  CHECK_EQ(many->average(), 10100);
  CHECK(Distribution::dice(200, 6, steps)->outcomes()[1].chance / std::pow(6, -200) == doctest::Approx(200));
}

TEST_CASE("a roll that is senseless or too large fails with its cause") {
  std::int64_t steps = Distribution::kUsualSteps;
  const auto reason = [](const Result<Distribution>& roll) { return roll ? "" : roll.error().reason; };
  check_contains(reason(Distribution::dice(1.5, 6, steps)), {"whole", "1.5"});
  check_contains(reason(Distribution::dice(1, 0, steps)), {"sides"});
  check_contains(reason(Distribution::dice(1e300, 1e300, steps)), {"200000 outcomes"});
  check_contains(reason(Distribution::dice(1e5, 2, steps)), {"too long"});
  check_contains(reason(Distribution::happens(25)), {"between 0 and 1", "25"});
  check_contains(reason(Distribution::pick({{1, 0}}, steps)), {"nothing to pick"});
  check_contains(reason(Distribution::pick({{1, 2}, {2, -1}}, steps)), {"negative"});
  check_contains(reason(Distribution::draw({{1, 3}}, 4, steps)), {"hand of 4", "deck of 3"});
  const auto wide = Distribution::dice(1, 10000, steps);
  check_contains(reason(wide->combine(*wide, std::multiplies<>(), steps)), {"too long"});
  check_contains(reason(wide->map([](double x) { return 1 / (x - 2); }, steps)), {"no result"});
  CHECK_GT(steps, 0);
}

}  // namespace opengdd::testing
