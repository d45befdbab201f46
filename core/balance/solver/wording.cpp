#include "core/balance/solver/wording.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/balance/wording.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string describe_lock_out_of_range(const View& view, const std::string& key) {
  const Quantity quantity = *quantity_of(view, key);
  return fmt::format("`{}` is locked at {}, which is outside its range, {}. Unlock it, or widen the range.", key,
                     format_outside(*quantity.written, *quantity.range), describe_range(*quantity.range));
}

std::string way_out_of(const Solution& solution) {
  const Conflict& conflict = solution.conflict;
  if (!conflict.locks.empty()) {
    return fmt::format("{} the cause: unlock {}.", conflict.locks.size() == 1 ? "A lock is" : "Locks are",
                       list_of(conflict.locks, conflict.needs_all_unlocked ? "and" : "or"));
  }
  if (!conflict.counts.empty()) {
    return fmt::format(
        "Only a fraction in {} would do, and a count stays whole. For a number that is no count, write its range with "
        "decimal points, as in [1.0, 5.0].",
        list_of(conflict.counts, "and"));
  }
  if (solution.answered.empty()) return "Change a rule, or give a number a wider range.";
  return fmt::format("An answer sets {}, so change that answer, a rule or a range.", list_of(solution.answered, "and"));
}

Explanation describe_conflict(const View& view, const Solution& solution) {
  const Conflict& conflict = solution.conflict;
  if (conflict.requirements.empty()) return {describe_lock_out_of_range(view, conflict.locks.front())};
  const std::size_t count = conflict.requirements.size();
  std::string aim = count == 1 ? "make this rule hold" : fmt::format("make these {} rules hold together", count);
  if (!std::ranges::all_of(conflict.requirements, &Requirement::is_goal)) aim = describe_aim(conflict.requirements);
  Explanation text{fmt::format("No numbers that may move can {}. {}{}", aim,
                               conflict.is_minimal ? "" : "Not all of them may be needed for that. ",
                               way_out_of(solution))};
  for (const Requirement& requirement : conflict.requirements) {
    std::string line = fmt::format("{}: {}", requirement.name, requirement.rule->line);
    if (!is_among(line, text.lines)) text.lines.push_back(std::move(line));
  }
  return text;
}

std::string describe_success(const Solution& solution) {
  std::string scope =
      solution.changes.empty() ? "" : fmt::format(" with {} changed", count_of(solution.changes.size(), "number"));
  if (solution.has_untried_presets || !solution.false_under.empty())
    scope += scope.empty() ? " under these answers" : ", under these answers";
  std::string text =
      solution.other_errors == 0
          ? fmt::format("Every rule holds{}.", scope)
          : fmt::format("No rule of tuning.json is false{}, but the package fails validation for {} elsewhere.", scope,
                        count_of(solution.other_errors, "error"));
  if (!solution.checks_left_false.empty())
    text += fmt::format(" No numbers were found that mend {}, which some record fails.",
                        list_of(solution.checks_left_false, "and"));
  if (!solution.unreadable_checks.empty())
    text += fmt::format(" This leaves out {}, which cannot be read.", list_of(solution.unreadable_checks, "and"));
  if (solution.false_under.empty())
    return solution.has_untried_presets ? text + " There are too many presets to try them all." : text;
  std::vector<std::string> broken;
  broken.reserve(solution.false_under.size());
  for (const auto& [name, presets] : solution.false_under)
    broken.push_back(fmt::format("`{}` with `{}`", shortened(name), presets.front()));
  return fmt::format("{} Still broken: {}. Choose those answers to see why, or to solve for them.", text,
                     in_a_sentence(std::move(broken), "and"));
}

}  // namespace

std::string_view name_of(Solution::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"holds", "solved", "conflict", "undecided"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::string describe_requirement(const Requirement& requirement) {
  constexpr std::array<std::string_view, 4> kNouns{"rule", "check", "the limit", "a valid result for"};
  std::string text = fmt::format("{} `{}`", kNouns.at(static_cast<std::size_t>(requirement.kind)), requirement.name);
  if (!requirement.owner.empty()) text += fmt::format(" of `{}`", requirement.owner);
  std::vector<std::string> answers;
  for (const auto& [question, answer] : requirement.kept_under.value_or(TypedPairs()))
    answers.push_back(fmt::format("{}={}", question, answer));
  return answers.empty() ? text : fmt::format("{} with {}", text, list_of(answers, "and"));
}

std::string describe_aim(std::span<const Requirement> requirements) {
  std::vector<std::string_view> goals;
  std::vector<std::string> kept;
  for (const Requirement& requirement : requirements) {
    if (requirement.is_goal() || requirement.is_to_mend) {
      if (!is_among(requirement.name, goals)) goals.emplace_back(requirement.name);
    } else {
      kept.push_back(describe_requirement(requirement));
    }
  }
  std::vector<std::string> parts;
  if (!goals.empty()) parts.push_back(fmt::format("make {} hold", list_of(goals, "and")));
  if (!kept.empty()) parts.push_back("keep " + in_a_sentence(std::move(kept), "and"));
  return parts.empty() ? "make every rule hold" : join(parts, " and ");
}

Explanation describe_solution(const View& view, const Solution& solution) {
  if (solution.status == Solution::Status::Undecided) return {"Undecided. " + solution.obstacle};
  if (solution.status == Solution::Status::Conflict) return describe_conflict(view, solution);
  Explanation text{describe_success(solution)};
  const auto shown = [](double number) { return format_readable(number, Digits::Full); };
  for (const auto& [name, number] : solution.changes) {
    const auto written = quantity_of(view, name).value_or(Quantity()).written;
    const auto [from, to] =
        written ? format_apart(*written, number, Digits::Full)
                : std::pair(std::string(formula_for(view, name) == nullptr ? "no guess" : "missing"), shown(number));
    text.lines.push_back(fmt::format("{}: {} -> {}", name, from, to));
  }
  for (const auto& [name, number] : solution.guesses)
    text.lines.push_back(fmt::format("{} has no guess yet, and {} would do.", name, shown(number)));
  return text;
}

}  // namespace opengdd
