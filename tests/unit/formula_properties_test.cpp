// The evaluator against a plain one, which remembers nothing, and works a roll out by trying every throw of its dice.

#include <cmath>
#include <functional>

#include "core/compute/build.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// What a formula can see, in one throw of all its dice.
struct PlainWorld {
  double key = 3;
  std::vector<double> locals;
  std::function<int(int sides)> throw_die;
};

/// A formula with what it means. NaN stands for no result.
struct PlainFormula {
  std::string text;
  std::function<double(const PlainWorld&)> value;
};

constexpr int kPlainRecords = 20;
double plain_size(int record) { return record * 7 % 5; }

class FormulaMaker {
 public:
  FormulaMaker(unsigned seed, std::size_t dice) : choices_(Choices::seeded(seed, 200)), dice_left_(dice) {}

  PlainFormula number(std::size_t depth, std::size_t locals) {
    if (depth == 0) return leaf(locals);
    switch (choices_.below(8)) {
      case 0: return choice(depth - 1, locals);
      case 1: return naming(depth - 1, locals);
      case 2: return supposing(depth - 1, locals);
      case 3: return total(depth - 1, locals);
      default: return operation(depth - 1, locals);
    }
  }

 private:
  PlainFormula leaf(std::size_t locals) {
    const std::size_t which = choices_.below(6);
    const auto number = static_cast<int>(choices_.below(5));
    if (which <= 2 && dice_left_ > 0) {
      --dice_left_;
      return {fmt::format("roll(1, {})", number + 1),
              [=](const PlainWorld& world) { return world.throw_die(number + 1); }};
    }
    if (which <= 1 && locals > 0) {
      const std::size_t local = choices_.below(locals);
      return {fmt::format("v{}", local), [=](const PlainWorld& world) { return world.locals[local]; }};
    }
    if (which == 3) return {"a.key", [](const PlainWorld& world) { return world.key; }};
    if (which != 4) return {std::to_string(number), [=](const PlainWorld& /*world*/) { return number; }};
    return {fmt::format("sum(collections.rows where size == {}, scaled)", number), [=](const PlainWorld& world) {
              double sum = 0;
              for (int record = 0; record < kPlainRecords; ++record)
                sum += plain_size(record) == number ? record * world.key : 0;
              return sum;
            }};
  }

  PlainFormula operation(std::size_t depth, std::size_t locals) {
    using Meaning = std::pair<const char*, double (*)(double, double)>;
    static const std::vector<Meaning> kMeanings{
        {"({} + {})", [](double a, double b) { return a + b; }},
        {"({} - {})", [](double a, double b) { return a - b; }},
        {"{} * {}", [](double a, double b) { return a * b; }},
        {"floor({} / ({}))", [](double a, double b) { return b == 0 ? NAN : std::floor(a / b); }},
        {"max({}, {})", [](double a, double b) { return std::max(a, b); }},
        {"twice_less({}, {})", [](double a, double b) { return a + a - b; }}};
    const Meaning meaning = choices_.among(kMeanings);
    const PlainFormula left = number(depth, locals);
    const PlainFormula right = number(depth, locals);
    return {fmt::format(fmt::runtime(meaning.first), left.text, right.text), [=](const PlainWorld& world) {
              const double a = left.value(world);
              const double b = right.value(world);
              return std::isnan(a + b) ? a + b : meaning.second(a, b);
            }};
  }

  PlainFormula choice(std::size_t depth, std::size_t locals) {
    const std::array parts{number(depth, locals), leaf(locals), number(depth, locals), number(depth, locals)};
    return {fmt::format("if({} < {}, {}, {})", parts[0].text, parts[1].text, parts[2].text, parts[3].text),
            [=](const PlainWorld& world) {
              const double left = parts[0].value(world);
              return std::isnan(left) ? left : parts.at(left < parts[1].value(world) ? 2 : 3).value(world);
            }};
  }

  PlainFormula naming(std::size_t depth, std::size_t locals) {
    const std::array parts{number(depth, locals), number(depth, locals + 1)};
    return {fmt::format("with(v{} = {}, {})", locals, parts[0].text, parts[1].text), [=](PlainWorld world) {
              world.locals.push_back(parts[0].value(world));
              return std::isnan(world.locals.back()) ? world.locals.back() : parts[1].value(world);
            }};
  }

  PlainFormula supposing(std::size_t depth, std::size_t locals) {
    const std::array parts{leaf(locals), number(depth, locals)};
    return {fmt::format("with(a.key = {}, {})", parts[0].text, parts[1].text), [=](PlainWorld world) {
              world.key = parts[0].value(world);
              return parts[1].value(world);
            }};
  }

  PlainFormula total(std::size_t depth, std::size_t locals) {
    const std::size_t spared = std::exchange(dice_left_, std::min<std::size_t>(dice_left_, 1));
    const PlainFormula term = number(std::min<std::size_t>(depth, 1), locals + 1);
    dice_left_ = spared / 2;
    return {fmt::format("sum(v{} in 1 to 2, {})", locals, term.text), [=](PlainWorld world) {
              world.locals.push_back(1);
              const double first = term.value(world);
              world.locals.back() = 2;
              return first + term.value(world);
            }};
  }

  Choices choices_;
  std::size_t dice_left_;
};

/// Empty if any throw has no result.
std::map<double, double> outcomes_by_enumeration(const PlainFormula& formula) {
  std::map<double, double> outcomes;
  // The face and the sides of each die, in the order in which they are thrown.
  std::vector<std::pair<int, int>> dice;
  do {
    std::size_t thrown = 0;
    double chance = 1;
    const double value = formula.value({.throw_die = [&](int sides) {
      if (thrown == dice.size()) dice.emplace_back(1, sides);
      chance /= sides;
      return dice[thrown++].first;
    }});
    if (std::isnan(value)) return {};
    outcomes[value] += chance;
    while (!dice.empty() && ++dice.back().first > dice.back().second) dice.pop_back();
  } while (!dice.empty());
  return outcomes;
}

Fixture plain_package() {
  std::string text = R"(//- tuning.json
{ "values": { "a.key": 3 } }
//- 02-mechanics.md
```formulas
twice_less(a, b) = a + a - b
```
//- collections/rows/_collection.json
{ "_columns": { "scaled": "n * a.key" } }
)";
  for (int record = 0; record < kPlainRecords; ++record)
    text += fmt::format("//- collections/rows/r{0}.json\n{{\"n\": {0}, \"size\": {1}}}\n", record, plain_size(record));
  return Fixture(text);
}

}  // namespace

TEST_CASE("a formula gives what a plain evaluator does, and a roll what all its throws do") {
  const Fixture fixture = plain_package();
  const Build& build = default_build(fixture.package());
  for (unsigned seed = 0; seed < number_from_environment("OPENGDD_FORMULA_SEEDS", 300); ++seed) {
    const PlainFormula formula = FormulaMaker(seed, seed % 2 == 0 ? 0 : 3).number(3, 0);
    CAPTURE(formula.text);
    const FormulaLine& line = build.ask(formula.text);
    REQUIRE_EQ(line.fault, "");
    const Evaluation result = build.evaluate(line);
    auto outcomes = result.outcomes.value_or(std::vector<std::pair<PlainValue, double>>());
    if (result.value) outcomes.emplace_back(*result.value, 1);
    const std::map<double, double> expected = outcomes_by_enumeration(formula);
    REQUIRE_EQ(outcomes.size(), expected.size());
    for (const auto& outcome : outcomes)
      CHECK_EQ(outcome.second, doctest::Approx(expected.at(std::get<double>(outcome.first))));
  }
}

}  // namespace opengdd::testing
