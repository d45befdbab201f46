// Dice, drops and hands, and how everything else works on them.

#include <algorithm>
#include <list>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

std::string as_clause(std::string_view sentence) {
  if (sentence.ends_with('.')) sentence.remove_suffix(1);
  return ascii_lower(sentence.substr(0, 1)).append(sentence.substr(1));
}

/// Pays for the work of `make`, which is given the steps that it may take.
Operand rolled(Machine& machine, const Code& code, const Operand& like,
               const std::function<Result<Distribution>(std::int64_t&)>& make) {
  // So much for each outcome that the limit on steps bounds the memory too.
  constexpr std::size_t kStepsOfAnOutcome = 10;
  constexpr std::size_t kStepsOfARoll = 30;
  std::int64_t steps_left = Distribution::kUsualSteps;
  Result<Distribution> made = make(steps_left);
  machine.spend(kStepsOfARoll +
                static_cast<std::size_t>(Distribution::kUsualSteps - std::max<std::int64_t>(steps_left, 0)));
  if (!made) return machine.fault(code, as_clause(made.error().reason));
  machine.spend(kStepsOfAnOutcome * made->outcomes().size());
  return Operand::of(Roll{like.with(0), *std::move(made)});
}

/// A plain value is kept in `certain`.
const Distribution& distribution_of(const Operand& value, std::list<Distribution>& certain) {
  return value.is(Type::Roll) ? value.roll().distribution : certain.emplace_back(Distribution::certain(value.number));
}

/// One of `results`, each as often as its weight says.
Operand mixed(Machine& machine, const Code& code, const std::vector<Operand>& results,
              const std::vector<double>& weights) {
  const auto like = [](const Operand& each) -> const Operand& { return each.is(Type::Roll) ? each.roll().like : each; };
  const Operand& first = like(results.front());
  const auto is_alike = [&](const Operand& each) {
    return like(each).type == first.type && (!first.is(Type::Record) || like(each).owner == first.owner);
  };
  if (!first.is_plain() || !std::ranges::all_of(results, is_alike))
    return machine.fault(code, fmt::format("the outcomes of `{}` must be single values of one kind", code.words()));
  return rolled(machine, code, first, [&](std::int64_t& steps) {
    if (std::ranges::all_of(results, &Operand::is_plain)) {
      std::vector<Outcome> outcomes(results.size());
      for (std::size_t index = 0; index < results.size(); ++index)
        outcomes[index] = {results[index].number, weights[index]};
      return Distribution::pick(std::move(outcomes), steps);
    }
    std::list<Distribution> certain;
    std::vector<Distribution::Branch> branches(results.size());
    for (std::size_t index = 0; index < results.size(); ++index)
      branches[index] = {&distribution_of(results[index], certain), weights[index]};
    return Distribution::mix(branches, steps);
  });
}

Operand for_numbers(Machine& machine, const Code& code, const Code& argument,
                    const std::function<Operand(double)>& result) {
  const Operand value = machine.run(argument);
  if (!value.gives(Type::Number)) return machine.refuse(argument, value, Type::Number);
  return for_outcomes(machine, code, value, [&](const Operand& number) { return result(number.number); });
}

}  // namespace

Operand for_outcomes(Machine& machine, const Code& code, const Operand& value,
                     const std::function<Operand(const Operand&)>& result) {
  constexpr std::size_t kStepsOfABranch = 10;
  if (!value.is(Type::Roll)) return value.is_lack() ? value : result(value);
  std::vector<Operand> results;
  std::vector<double> weights;
  for (const Outcome& outcome : value.roll().distribution.outcomes()) {
    machine.spend(kStepsOfABranch + code.cost);
    results.push_back(machine.settled([&] { return result(value.roll().like.with(outcome.value)); }));
    if (results.back().is_lack()) return results.back();
    weights.push_back(outcome.chance);
  }
  return mixed(machine, code, results, weights);
}

Operand combine_rolls(Machine& machine, const Code& code, const Operand& like, const Operand& left,
                      const Operand& right, const std::function<double(double, double)>& function) {
  std::list<Distribution> certain;
  return rolled(machine, code, like, [&](std::int64_t& steps) {
    return distribution_of(left, certain).combine(distribution_of(right, certain), function, steps);
  });
}

Operand add_rolls(Machine& machine, const Code& code, const Operand& left, const Operand& right) {
  std::list<Distribution> certain;
  return rolled(machine, code, Operand::of(0.0), [&](std::int64_t& steps) {
    return distribution_of(left, certain).plus(distribution_of(right, certain), steps);
  });
}

Operand run_roll(Machine& machine, const Code& code) {
  return for_numbers(machine, code, code.children[0], [&](double count) {
    return for_numbers(machine, code, code.children[1], [&](double sides) {
      return rolled(machine, code, Operand::of(0.0),
                    [&](std::int64_t& steps) { return Distribution::dice(count, sides, steps); });
    });
  });
}

Operand run_happens(Machine& machine, const Code& code) {
  return for_numbers(machine, code, code.children[0], [&](double chance) {
    return rolled(machine, code, Operand::truth(false),
                  [&](std::int64_t& /*steps*/) { return Distribution::happens(chance); });
  });
}

Operand run_pick(Machine& machine, const Code& code) {
  const Code& list = code.children[0];
  Operand selected = machine.run(list);
  Operand all_weights = selected.is_lack() ? selected : numbers_over(machine, list, selected.list(), code.children[1]);
  if (all_weights.is_lack()) return all_weights;
  std::vector<Operand> results;
  std::vector<double> weights;
  for (std::size_t index = 0; index < selected.list().size; ++index) {
    const double weight = all_weights.list().items[index];
    if (weight == 0) continue;
    machine.spend(code.cost);
    if (results.emplace_back(machine.run_for(list, selected.list()[index], code.children[2])).is_lack())
      return results.back();
    weights.push_back(weight);
  }
  if (results.empty()) return machine.fault(code, fmt::format("no item of `{}` has any weight", list.words()));
  return mixed(machine, code, results, weights);
}

Operand run_draw(Machine& machine, const Code& code) {
  const Code& list = code.children[0];
  Operand selected = machine.run(list);
  if (selected.is_lack()) return selected;
  Operand copies = numbers_over(machine, list, selected.list(), code.children[1]);
  if (copies.is_lack()) return copies;
  std::vector<Distribution::Cards> deck;
  for (std::size_t index = 0; index < selected.list().size; ++index) {
    if (copies.list().items[index] == 0) continue;
    machine.spend(code.cost);
    const Operand value = machine.run_for(list, selected.list()[index], code.children[3]);
    if (!value.is_number()) return machine.refuse(code.children[3], value, Type::Number);
    deck.push_back({value.number, copies.list().items[index]});
  }
  return for_numbers(machine, code, code.children[2], [&](double count) {
    return rolled(machine, code, Operand::of(0.0),
                  [&](std::int64_t& steps) { return Distribution::draw(deck, count, steps); });
  });
}

Operand run_measure(Machine& machine, const Code& code) {
  const Type type = code.calls(Builtin::Chance) ? Type::Truth : Type::Number;
  const Operand value = machine.run(code.children[0]);
  if (!value.gives(type)) return machine.refuse(code.children[0], value, type);
  std::list<Distribution> certain;
  const Distribution& roll = distribution_of(value, certain);
  machine.spend(roll.outcomes().size());
  if (!code.calls(Builtin::Percentile)) return Operand::of(type == Type::Truth ? roll.chance() : roll.average());
  const Operand share = machine.run(code.children[1]);
  if (!share.is_number()) return machine.refuse(code.children[1], share, Type::Number);
  const Result<double> outcome = roll.percentile(share.number);
  return outcome ? Operand::of(*outcome) : machine.fault(code.children[1], as_clause(outcome.error().reason));
}

}  // namespace opengdd::evaluator
