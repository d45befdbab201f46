#include "core/balance/advice.hpp"

#include <set>

#include "core/balance/wording.hpp"
#include "core/format/paths.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Every rule is tried with every answer that sets one of its numbers, so the answers are bounded.
constexpr std::size_t kMostAnswersTried = 1000;

std::string witness_data(std::string_view rule, const RuleModel& model, std::span<const double> numbers) {
  std::vector<std::string> members;
  for (const auto& [name, number] : model.numbers_by_name(numbers)) {
    members.push_back(fmt::format("{}:{}", quote_json(name), format_number(number)));
  }
  return fmt::format(R"({{"rule":{},"witness":{{{}}}}})", quote_json(rule), join(members, ","));
}

void advise_on_witness(Check& check, const RuleEntry& entry, const RuleModel& model, std::span<const double> witness) {
  std::vector<const Quantity*> moved;
  for (std::size_t i = 0; i < witness.size(); ++i) {
    if (witness[i] != model.quantities[i].number_in(Environment::Defaults)) moved.push_back(&model.quantities[i]);
  }
  // A record field cannot have a range, so its rule is already all that the designer can do.
  if (std::ranges::any_of(moved, &Quantity::is_record_field)) return;

  Finding& finding = check.report(Code::AdviceRuleBreakable, entry.name_place.span,
                                  "Rule \"{}\" holds now, but a build may choose {}. Then {}.", shortened(entry.name),
                                  describe_choice(model, witness), describe_failure(model, witness));
  finding.because(BreakableRule{std::string(entry.name)}).data = witness_data(entry.name, model, witness);
  for (const Quantity* quantity : moved) {
    if (quantity->range) {
      finding.note(range_entry_of(check, quantity->name).place(), fmt::format("the range of {}", quantity->name));
    } else {
      finding.note(place_of_quantity(check, quantity->name), fmt::format("{} is open, with no range", quantity->name));
    }
  }
}

/// §5 Procedure: the rule's numbers when one question has this answer, and the others their defaults.
std::optional<std::vector<double>> numbers_with_answer(const View& view, RuleModel model, std::string_view question,
                                                       std::string_view option) {
  for (Quantity& quantity : model.quantities) {
    if (quantity.is_record_field || !quantity.can_move()) continue;
    quantity.by_default.reset();
    for (const auto& set : assignments_of(view, quantity.name)) {
      if (set->question == question ? set->option == option : set->is_default) quantity.by_default = set->number;
    }
  }
  return model.numbers_in(Environment::Defaults);
}

/// None when there are too many answers to try.
std::set<std::string_view> choices_that_set(const View& view, const RuleModel& model) {
  std::set<std::string_view> questions;
  for (const Quantity& quantity : model.quantities) {
    if (quantity.is_record_field || !quantity.can_move()) continue;
    const auto sets = assignments_of(view, quantity.name);
    if (sets.size() > kMostAnswersTried) return {};
    for (const auto& set : sets) {
      if (!set->option.empty()) questions.insert(set->question);
    }
  }
  return questions;
}

/// Every option counts, because one that sets nothing still takes away what the default option sets.
void advise_on_answers(Check& check, const RuleEntry& entry, const RuleModel& model) {
  const auto setting = choices_that_set(check, model);
  if (setting.empty() || !is_readable(check, kPersonalizationFile)) return;
  const auto by_default = model.numbers_in(Environment::Defaults);
  std::size_t tried = 0;
  for (const Question& question : questions_of(check)) {
    if (!setting.contains(question.id)) continue;
    for (const Option& option : question.options) {
      if (++tried > kMostAnswersTried) return;
      const auto numbers = numbers_with_answer(check, model, question.id, option.id);
      if (!numbers || numbers == by_default || evaluate(model.rule(), *numbers).holds) continue;
      check.on(option.place)
          .report(Code::AdviceAnswerBreaksRule, option.place.span,
                  "Answering \"{}\" to \"{}\" breaks rule \"{}\". With {}: {}.", shortened(option.id),
                  shortened(question.id), shortened(entry.name), describe_choice(model, *numbers),
                  describe_failure(model, *numbers))
          .note(entry.name_place, "the rule")
          .data = witness_data(entry.name, model, *numbers);
    }
  }
}

}  // namespace

void advise_on_balance(Check& check) {
  const auto entry = own_rule(check);
  const auto model = entry ? RuleModel::of(check, *entry->rule) : std::nullopt;
  if (!model) return;
  const Proof proof = prove(*model);
  check.spend(proof.steps);
  if (proof.outlook == Outlook::AlwaysHolds || !is_readable(check, kTuningFile)) return;

  const bool holds_now = model->numbers_in(Environment::Defaults) && !model->failing_environment();
  if (holds_now && proof.outlook == Outlook::Breakable) advise_on_witness(check, *entry, *model, proof.witness);
  advise_on_answers(check, *entry, *model);
}

}  // namespace opengdd
