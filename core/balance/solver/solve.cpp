#include "core/balance/solver/solve.hpp"

#include "core/balance/solver/search.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/model/name.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// For each of the three stages on one group of constraints, and for a first search of all groups.
std::size_t steps_for(std::size_t constraints) {
  constexpr std::size_t kStepsForEach = 1'000'000;
  constexpr std::size_t kMostSteps = 25'000'000;
  return std::min(kStepsForEach * (constraints + 2), kMostSteps);
}

std::optional<Failure> obstacle_to_solving(const Design& design, const std::vector<RuleEntry>& rules) {
  if (!are_keys_known(design)) return Failure{"tuning.json is missing or cannot be read."};
  if (!is_readable(design, kPersonalizationFile))
    return Failure{"personalization.json cannot be read, so what the answers set is not known."};
  for (const RuleEntry& entry : rules) {
    if (entry.rule->error)
      return Failure{fmt::format("Rule \"{}\" cannot be read: {}.", entry.name, entry.rule->error->message)};
    for (const std::string& name : entry.rule->names) {
      if (!quantity_of(design, name))
        return Failure{fmt::format("Rule \"{}\" reads `{}`, which is missing or has an error.", entry.name, name)};
    }
  }
  return std::nullopt;
}

/// Puts each rule, as it is written, through the evaluator that the checks use.
bool is_confirmed(const RuleBook& book, const SystemBuilder& builder, const std::vector<RuleEntry>& rules,
                  const Point& point) {
  for (const RuleEntry& entry : rules) {
    for (const Scenario scenario : builder.scenarios()) {
      std::vector<double> numbers;
      for (const std::string& name : entry.rule->names) {
        if (const auto number = builder.number_at(point, name, scenario)) numbers.push_back(*number);
      }
      if (numbers.size() == entry.rule->names.size() && !evaluate(*entry.rule, numbers).holds) return false;
    }
  }
  return std::ranges::all_of(builder.differences_at(point), [&](const auto& change) {
    const Quantity quantity = *book.quantity(change.first);
    return quantity.range.value_or(kEveryNumber).contains(change.second) &&
           (!quantity.must_be_whole || is_whole(change.second));
  });
}

Found search_group(const System& group, const Cancellation& cancellation) {
  const bool has_counts = std::ranges::any_of(
      group.unknowns, [](const Unknown& each) { return each.quantity.looks_whole() && !each.quantity.must_be_whole; });
  if (has_counts) {
    Work work(steps_for(group.constraints.size()), cancellation);
    if (Found found = search(group, Wholeness::Preferred, work); found.point) return found;
  }
  Work work(steps_for(group.constraints.size()), cancellation);
  return search(group, Wholeness::Required, work);
}

/// A first guess is written only beside other changes that count on it.
void sort_differences(const RuleBook& book, NumbersByName differences, const std::set<std::string_view>& beside_changes,
                      Solution& solution) {
  for (auto& [name, number] : differences) {
    const bool is_change = book.quantity(name)->written || beside_changes.contains(name);
    (is_change ? solution.changes : solution.guesses).emplace(name, number);
  }
  solution.status = solution.changes.empty() ? Solution::Status::Holds : Solution::Status::Solved;
}

bool all_hold(RuleBook& book, const std::vector<RuleEntry>& rules) {
  return std::ranges::all_of(rules, [&](const RuleEntry& entry) {
    const RuleModel* model = book.model(entry.name);
    return model != nullptr && model->numbers_in(Environment::Defaults) && !model->failing_environment();
  });
}

enum class Conflicts : std::uint8_t { Sought, Ignored };

Solution solve_in(RuleBook& book, const Locks& locks, const std::vector<RuleEntry>& rules,
                  std::vector<Scenario> scenarios, Conflicts conflicts) {
  constexpr std::size_t kMostFailedGroups = 3;
  std::set<std::string_view> rule_names;
  for (const RuleEntry& entry : rules) rule_names.insert(entry.name);
  const SystemBuilder builder(book, locks, rule_names, std::move(scenarios));
  if (!builder.is_complete()) {
    if (all_hold(book, rules)) return {.status = Solution::Status::Holds};
    return {.obstacle = Failure{"Some rule is too long to solve with its formulas written out."}};
  }

  const System& system = builder.system();
  std::map<std::string_view, double> found_numbers;
  std::set<std::string_view> beside_changes;
  std::size_t failed_groups = 0;
  for (const std::vector<std::size_t>& indices : system.independent_groups()) {
    const System group = system.part(indices);
    const Found found = search_group(group, book.cancellation());
    if (!found.point) {
      if (conflicts == Conflicts::Ignored) return {};
      Work work(steps_for(indices.size()), book.cancellation());
      if (auto conflict = find_conflict(book, locks, group, found.hardest, work))
        return {.status = Solution::Status::Conflict, .conflict = std::move(*conflict)};
      if (++failed_groups == kMostFailedGroups) break;
      continue;
    }
    const bool has_change = !std::ranges::equal(group.unknowns, *found.point, [](const Unknown& each, double number) {
      return each.quantity.written.value_or(number) == number;
    });
    for (std::size_t i = 0; i < group.unknowns.size(); ++i) {
      found_numbers[group.unknowns[i].quantity.name] = (*found.point)[i];
      if (has_change) beside_changes.insert(group.unknowns[i].quantity.name);
    }
  }

  Point point = system.start();
  for (std::size_t i = 0; i < point.size(); ++i)
    point[i] = found_numbers.try_emplace(system.unknowns[i].quantity.name, point[i]).first->second;
  if (failed_groups > 0 || !is_confirmed(book, builder, rules, point)) {
    return {.obstacle = Failure{
                "The search ended with no numbers that make every rule hold, and no proof that there are none."}};
  }
  Solution solution;
  sort_differences(book, builder.differences_at(point), beside_changes, solution);
  return solution;
}

NumbersByName answered_in(const RuleBook& book, const Conflict& conflict) {
  NumbersByName answered;
  for (const std::string_view rule : conflict.rules) {
    for (const std::string& name : find_rule(book.design(), rule)->names) {
      if (const auto answer = book.quantity(name)->by_default) answered.emplace(name, *answer);
    }
  }
  return answered;
}

std::vector<std::string_view> rules_broken_by(const RuleBook& book, const std::vector<RuleEntry>& rules,
                                              const NumbersByName& changes) {
  RuleBook before(book.design(), book.cancellation());
  RuleBook after(book.design(), book.cancellation(), {changes, {}});
  const auto fails = [](const RuleModel* model) { return model != nullptr && model->failing_environment(); };
  std::vector<std::string_view> broken;
  for (const RuleEntry& entry : rules) {
    if (fails(after.model(entry.name)) && !fails(before.model(entry.name))) broken.push_back(entry.name);
  }
  return broken;
}

}  // namespace

std::optional<Failure> fault_of_locks(const View& view, const Locks& locks) {
  for (const std::string& name : locks) {
    if (quantity_of(view, name) || !are_keys_known(view)) continue;
    return Failure{fmt::format("There is no number `{}` to lock.{}", name,
                               did_you_mean(nearest_name(full_ids(view, kKindOf<names::Key>), name)))};
  }
  return std::nullopt;
}

Solution solve(RuleBook& book, const Locks& locks) {
  const std::vector<RuleEntry> rules = rules_of(book.design());
  if (auto obstacle = obstacle_to_solving(book.design(), rules)) return {.obstacle = std::move(obstacle)};
  Solution solution = solve_in(book, locks, rules, scenarios_of(book), Conflicts::Sought);
  solution.answered = answered_in(book, solution.conflict);
  if (solution.status != Solution::Status::Solved || !book.supposition().answered) return solution;
  solution.breaks = rules_broken_by(book, rules, solution.changes);
  if (solution.breaks.empty()) return solution;
  Solution for_all =
      solve_in(book, locks, rules, {Scenario::Written, Scenario::Defaults, Scenario::Answered}, Conflicts::Ignored);
  if (for_all.status == Solution::Status::Solved) return for_all;
  return solution;
}

}  // namespace opengdd
