#include "core/balance/solver/regressions.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "core/balance/followers.hpp"
#include "core/balance/presets.hpp"
#include "core/model/name.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct Breakage {
  Requirement requirement;
  double slack = 0;
};

/// A line as arithmetic over what is written or answered, with the numbers before and after a change.
class ChangedLine {
 public:
  ChangedLine(Formulas& formulas, RuleModel model, const NumbersByName& changes) : model_(std::move(model)) {
    // An open follower that only some answers set is no plain number, so its inputs' questions matter too.
    for (std::size_t i = 0; i < model_.quantities.size(); ++i) {
      const Quantity quantity = model_.quantities[i];
      const auto formula = quantity.is_open ? formulas.of(quantity) : std::nullopt;
      for (const std::string_view name : input_names_of(formula)) {
        const auto input = quantity_of(formulas.view(), name);
        if (input && !model_.index_of(input->name)) model_.quantities.push_back(*input);
      }
      const auto changed = changes.find(quantity.name);
      const auto box_around = [&](std::optional<double> number) {
        return number && !formula ? Range{*number, *number} : kEveryNumber;
      };
      before_.push_back(box_around(quantity.written));
      after_.push_back(box_around(changed == changes.end() ? quantity.written : changed->second));
    }
    const auto follower = follower_defined_by(formulas, model_.written_rule());
    conditions_ = model_.rule().with_left_in(follower ? follower->quantity.range : std::nullopt);
    for (const Condition& condition : conditions_) enclosures_.emplace_back(condition);
  }

  const RuleModel& model() const { return model_; }

  /// Whether intervals show that it holds afterwards, or failed before, however the other questions are answered.
  bool cannot_break(const Presets& presets, const Presets::Combination& partial) {
    const Box after = presets.bounds(partial, after_, Presets::NumberAnswers::Default);
    if (std::ranges::all_of(enclosures_, [&](Enclosure& each) { return each.over(after) == Truth::Holds; }))
      return true;
    const Box before = presets.bounds(partial, before_, Presets::NumberAnswers::Default);
    return std::ranges::any_of(enclosures_, [&](Enclosure& each) { return each.over(before) == Truth::Fails; });
  }

  double slack_after(const Presets& presets, const Presets::Combination& combination) const {
    std::vector<double> numbers;
    for (const Range& range : presets.bounds(combination, after_, Presets::NumberAnswers::Default))
      numbers.push_back(std::clamp(0.0, range.low, range.high));
    double least = HUGE_VAL;
    for (const Condition& condition : conditions_)
      least = std::min(least, slack_of(evaluate(condition, numbers), condition.comparison));
    return least;
  }

 private:
  RuleModel model_;
  Box before_;
  Box after_;
  std::vector<Condition> conditions_;
  std::vector<Enclosure> enclosures_;
};

class RegressionSearch {
 public:
  RegressionSearch(const Problem& problem, const NumbersByName& changes) : problem_(problem), changes_(changes) {
    std::vector<std::string_view> changed;
    for (const auto& change : changes) changed.emplace_back(change.first);
    affected_.insert(changed.begin(), changed.end());
    RuleBook book(problem.design, problem.cancellation);
    for (const Follower& follower : followers_of(book, changed)) affected_.emplace(follower.quantity.name);
  }

  Regressions run() && {
    for (const Requirement& goal : problem_.requirements) {
      // Without questions there is one build, in which the changes were made to hold.
      if (!goal.is_goal() || !goal.rule || !has_questions_) continue;
      if (auto found = breakage_of(goal)) result_.broken.push_back(std::move(found->requirement));
    }
    for (const Criterion& criterion : criteria_of(problem_.design)) add_worst_records(criterion);
    return std::move(result_);
  }

 private:
  void add_worst_records(const Criterion& criterion) {
    constexpr std::size_t kMostRecords = 4;
    const FormulaInputs inputs = criterion.inputs(problem_.build);
    const auto is_read = [&](const auto& change) { return is_input(inputs, change.first); };
    if (std::ranges::none_of(changes_, is_read)) return;
    const PresetList presets = presets_setting(problem_.design, inputs.keys);
    std::vector<Breakage> found;
    for (const Record& record : criterion.records(problem_.design)) {
      const Requirement requirement = Requirement::of(problem_.design, criterion, record);
      if (auto each = breakage_of(requirement, presets)) found.push_back(std::move(*each));
    }
    std::ranges::stable_sort(found, {}, &Breakage::slack);
    found.resize(std::min(found.size(), kMostRecords));
    for (Breakage& each : found) result_.broken.push_back(std::move(each.requirement));
  }

  bool breaks_under(const TypedPairs& answers, const Requirement& requirement) {
    problem_.cancellation.poll();
    return !requirement.judge(after_.under(answers)).holds() && requirement.judge(before_.under(answers)).holds();
  }

  /// It waits in every build for an open number that has no guess.
  bool never_held(const RuleModel& model) const {
    return std::ranges::any_of(model.quantities, [&](const Quantity& each) {
      return !each.written && assignments_of(problem_.design, each.name).empty();
    });
  }

  /// `list` is tried where intervals cannot search the presets.
  std::optional<Breakage> breakage_of(Requirement requirement, const PresetList& list = {{}, false}) {
    const auto is_affected = [&](const std::string& name) { return affected_.contains(name); };
    if (requirement.rule && std::ranges::none_of(requirement.rule->names, is_affected)) return std::nullopt;
    Formulas& formulas = problem_.build.formulas();
    const Replacer computed = [&](const Quantity& each) { return formulas.in_a_build(each); };
    auto model = requirement.rule ? RuleModel::of(problem_.design, *requirement.rule, computed) : std::nullopt;
    if (model && never_held(*model)) return std::nullopt;
    // The answers that were asked for may give a number question something other than its default.
    std::vector<TypedPairs> presets{TypedPairs(), problem_.build.scenario().answers};
    if (model) {
      if (auto found = worst_preset(ChangedLine(formulas, std::move(*model), changes_), requirement)) return found;
    } else {
      presets.insert(presets.end(), list.presets.begin(), list.presets.end());
      if (!list.is_complete && has_questions_ && requirement.judge(before_.under({})).holds())
        result_.unsettled = requirement;
    }
    for (const TypedPairs& answers : presets) {
      requirement.kept_under = answers;
      if (breaks_under(answers, requirement)) return Breakage{requirement};
    }
    return std::nullopt;
  }

  std::optional<Breakage> worst_preset(ChangedLine line, Requirement requirement) {
    const Presets presets(problem_.design, line.model());
    Presets::Combination worst;
    const auto breaks = [&](const Presets::Combination& each) {
      return breaks_under(presets.answers_in(each), requirement);
    };
    const auto end =
        presets.search([&](const Presets::Combination& partial) { return line.cannot_break(presets, partial); },
                       [&](const Presets::Combination& each) { return breaks(worst = each); });
    if (end == Presets::SearchEnd::GaveUp) result_.unsettled = requirement;
    if (end != Presets::SearchEnd::Stopped) return std::nullopt;
    // Numbers that keep the worst case tend to keep the milder ones, which saves rounds of solving.
    double least = line.slack_after(presets, worst);
    for (std::size_t question = 0; question < worst.size(); ++question) {
      Presets::Combination other = worst;
      for (other[question] = 0; other[question] < presets.questions()[question].options.size(); ++other[question]) {
        const double slack = line.slack_after(presets, other);
        if (slack >= least || !breaks(other)) continue;
        least = slack;
        worst = other;
      }
    }
    requirement.kept_under = presets.answers_in(worst);
    return Breakage{std::move(requirement), least};
  }

  const Problem& problem_;
  const NumbersByName& changes_;
  bool has_questions_ = !questions_of(problem_.design).empty();
  /// The changed numbers and their followers.
  std::set<std::string, std::less<>> affected_;
  PresetBuilds before_{problem_.build.with({})};
  PresetBuilds after_{problem_.build.with({.rewritten = changes_})};
  Regressions result_;
};

}  // namespace

Regressions regressions_of(const Problem& problem, const NumbersByName& changes) {
  return changes.empty() ? Regressions() : RegressionSearch(problem, changes).run();
}

}  // namespace opengdd
