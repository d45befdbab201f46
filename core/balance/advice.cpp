#include "core/balance/advice.hpp"

#include <set>

#include "core/balance/presets.hpp"
#include "core/balance/wording.hpp"
#include "core/index/paths.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostNamesFollowed = 256;
constexpr std::size_t kMostAnswerFindings = 20;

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

/// A rule about open numbers tells the builder what to aim for, and that a miss breaks it is no news.
bool only_states_a_target(const RuleModel& model) {
  const auto is_chosen = [](const Quantity& each) {
    return !each.is_open && each.range && each.range->low < each.range->high;
  };
  if (std::ranges::none_of(model.quantities, &Quantity::is_open)) return false;
  return model.rule().comparison == Comparison::Equal || std::ranges::none_of(model.quantities, is_chosen) ||
         std::ranges::any_of(model.quantities, &Quantity::is_unbounded);
}

/// The questions of a failing combination whose answers matter, each with its option.
using Involved = std::vector<std::pair<std::size_t, std::size_t>>;

Involved involved_in(const Presets& presets, const Presets::Combination& combination,
                     const std::set<Presets::Combination>& failing) {
  Involved involved;
  Involved not_default;
  for (std::size_t question = 0; question < combination.size(); ++question) {
    Presets::Combination other = combination;
    const std::size_t options = presets.is_exhaustive() ? presets.questions()[question].options.size() : 0;
    for (other[question] = 0; other[question] < options && failing.contains(other);) ++other[question];
    if (other[question] < options) involved.emplace_back(question, combination[question]);
    if (combination[question] != 0) not_default.emplace_back(question, combination[question]);
  }
  const bool has_culprit = std::ranges::any_of(involved, [](const auto& answer) { return answer.second != 0; });
  return has_culprit || not_default.size() > 1 ? involved : not_default;
}

void report_answers(Check& check, const RuleEntry& entry, const Presets& presets, const Involved& involved,
                    const RuleModel& answered) {
  std::vector<double> numbers;
  for (const Quantity& quantity : answered.quantities) {
    numbers.push_back(std::clamp(quantity.number_in(Environment::Defaults).value_or(1), quantity.freedom().low,
                                 quantity.freedom().high));
  }
  std::vector<std::string> answers;
  for (const auto& [question, option] : involved) {
    const Presets::Choice& choice = presets.questions()[question];
    answers.push_back(fmt::format(R"("{}" to "{}")", shortened(choice.options[option]), shortened(choice.question)));
  }
  for (const auto& [question, option] : involved) {
    const Presets::Choice& choice = presets.questions()[question];
    const auto place = place_of(check, names::Option{std::string(choice.question), choice.options[option]});
    if (option == 0 || !place) continue;
    check.on(*place)
        .report(Code::AdviceAnswerBreaksRule, place->span, "Answering {} breaks rule \"{}\". With {}: {}.",
                join(answers, " and "), shortened(entry.name), describe_choice(answered, numbers),
                describe_failure(answered, numbers))
        .note(entry.name_place, "the rule")
        .because(AnswerBreaksRule{std::string(entry.name)})
        .data = witness_data(entry.name, answered, numbers);
  }
}

void advise_on_answers(Check& check, const RuleEntry& entry, const Presets& presets,
                       const std::set<Presets::Combination>& failing) {
  std::set<Involved> reported;
  for (const Presets::Combination& combination : presets.combinations()) {
    if (!failing.contains(combination) || reported.size() == kMostAnswerFindings) continue;
    const RuleModel answered = presets.answered(combination);
    // With the numbers of the default answers, the rule has an error of its own.
    if (box_of(answered) == box_of(presets.answered(presets.combinations().front()))) continue;
    if (const Involved involved = involved_in(presets, combination, failing); reported.insert(involved).second) {
      report_answers(check, entry, presets, involved, answered);
    }
  }
}

std::set<Presets::Combination> failing_combinations(const Presets& presets, std::size_t& steps) {
  std::set<Presets::Combination> failing;
  if (presets.questions().empty()) return failing;
  for (const Presets::Combination& combination : presets.combinations()) {
    if (is_beyond_the_builder(presets.answered(combination, Presets::NumberAnswers::Default), steps))
      failing.insert(combination);
  }
  return failing;
}

bool holds_now(Formulas& formulas, const Rule& rule) {
  const auto model = RuleModel::as_written(formulas, rule);
  return model && model->numbers_in(Environment::Defaults) && !model->failing_environment();
}

}  // namespace

void advise_on_balance(Check& check) {
  const auto entry = own_rule(check);
  Formulas formulas(check, kMostNamesFollowed);
  const auto model = entry ? RuleModel::in_a_build(formulas, *entry->rule) : std::nullopt;
  if (!model) return;
  const Proof overall = prove(*model);
  std::size_t steps = overall.steps;
  if (overall.outlook == Outlook::AlwaysHolds || !is_readable(check, kTuningFile)) return check.spend(steps);

  const Presets presets(check, *model);
  const std::set<Presets::Combination> failing = failing_combinations(presets, steps);
  bool seeks_witness = holds_now(formulas, *entry->rule);
  for (const Presets::Combination& combination : presets.combinations()) {
    const RuleModel answered = presets.answered(combination);
    if (seeks_witness && !failing.contains(combination) && !only_states_a_target(answered)) {
      const Proof proof = presets.questions().empty() ? overall : prove(answered);
      steps += proof.steps;
      if (proof.outlook == Outlook::Breakable) advise_on_witness(check, *entry, answered, proof.witness);
      seeks_witness = proof.outlook == Outlook::AlwaysHolds;
    }
  }
  const auto is_computed = [&](const Quantity& each) { return formulas.in_a_build(each).has_value(); };
  const auto computed = std::ranges::any_of(model->quantities, is_computed)
                            ? RuleModel::with_ranged_followers(formulas, *entry->rule)
                            : std::nullopt;
  if (computed) {
    const Presets through_formulas(check, *computed);
    advise_on_answers(check, *entry, through_formulas, failing_combinations(through_formulas, steps));
  } else {
    advise_on_answers(check, *entry, presets, failing);
  }
  check.spend(steps);
}

}  // namespace opengdd
