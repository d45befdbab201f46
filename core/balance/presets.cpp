#include "core/balance/presets.hpp"

#include "core/balance/number_line.hpp"
#include "core/index/paths.hpp"
#include "core/model/questions.hpp"

namespace opengdd {
namespace {

/// Every rule is tried with every combination, so they are bounded, and so are the answers that set one key.
constexpr std::size_t kMostCombinations = 1000;

}  // namespace

Presets::Presets(const View& view, const RuleModel& model) : view_(view), model_(model) {
  std::set<std::string_view> setting;
  for (const Quantity& quantity : model.quantities) {
    if (quantity.is_record_field || !quantity.can_move()) continue;
    const auto sets = assignments_of(view, quantity.name);
    is_exhaustive_ = is_exhaustive_ && sets.size() <= kMostCombinations;
    for (const auto& set : sets.first(kMostCombinations)) setting.insert(set->question);
  }
  if (!setting.empty() && !is_readable(view, kPersonalizationFile)) is_exhaustive_ = false;
  for (const std::string_view question : setting) {
    if (const auto options = option_ids_of(view, question); is_exhaustive_ && !options.empty())
      questions_.push_back({question, options});
  }
  list_combinations();
}

void Presets::list_combinations() {
  std::size_t count = 1;
  for (const Choice& choice : questions_) count = std::min(count * choice.options.size(), kMostCombinations + 1);
  is_exhaustive_ = is_exhaustive_ && count <= kMostCombinations;
  combinations_.emplace_back(questions_.size());
  for (std::size_t question = 0; question < questions_.size(); ++question) {
    const std::size_t earlier = is_exhaustive_ ? combinations_.size() : 1;
    for (std::size_t option = 1; option < questions_[question].options.size(); ++option) {
      for (std::size_t i = 0; i < earlier && combinations_.size() < kMostCombinations; ++i) {
        combinations_.emplace_back(Combination(combinations_[i]))[question] = option;
      }
    }
  }
}

RuleModel Presets::answered(const Combination& combination, NumberAnswers number_answers) const {
  RuleModel model = model_;
  if (questions_.empty()) return model;
  for (Quantity& quantity : model.quantities) {
    if (quantity.is_record_field || !quantity.can_move()) continue;
    quantity.by_default.reset();
    bool is_fixed = false;
    // §5 Procedure: a later answer replaces an earlier one.
    for (const auto& set : assignments_of(view_, quantity.name)) {
      const auto choice = std::ranges::lower_bound(questions_, std::string_view(set->question), {}, &Choice::question);
      const bool is_choice = choice != questions_.end() && choice->question == set->question;
      if (is_choice &&
          choice->options[combination[static_cast<std::size_t>(choice - questions_.begin())]] != set->option)
        continue;
      quantity.by_default = set->number;
      is_fixed = is_choice || number_answers == NumberAnswers::Default;
    }
    if (is_fixed)
      quantity = {.name = quantity.name,
                  .written = quantity.by_default,
                  .range = Range{*quantity.by_default, *quantity.by_default}};
  }
  return model;
}

Proof prove_for_all_builds(const View& view, const RuleModel& model) {
  Proof overall = prove(model);
  if (overall.outlook == Outlook::AlwaysHolds) return overall;
  const Presets presets(view, model);
  if (presets.questions().empty() || !presets.is_exhaustive()) return overall;
  overall = {Outlook::AlwaysHolds, {}, overall.steps};
  for (const Presets::Combination& combination : presets.combinations()) {
    Proof proof = prove(presets.answered(combination));
    proof.steps = overall.steps += proof.steps;
    if (proof.outlook != Outlook::AlwaysHolds) return proof;
  }
  return overall;
}

bool is_beyond_the_builder(const RuleModel& model, std::size_t& steps) {
  constexpr std::size_t kMostBoxes = 64;
  Enclosure enclosure(model.rule());
  std::deque<Box> boxes{box_of(model)};
  for (std::size_t tried = 0; !boxes.empty(); boxes.pop_front()) {
    Box& box = boxes.front();
    steps += model.rule().size();
    const Truth truth = enclosure.narrow(box);
    if (truth == Truth::Fails) continue;
    const auto widest =
        std::ranges::max_element(box, {}, [](const Range& range) { return range.high / 2 - range.low / 2; });
    if (truth == Truth::Holds || ++tried == kMostBoxes || widest->low == widest->high) return false;
    const Range whole = *widest;
    *widest = {whole.low, cut_in(whole)};
    boxes.push_back(box);
    *widest = {next_above(cut_in(whole)), whole.high};
    boxes.push_back(box);
  }
  return true;
}

bool is_always_answered(const View& view, std::string_view key) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& set : assignments_of(view, key)) ++counts[set->question];
  return std::ranges::any_of(
      counts, [&](const auto& entry) { return entry.second >= option_ids_of(view, entry.first).size(); });
}

}  // namespace opengdd
