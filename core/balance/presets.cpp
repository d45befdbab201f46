#include "core/balance/presets.hpp"

#include <algorithm>
#include <set>

#include "core/index/paths.hpp"
#include "core/model/design.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostAnswersForKey = 1000;
constexpr std::size_t kMostCombinationsTested = 10'000;

bool can_be_answered(const Quantity& quantity) { return !quantity.is_record_field && quantity.can_move(); }

Range hull_of_both(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

}  // namespace

Presets::Presets(const View& view, const RuleModel& model) : model_(model), effects_(model.quantities.size()) {
  std::set<std::string_view> setting;
  for (const Quantity& quantity : model.quantities) {
    if (!can_be_answered(quantity)) continue;
    const auto sets = assignments_of(view, quantity.name);
    are_known_ = are_known_ && sets.size() <= kMostAnswersForKey;
    for (const auto& set : sets.first(kMostAnswersForKey)) setting.insert(set->question);
  }
  are_known_ = are_known_ && (setting.empty() || is_readable(view, kPersonalizationFile));
  if (!are_known_ || setting.empty()) return;
  for (const std::string_view question : setting) {
    if (const auto options = option_ids_of(view, question); !options.empty()) questions_.push_back({question, options});
  }
  for (std::size_t i = 0; i < effects_.size(); ++i) {
    if (can_be_answered(model.quantities[i])) add_effects(view, i);
  }
}

void Presets::add_effects(const View& view, std::size_t quantity) {
  std::vector<Effect>& effects = effects_[quantity];
  for (const auto& set : assignments_of(view, model_.quantities[quantity].name)) {
    const Range number{set->number, set->number};
    const auto choice = std::ranges::lower_bound(questions_, std::string_view(set->question), {}, &Choice::question);
    if (choice == questions_.end() || choice->question != set->question) {
      effects.push_back({std::nullopt, {}, number});
      continue;
    }
    const auto option = index_among(set->option, choice->options);
    if (!option) continue;
    const auto question = static_cast<std::size_t>(choice - questions_.begin());
    if (effects.empty() || effects.back().question != question) effects.push_back({question, {}, number});
    effects.back().by_option[*option] = set->number;
    effects.back().hull = hull_of_both(effects.back().hull, number);
  }
}

TypedPairs Presets::answers_in(const Combination& combination) const {
  TypedPairs answers;
  for (std::size_t i = 0; i < combination.size(); ++i) {
    if (combination[i] != 0) answers.emplace_back(questions_[i].question, questions_[i].options[combination[i]]);
  }
  return answers;
}

Box Presets::bounds(const Combination& partial, Box unset, NumberAnswers number_answers) const {
  for (std::size_t i = 0; i < unset.size(); ++i) {
    Range& range = unset[i];
    // §5 Procedure: a later answer replaces an earlier one.
    for (const auto& [question, by_option, hull] : effects_[i]) {
      if (!question) {
        range = number_answers == NumberAnswers::Default ? hull : model_.quantities[i].freedom();
      } else if (*question >= partial.size()) {
        range = by_option.size() == questions_[*question].options.size() ? hull : hull_of_both(range, hull);
      } else if (const auto set = by_option.find(partial[*question]); set != by_option.end()) {
        range = {set->second, set->second};
      }
    }
  }
  return unset;
}

RuleModel Presets::answered(const Combination& combination, NumberAnswers number_answers) const {
  RuleModel model = model_;
  if (questions_.empty()) return model;
  for (std::size_t i = 0; i < effects_.size(); ++i) {
    Quantity& quantity = model.quantities[i];
    if (effects_[i].empty()) continue;
    quantity.by_default.reset();
    bool is_fixed = false;
    for (const auto& [question, by_option, hull] : effects_[i]) {
      if (question && !by_option.contains(combination[*question])) continue;
      quantity.by_default = question ? by_option.at(combination[*question]) : hull.low;
      is_fixed = question || number_answers == NumberAnswers::Default;
    }
    if (!is_fixed) continue;
    const double number = *quantity.by_default;
    quantity = {.name = quantity.name, .written = number, .range = Range{number, number}};
  }
  return model;
}

Presets::SearchEnd Presets::search(const Test& is_ruled_out, const Test& stops_at) const {
  Combination combination;
  for (std::size_t tested = 0; are_known_ && tested < kMostCombinationsTested; ++tested) {
    if (!is_ruled_out(combination)) {
      if (combination.size() < questions_.size()) {
        combination.push_back(0);
        continue;
      }
      if (stops_at(combination)) return SearchEnd::Stopped;
    }
    while (!combination.empty() && ++combination.back() == questions_[combination.size() - 1].options.size())
      combination.pop_back();
    if (combination.empty()) return SearchEnd::Exhausted;
  }
  return SearchEnd::GaveUp;
}

PresetProof prove_under_presets(const View& view, const RuleModel& model, const PresetExemption& is_exempt) {
  const Presets presets(view, model);
  const Box freedom = box_of(model);
  Enclosure enclosure(model.rule());
  PresetProof result{{}, model};
  std::size_t steps = 0;
  const auto holds = [&](const Presets::Combination& partial) {
    steps += model.rule().size();
    return enclosure.over(presets.bounds(partial, freedom, Presets::NumberAnswers::Any)) == Truth::Holds;
  };
  const auto is_unproved = [&](const Presets::Combination& combination) {
    if (is_exempt && is_exempt(presets, combination)) return false;
    result.model = presets.answered(combination, Presets::NumberAnswers::Any);
    result.proof = prove(result.model);
    steps += result.proof.steps;
    return result.proof.outlook != Outlook::AlwaysHolds;
  };
  const Presets::SearchEnd end = presets.search(holds, is_unproved);
  if (end != Presets::SearchEnd::Stopped)
    result.proof = {end == Presets::SearchEnd::Exhausted ? Outlook::AlwaysHolds : Outlook::Undecided, {}};
  result.proof.steps = steps;
  return result;
}

Proof prove_for_all_builds(const View& view, const RuleModel& model) {
  Proof overall = prove(model);
  if (overall.outlook == Outlook::AlwaysHolds) return overall;
  const auto is_answered = [&](const Quantity& each) { return !assignments_of(view, each.name).empty(); };
  return std::ranges::any_of(model.quantities, is_answered) ? prove_under_presets(view, model, nullptr).proof : overall;
}

bool is_always_answered(const View& view, std::string_view key) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& set : assignments_of(view, key)) ++counts[set->question];
  return std::ranges::any_of(
      counts, [&](const auto& entry) { return entry.second >= option_ids_of(view, entry.first).size(); });
}

}  // namespace opengdd
