#include "core/balance/solver/solve.hpp"

#include <algorithm>
#include <utility>

#include "core/balance/following.hpp"
#include "core/balance/solver/regressions.hpp"
#include "core/balance/solver/sampled_search.hpp"
#include "core/balance/solver/search.hpp"
#include "core/balance/solver/wording.hpp"
#include "core/index/paths.hpp"
#include "core/model/contracts.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// For each of the three stages on one group of constraints.
std::size_t steps_for(const System& group) {
  constexpr std::size_t kStepsForEach = 1'000'000;
  constexpr std::size_t kMostSteps = 25'000'000;
  return kStepsForEach * std::min(group.constraints.size() + 2, kMostSteps / kStepsForEach);
}

Solution undecided(std::string obstacle) { return {.obstacle = std::move(obstacle)}; }

Solution nothing_found_for(std::span<const Requirement> unmet) {
  return undecided(
      fmt::format("The search found no numbers that {}, and no proof that there are none.", describe_aim(unmet)));
}

bool is_mended_by_numbers(const Finding& finding) {
  return finding.fault<FalseRule>() != nullptr || finding.code == Code::TuningPinConflict ||
         finding.code == Code::TuningRangeValue;
}

/// Counts the errors that no number can mend. Fails on one in tuning.json or personalization.json, which define the
/// problem.
Result<std::size_t> count_other_errors(const Design& design) {
  std::size_t count = 0;
  for (const auto& [path, file] : design.package().files()) {
    if (path == kBuildRecordFile) continue;
    for (const Finding* finding : findings_of(*file)) {
      if (finding->severity != Severity::Error || is_mended_by_numbers(*finding)) continue;
      if (path == kTuningFile || path == kPersonalizationFile) {
        return Failure{
            fmt::format("{}:{} has an error that no number mends: {}", path, finding->place.line(), finding->message)};
      }
      ++count;
    }
  }
  return count;
}

Result<std::vector<Requirement>> first_requirements(const Design& design) {
  std::vector<Requirement> requirements;
  const std::vector<std::string_view> sampled = rules_reading_results(design);
  for (const RuleEntry& entry : rules_of(design)) {
    if (entry.rule->error)
      return Failure{fmt::format("Rule \"{}\" cannot be read: {}.", entry.name, entry.rule->error->message)};
    for (const std::string& name : entry.rule->names) {
      if (!quantity_of(design, name))
        return Failure{fmt::format("Rule \"{}\" reads `{}`, which is missing or has an error.", entry.name, name)};
    }
    // The design owns this rule.
    requirements.push_back({.name = std::string(entry.name),
                            .rule = {std::shared_ptr<void>(), is_among(entry.name, sampled) ? nullptr : entry.rule}});
  }
  for (ContractLimit& limit : limits_that_contracts_put_on_keys(design)) {
    requirements.push_back({Requirement::Kind::Contract, std::move(limit.name), std::move(limit.contract),
                            std::make_shared<const Rule>(std::move(limit.rule))});
  }
  return requirements;
}

std::vector<std::string_view> keys_out_of_range(const Design& design) {
  std::vector<std::string_view> keys = keys_of(design);
  std::erase_if(keys, [&](std::string_view key) {
    const auto quantity = quantity_of(design, key);
    return !quantity || !quantity->written || formula_for(design, key) != nullptr ||
           quantity->freedom().contains(*quantity->written);
  });
  return keys;
}

/// Whether Builds agree that, with these numbers written, no rule fails where `solve` promises that all hold.
bool is_confirmed(const Problem& problem, const Solution& solution) {
  NumbersByName numbers = solution.changes;
  numbers.insert(solution.guesses.begin(), solution.guesses.end());
  const Build as_written = problem.build.with({.rewritten = numbers, .is_unanswered = true});
  const Build by_default = problem.build.with({.rewritten = numbers});
  const Build as_asked = problem.build.with({.answers = problem.build.scenario().answers, .rewritten = numbers});
  const auto fails = [&](const Requirement& each) {
    return each.is_goal() && each.rule &&
           (by_default.judge(each.name).fails() || as_asked.judge(each.name).fails() ||
            (problem.is_tried_as_written(each.name) && as_written.judge(each.name).fails()));
  };
  const auto can_be_written = [&](const auto& change) {
    const Quantity quantity = *quantity_of(problem.design, change.first);
    return quantity.range.value_or(kEveryNumber).contains(change.second) &&
           (!quantity.must_be_whole || is_whole(change.second));
  };
  return std::ranges::none_of(problem.requirements, fails) && std::ranges::all_of(numbers, can_be_written);
}

Found search_group(const System& group, const Cancellation& cancellation) {
  if (std::ranges::any_of(group.unknowns, [](const Unknown& each) { return each.may_be_count && !each.is_count; })) {
    Work work(steps_for(group), cancellation);
    if (Found found = search(group, Wholeness::LikelyCounts, work); found.point) return found;
  }
  Work work(steps_for(group), cancellation);
  return search(group, Wholeness::Counts, work);
}

std::vector<std::string> answered_in(const Problem& problem, const Conflict& conflict) {
  std::set<std::string> answered;
  for (const Requirement& requirement : conflict.requirements) {
    const Build build = requirement.kept_under ? problem.build.with({*requirement.kept_under}) : problem.build;
    for (const std::string& name : requirement.rule->names) {
      if (build.read(name).origin == Reading::Origin::Answer) answered.insert(name);
    }
  }
  return {answered.begin(), answered.end()};
}

std::vector<Requirement> false_at_start(const Problem& problem, const System& group) {
  const Point start = group.start();
  RequirementSet indices;
  for (const Constraint& constraint : group.constraints) {
    const bool is_false = !evaluate(constraint.condition, picked_for(constraint, start)).holds;
    if (is_false || !problem.requirements[constraint.requirement].is_goal()) indices.insert(constraint.requirement);
  }
  return problem.requirements_at(indices);
}

/// A number for an open key with no guess is written only if it shares a constraint with a changed number.
Solution solution_from(const Design& design, const NumbersByName& differences,
                       const std::set<std::string_view>& beside_changes) {
  Solution solution;
  for (const auto& [name, number] : differences) {
    const bool is_change = quantity_of(design, name)->written || beside_changes.contains(name);
    (is_change ? solution.changes : solution.guesses).emplace(name, number);
  }
  solution.status = solution.changes.empty() ? Solution::Status::Holds : Solution::Status::Solved;
  return solution;
}

/// Decides each group of constraints that shares no unknown with the others by itself.
Solution solve_requirements(const Problem& problem) {
  constexpr std::size_t kMostUndecidedGroups = 3;
  RequirementSet all;
  for (std::size_t i = 0; i < problem.requirements.size(); ++i) {
    if (problem.requirements[i].rule) all.insert(all.end(), i);
  }
  SystemBuilder builder(problem, all);
  for (const std::string_view key : keys_out_of_range(problem.design)) builder.add_key(key);

  const System& system = builder.system();
  std::map<std::string_view, double> found_numbers;
  std::set<std::string_view> beside_changes;
  std::vector<Requirement> unmet;
  std::size_t undecided_groups = 0;
  for (const std::vector<std::size_t>& indices : system.independent_groups()) {
    const System group = system.part(indices);
    const Found found = search_group(group, problem.cancellation);
    if (!found.point) {
      Work work(steps_for(group), problem.cancellation);
      if (const auto conflict = find_conflict(problem, builder, group, found.hardest, work))
        return {
            .status = Solution::Status::Conflict, .conflict = *conflict, .answered = answered_in(problem, *conflict)};
      std::ranges::move(false_at_start(problem, group), std::back_inserter(unmet));
      if (++undecided_groups == kMostUndecidedGroups) break;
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
  if (undecided_groups > 0) return nothing_found_for(unmet);

  Point point = system.start();
  for (std::size_t i = 0; i < point.size(); ++i)
    point[i] = found_numbers.try_emplace(system.unknowns[i].quantity.name, point[i]).first->second;
  Solution solution = solution_from(problem.design, builder.differences_at(point), beside_changes);
  return is_confirmed(problem, solution) ? solution : nothing_found_for({});
}

/// Intervals meet what they can express. Real builds then confirm everything, and sampling mends what is still false.
Solution solve_with_formulas(const Problem& problem) {
  Solution solution = solve_requirements(problem);
  if (!solution.is_met() || criteria_of(problem.design).empty()) return solution;
  auto [changes, unmet] = complete_by_sampling(problem, solution.changes);
  if (!unmet.empty()) return nothing_found_for(unmet);
  for (const std::string& lock : problem.locks) {
    if (changes.contains(lock))
      return undecided(fmt::format("It found numbers, but `{}` follows from them, and is locked.", lock));
  }
  solution.status = changes.empty() ? Solution::Status::Holds : Solution::Status::Solved;
  solution.changes = std::move(changes);
  return solution;
}

/// The checks and results that fail with the default answers, or with those that were asked for.
std::vector<Requirement> failing_now(const Problem& problem) {
  std::vector<Requirement> found;
  const std::vector<Criterion> criteria = criteria_of(problem.design);
  if (criteria.empty()) return found;
  // Every solution brings stale results up to date, so those need no search.
  const NumbersByName refreshed = with_results(problem.design, {}, Refresh::All, problem.cancellation);
  for (const TypedPairs& answers : std::set{TypedPairs(), problem.build.scenario().answers}) {
    const Build build = problem.build.with({.answers = answers, .rewritten = refreshed});
    for (const Criterion& criterion : criteria) {
      // No numbers make one stored result fit two builds.
      const bool is_stored =
          criterion.kind == Criterion::Kind::Result && keeping_of(problem.design, *criterion.line) == Keeping::Stored;
      if (criterion.kind == Criterion::Kind::Rule || (is_stored && !answers.empty())) continue;
      for (const Record& record : criterion.records(problem.design)) {
        if (!criterion.judge(build, record).fails()) continue;
        Requirement& requirement = found.emplace_back(Requirement::of(problem.design, criterion, record));
        requirement.kept_under = answers;
        requirement.is_to_mend = true;
      }
    }
  }
  return found;
}

/// There are too many presets and records to require them all. So each round requires what the last would have broken.
Solution solve_keeping_what_held(Problem problem) {
  constexpr std::size_t kMostRounds = 24;
  for (std::size_t round = 1;; ++round) {
    Solution solution = solve_with_formulas(problem);
    auto [broken, unsettled] = regressions_of(problem, solution.changes);
    if (broken.empty() && !unsettled) return solution;
    if (broken.empty()) {
      return undecided(fmt::format("It found numbers, but could not try them against {} under every preset.",
                                   describe_requirement(*unsettled)));
    }
    const auto is_new = [&](const Requirement& each) {
      return std::ranges::none_of(problem.requirements, [&](const Requirement& known) {
        return known.name == each.name && known.owner == each.owner && known.kept_under == each.kept_under;
      });
    };
    if (round == kMostRounds || !std::ranges::all_of(broken, is_new))
      return undecided(fmt::format("None of the numbers that it found {}.", describe_aim(broken)));
    std::ranges::move(broken, std::back_inserter(problem.requirements));
  }
}

/// A record's check may be false for the record's own numbers, which no key can mend. That must not stop the rest.
Solution solve_with_false_checks(Problem problem) {
  constexpr std::size_t kMostRecordsMended = 100;
  std::vector<Requirement> of_records;
  for (Requirement& check : failing_now(problem))
    (check.owner.empty() ? problem.requirements : of_records).push_back(std::move(check));
  if (!of_records.empty() && of_records.size() <= kMostRecordsMended) {
    Problem whole = problem;
    whole.requirements.insert(whole.requirements.end(), of_records.begin(), of_records.end());
    if (Solution solution = solve_keeping_what_held(std::move(whole)); solution.status == Solution::Status::Solved)
      return solution;
  }
  Solution solution = solve_keeping_what_held(problem);
  std::set<std::string> names;
  for (const Requirement& check : of_records) {
    if (check.judge(problem.build.with({.answers = *check.kept_under, .rewritten = solution.changes})).fails())
      names.insert(check.name);
  }
  solution.checks_left_false.assign(names.begin(), names.end());
  return solution;
}

/// Finds what a solution does not promise, so that its report claims no more than was shown.
void add_caveats(const Problem& problem, Solution& solution) {
  constexpr std::size_t kMostSteps = 200'000'000;
  const Build build = problem.build.with({.rewritten = solution.changes}).polling(problem.cancellation);
  for (const CheckTally& tally : tallies_of(build)) {
    if (tally.fault) solution.unreadable_checks.push_back(tally.check->name);
  }
  PresetBuilds builds(build);
  const bool is_finished = build.within(kMostSteps, [&] {
    for (const Criterion& criterion : all_criteria_of(problem.design)) {
      const PresetList list = builds.presets_for(criterion);
      if (!list.is_complete) solution.has_untried_presets = true;
      if (list.presets.empty()) continue;
      add_preset_names(builds.failures_of(problem.design, criterion, list),
                       solution.false_under[std::string(criterion.name)]);
    }
  });
  if (!is_finished) solution.has_untried_presets = true;
  std::erase_if(solution.false_under, [](const auto& each) { return each.second.empty(); });
}

}  // namespace

Result<Solution> solve(const Design& design, const TypedPairs& answers, const Locks& locks,
                       const Cancellation& cancellation) {
  if (design.contents(kTuningFile) == nullptr) return undecided("tuning.json is missing or cannot be read.");
  if (!is_readable(design, kPersonalizationFile))
    return undecided("personalization.json cannot be read, so what the answers set is not known.");
  const auto other_errors = count_other_errors(design);
  if (!other_errors) return undecided(other_errors.error().reason);
  for (const std::string& name : locks) {
    if (quantity_of(design, name)) continue;
    return Failure{fmt::format("There is no number `{}` to lock.{}", name,
                               did_you_mean(nearest_name(full_ids(design, kKindOf<names::Key>), name)))};
  }
  for (const std::string_view key : keys_out_of_range(design)) {
    if (locks.contains(key))
      return Solution{.status = Solution::Status::Conflict, .conflict = {.locks = {std::string(key)}}};
  }
  auto requirements = first_requirements(design);
  if (!requirements) return undecided(requirements.error().reason);
  const Problem problem{design, Build(design, {answers}), locks, cancellation, std::move(*requirements)};
  Solution solution = solve_with_false_checks(problem);
  if (solution.is_met()) add_caveats(problem, solution);
  solution.other_errors = *other_errors;
  return solution;
}

}  // namespace opengdd
