#include "core/balance/preset_builds.hpp"

#include <algorithm>

#include "core/balance/breaking_answers.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostPresetsTried = 256;

}  // namespace

PresetList presets_setting(const View& view, const std::set<std::string>& keys) {
  std::set<std::string_view> questions;
  for (const std::string& key : keys) {
    for (const auto& set : assignments_of(view, key)) questions.insert(set->question);
  }
  // Each preset is followed by those that also answer a later question.
  PresetList list{{TypedPairs()}};
  for (std::size_t next = 0; next < list.presets.size() && list.is_complete; ++next) {
    const TypedPairs shorter = list.presets[next];
    for (auto question = shorter.empty() ? questions.begin() : questions.upper_bound(shorter.back().first);
         question != questions.end(); ++question) {
      const auto options = option_ids_of(view, *question);
      for (std::size_t i = 1; i < options.size() && list.is_complete; ++i) {
        list.is_complete = list.presets.size() <= kMostPresetsTried;
        if (list.is_complete) list.presets.emplace_back(shorter).emplace_back(*question, options[i]);
      }
    }
  }
  list.presets.erase(list.presets.begin());
  return list;
}

PresetList presets_affecting(const Criterion& criterion, const Build& build) {
  if (build.view().entry(kPersonalizationFile) == nullptr) return {};
  return presets_setting(build.view(), criterion.inputs(build).keys);
}

std::optional<std::vector<TypedPairs>> search_presets(const Design& design, const Criterion& criterion,
                                                      const Record& record, const Build& build, std::size_t& steps) {
  constexpr std::size_t kStepsOfAModelledName = 100;
  const auto rule = plain_rule_of(design, criterion, record);
  auto model = rule ? RuleModel::with_ranged_followers(build.formulas(), *rule) : std::nullopt;
  if (!model) return std::nullopt;
  steps += model->rule().size() + kStepsOfAModelledName * model->quantities.size();
  const NumbersByName& rewritten = build.scenario().rewritten;
  for (Quantity& quantity : model->quantities) {
    // An open follower that some answers set is computed under the others, which the model does not show.
    if (quantity.is_open && build.formulas().of(quantity)) return std::nullopt;
    if (const auto number = rewritten.find(quantity.name); number != rewritten.end()) quantity.written = number->second;
    if (quantity.written && quantity.can_move()) quantity.range = Range{*quantity.written, *quantity.written};
  }
  std::vector<TypedPairs> presets;
  std::ranges::transform(answers_breaking(design, *model, steps), std::back_inserter(presets),
                         &BreakingAnswers::answers);
  return presets;
}

bool extends_any(const TypedPairs& preset, std::span<const TypedPairs> parts) {
  return std::ranges::any_of(parts, [&](const TypedPairs& part) { return std::ranges::includes(preset, part); });
}

std::string describe_preset(const TypedPairs& answers) {
  std::vector<std::string> parts(answers.size());
  std::ranges::transform(answers, parts.begin(), [](const auto& answer) { return answer.first + '=' + answer.second; });
  return join(parts, ", ");
}

const Build& PresetBuilds::under(const TypedPairs& answers) {
  if (answers.empty()) return by_default_;
  if (const auto known = builds_.find(answers); known != builds_.end()) return known->second;
  if (builds_.size() > kMostPresetsTried) builds_.clear();
  return builds_.emplace(answers, by_default_.with({.answers = answers, .rewritten = by_default_.scenario().rewritten}))
      .first->second;
}

PresetList PresetBuilds::presets_for(const Criterion& criterion) {
  constexpr std::size_t kFewPresets = 64;
  if (!all_presets_) {
    std::set<std::string> keys;
    for (const Question& question : questions_of(by_default_.view())) {
      for (const Option& option : question.options) {
        for (const Setter& set : option.sets) keys.emplace(set.key);
      }
    }
    all_presets_ = presets_setting(by_default_.view(), keys);
  }
  // Finding what each rule of a chain reads would cost the square of its length.
  const bool tries_all = criterion.kind == Criterion::Kind::Rule && all_presets_->presets.size() <= kFewPresets;
  return tries_all ? *all_presets_ : presets_affecting(criterion, by_default_);
}

std::vector<PresetFailure> PresetBuilds::failures_of(const Criterion& criterion, std::span<const Record> records,
                                                     std::span<const TypedPairs> presets) {
  std::vector<PresetFailure> failures;
  std::vector<std::vector<TypedPairs>> causes(records.size());
  const auto try_preset = [&](const TypedPairs& answers) {
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (extends_any(answers, causes[i])) continue;
      Judgement judgement = criterion.judge(under(answers), records[i]);
      if (judgement.fails()) failures.push_back({causes[i].emplace_back(answers), records[i].id, std::move(judgement)});
    }
  };
  try_preset({});
  std::ranges::for_each(presets, try_preset);
  return failures;
}

std::vector<PresetFailure> PresetBuilds::failures_of(const Design& design, const Criterion& criterion,
                                                     PresetList list) {
  const std::vector<Record> records = criterion.records(design);
  std::size_t steps = 0;
  for (const Record& record : records) {
    if (list.is_complete || list.presets.size() > 2 * kMostPresetsTried) break;
    for (TypedPairs& found :
         search_presets(design, criterion, record, by_default_, steps).value_or(std::vector<TypedPairs>())) {
      if (!is_among(found, list.presets)) list.presets.push_back(std::move(found));
    }
  }
  return failures_of(criterion, records, list.presets);
}

void add_preset_names(std::span<const PresetFailure> failures, std::vector<std::string>& names) {
  for (const PresetFailure& failure : failures) {
    std::string name = describe_preset(failure.answers);
    if (!name.empty() && !is_among(name, names)) names.push_back(std::move(name));
  }
}

}  // namespace opengdd
