// Dice, drops and hands, and how everything else works on them.

#include <algorithm>
#include <iterator>
#include <list>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

std::string as_clause(std::string_view sentence) {
  if (sentence.ends_with('.')) sentence.remove_suffix(1);
  return ascii_lower(sentence.substr(0, 1)).append(sentence.substr(1));
}

using Sources = std::vector<RollSource>;

/// Pays for the work of `make`, which is given the steps that it may take.
Operand rolled(Machine& machine, const Code& code, const Operand& like,
               const std::function<Result<Distribution>(std::int64_t&)>& make, Sources sources = {}) {
  // So much for each outcome that the limit on steps bounds the memory too.
  constexpr std::size_t kStepsOfAnOutcome = 10;
  constexpr std::size_t kStepsOfARoll = 30;
  const auto allowed =
      static_cast<std::int64_t>(std::min<std::uint64_t>(machine.steps_before_pause(), Distribution::kUsualSteps));
  std::int64_t steps_left = allowed;
  Result<Distribution> made = make(steps_left);
  // Work that would run past a pause is not done, and the pause comes now.
  if (!made && allowed < Distribution::kUsualSteps && made.error() == Distribution::too_slow()) steps_left = 0;
  machine.spend(kStepsOfARoll + sources.size() + static_cast<std::size_t>(allowed - steps_left));
  if (!made) return machine.fault(code, as_clause(made.error().reason));
  machine.spend(kStepsOfAnOutcome * made->outcomes().size());
  return Operand::of(Roll{like.with(0), *std::move(made), std::move(sources)});
}

Sources with_sources_of(Sources sources, const Operand& value) {
  if (!value.is(Type::Roll) || value.roll().sources.empty()) return sources;
  Sources both;
  std::ranges::set_union(sources, value.roll().sources, std::back_inserter(both));
  return both;
}

/// A fault where the two share a roll, by whatever names they have reached it. Otherwise it is unset.
Operand check_independent(Machine& machine, const Code& code, const Operand& one, const Operand& other) {
  if (!one.is(Type::Roll) || !other.is(Type::Roll)) return {};
  machine.spend(one.roll().sources.size() + other.roll().sources.size());
  for (const RollSource& source : one.roll().sources) {
    if (source.is_of_other_round || !std::ranges::binary_search(other.roll().sources, source)) continue;
    const std::string name = machine.program().definition(source.definition).name_at(source.row);
    return machine.fault(code, fmt::format("it {0}. Inside `with({1} = {1}, …)`, all that reads it gets the same roll",
                                           two_readings_of(name), shortened(name)));
  }
  return {};
}

/// A plain value is kept in `certain`.
const Distribution& distribution_of(const Operand& value, std::list<Distribution>& certain) {
  return value.is(Type::Roll) ? value.roll().distribution : certain.emplace_back(Distribution::certain(value.number));
}

/// One of `results`, each as often as its weight says. `chooser` is the roll that the weights come from, if any.
Operand mixed(Machine& machine, const Code& code, const std::vector<Operand>& results,
              const std::vector<double>& weights, const Operand& chooser = {}) {
  const Operand& first = results.front().like();
  Sources sources = with_sources_of({}, chooser);
  for (const Operand& each : results) {
    if (!first.is_plain() || !each.gives(first.type) || (first.is(Type::Record) && each.like().owner != first.owner))
      return machine.fault(
          code, fmt::format(
                    "the outcomes of `{}` must be single values of one kind{}", code.words(),
                    first.is(Type::List) ? ". Name one outcome first, as in `with(r = pick(…), count(r.drops))`" : ""));
    if (Operand shared = check_independent(machine, code, chooser, each); shared.is_lack()) return shared;
    sources = with_sources_of(std::move(sources), each);
  }
  const auto mix = [&](std::int64_t& steps) {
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
  };
  return rolled(machine, code, first, mix, std::move(sources));
}

Operand for_numbers(Machine& machine, const Code& code, const Code& argument,
                    const std::function<Operand(double)>& result) {
  const Operand value = machine.run(argument);
  if (!value.gives(Type::Number)) return machine.refuse(argument, value, Type::Number);
  return for_outcomes(machine, code, value, [&](const Operand& number) { return result(number.number); });
}

}  // namespace

Operand for_outcomes(Machine& machine, const Code& code, const Operand& value, const OperandFunction& result) {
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
  return mixed(machine, code, results, weights, value);
}

Operand combine_rolls(Machine& machine, const Code& code, const Operand& like, const Operand& left,
                      const Operand& right, const std::function<double(double, double)>& function) {
  if (Operand shared = check_independent(machine, code, left, right); shared.is_lack()) return shared;
  std::list<Distribution> certain;
  const Distribution& one = distribution_of(left, certain);
  const Distribution& other = distribution_of(right, certain);
  const auto combine = [&](std::int64_t& steps) {
    return function ? one.combine(other, function, steps) : one.plus(other, steps);
  };
  return rolled(machine, code, like, combine, with_sources_of(with_sources_of({}, left), right));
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

Operand pick_from(Machine& machine, const Code& code, const List& items) {
  const Code& list = code.children[0];
  Operand all_weights = numbers_over(machine, list, items, code.children[1]);
  if (all_weights.is_lack()) return all_weights;
  std::vector<Operand> results;
  std::vector<double> weights;
  for (std::size_t index = 0; index < items.size; ++index) {
    const double weight = all_weights.list().items[index];
    if (weight == 0) continue;
    machine.spend(code.cost);
    if (results.emplace_back(machine.run_for(list, items[index], code.children[2])).is_lack()) return results.back();
    weights.push_back(weight);
  }
  if (results.empty()) return machine.fault(code, fmt::format("no item of `{}` has any weight", list.words()));
  return mixed(machine, code, results, weights);
}

Operand draw_from(Machine& machine, const Code& code, const List& items) {
  const Code& list = code.children[0];
  Operand copies = numbers_over(machine, list, items, code.children[1]);
  if (copies.is_lack()) return copies;
  std::vector<Distribution::Cards> deck;
  for (std::size_t index = 0; index < items.size; ++index) {
    if (copies.list().items[index] == 0) continue;
    machine.spend(code.cost);
    const Operand value = machine.run_for(list, items[index], code.children[3]);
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
