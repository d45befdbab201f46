#include "core/balance/advice.hpp"

#include <algorithm>

#include "core/balance/breaking_answers.hpp"
#include "core/balance/wording.hpp"
#include "core/index/check.hpp"
#include "core/index/paths.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostNamesFollowed = 256;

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
  finding.because(BreakableRule{std::string(entry.name)})
      .with_data("rule", std::string(entry.name))
      .with_data("witness", model.numbers_by_name(witness));
  for (const Quantity* quantity : moved) {
    if (quantity->range) {
      finding.note(range_entry_of(check, quantity->name).place(), fmt::format("the range of {}", quantity->name));
    } else {
      finding.note(place_of_quantity(check, quantity->name), fmt::format("{} is open, with no range", quantity->name));
    }
  }
}

/// A rule about open numbers is a target for the builder. That the builder could miss it deserves no advice.
bool only_states_a_target(const RuleModel& model) {
  const auto is_chosen = [](const Quantity& each) {
    return !each.is_open && each.range && each.range->low < each.range->high;
  };
  if (std::ranges::none_of(model.quantities, &Quantity::is_open)) return false;
  return model.rule().comparison == Comparison::Equal || std::ranges::none_of(model.quantities, is_chosen) ||
         std::ranges::any_of(model.quantities, &Quantity::is_unbounded);
}

void advise_on_answers(Check& check, const RuleEntry& entry, const BreakingAnswers& breaking) {
  const RuleModel& answered = breaking.model;
  std::vector<double> numbers;
  numbers.reserve(answered.quantities.size());
  for (const Quantity& quantity : answered.quantities) {
    numbers.push_back(std::clamp(quantity.number_in(Environment::Defaults).value_or(1), quantity.freedom().low,
                                 quantity.freedom().high));
  }
  for (const Place& place : places_of_answers(check, breaking.answers)) {
    check.on(place)
        .report(Code::AdviceAnswerBreaksRule, place.span, "Answering {} breaks rule \"{}\". With {}: {}.",
                answers_in_words(breaking.answers), shortened(entry.name), describe_choice(answered, numbers),
                describe_failure(answered, numbers))
        .note(entry.name_place, "the rule")
        .because(AnswerBreaksRule{std::string(entry.name)})
        .with_data("rule", std::string(entry.name))
        .with_data("witness", answered.numbers_by_name(numbers));
  }
}

bool holds_now(Formulas& formulas, const Rule& rule) {
  const auto model = RuleModel::as_written(formulas, rule);
  return model && model->numbers_in(Environment::Defaults) && !model->failing_environment();
}

/// Whether the rule is the formula of an open number that has no range, and never divides by a name. It then holds in
/// every build, so a long chain of such rules needs no proofs.
bool is_true_by_computing(const View& view, const Rule& rule) {
  const auto target = rule.error ? std::nullopt : rule.left.lone_variable();
  const auto quantity = target ? quantity_of(view, rule.names[*target]) : std::nullopt;
  if (!quantity || !quantity->is_unbounded() || quantity->must_be_whole) return false;
  const auto formula = lone_equation_of(view, quantity->name);
  if (!formula || formula->rule != &rule || !assignments_of(view, quantity->name).empty()) return false;
  const auto pin = pin_of(view, *quantity);
  const auto divides_by_name = [](const ExprStep& divisor, const ExprStep& step) {
    return step.kind == ExprStep::Kind::Divide && divisor.kind != ExprStep::Kind::Number;
  };
  const std::vector<ExprStep>& steps = rule.right.steps;
  return (!pin || pin->rule == &rule) && std::ranges::adjacent_find(steps, divides_by_name) == steps.end();
}

bool may_be_computed(const View& view, std::string_view name) {
  const auto quantity = quantity_of(view, name);
  return quantity && quantity->is_open && (lone_equation_of(view, name) || formula_for(view, name) != nullptr);
}

/// §4 tries a rule with guesses, where a build has the results of their formulas.
void advise_on_computed_numbers(Check& check, const RuleEntry& entry) {
  const auto is_computed = [&](const std::string& name) { return may_be_computed(check, name); };
  if (entry.rule->error || std::ranges::none_of(entry.rule->names, is_computed)) return;
  const Design design(check.all_data());
  const Build& build = default_build(design);
  const std::size_t earlier = build.steps();
  const Judgement judgement = build.judge(entry.name);
  check.spend(build.steps() - earlier);
  // A number that cannot be computed is told at its own formula.
  const bool is_consequence = judgement.lack && !judgement.lack->name.empty();
  if (!judgement.fails() || is_consequence || !is_readable(design, kTuningFile)) return;
  if (!judgement.lack && is_reported_false(design, *entry.rule, judgement.numbers)) return;
  check
      .report(Code::AdviceBuildBreaksRule, entry.line_place.span,
              "Rule \"{}\" fails once a build has computed its open numbers{}, so `export` refuses: {}.",
              shortened(entry.name), judgement.rests_on_guess ? " from the guesses" : "", judgement.reason())
      .with_data("rule", std::string(entry.name));
}

void advise_by_intervals(Check& check, const RuleEntry& entry) {
  if (is_true_by_computing(check, *entry.rule)) return;
  Formulas formulas(check, kMostNamesFollowed);
  const auto model = RuleModel::in_a_build(formulas, *entry.rule);
  if (!model) return;
  std::size_t steps = model->rule().size();
  if (Enclosure(model->rule()).over(box_of(*model)) == Truth::Holds || !is_readable(check, kTuningFile))
    return check.spend(steps);
  if (check.entry(kPersonalizationFile) == nullptr && only_states_a_target(*model)) return check.spend(steps);

  if (holds_now(formulas, *entry.rule)) {
    // Answers that break the rule whatever the builder does get advice of their own, below.
    const auto [proof, answered] =
        prove_under_presets(check, *model, [&](const Presets& presets, const Presets::Combination& combination) {
          return only_states_a_target(presets.answered(combination, Presets::NumberAnswers::Any)) ||
                 (!combination.empty() &&
                  fails_for_every_choice(presets.answered(combination, Presets::NumberAnswers::Default), steps));
        });
    steps += proof.steps;
    if (proof.outlook == Outlook::Breakable) advise_on_witness(check, entry, answered, proof.witness);
  }
  const auto is_computed = [&](const Quantity& each) { return formulas.in_a_build(each).has_value(); };
  const auto computed = std::ranges::any_of(model->quantities, is_computed)
                            ? RuleModel::with_ranged_followers(formulas, *entry.rule)
                            : std::nullopt;
  for (const BreakingAnswers& breaking : answers_breaking(check, computed ? *computed : *model, steps))
    advise_on_answers(check, entry, breaking);
  check.spend(steps);
}

}  // namespace

// One pass does both, since each pass costs memory for every entry of tuning.json.
void advise_on_rule(Check& check) {
  const auto entry = own_rule(check);
  if (!entry) return;
  advise_on_computed_numbers(check, *entry);
  advise_by_intervals(check, *entry);
}

std::vector<Place> places_of_answers(const View& view, const TypedPairs& answers) {
  std::vector<Place> places;
  for (const auto& [question, option] : answers) {
    const auto place = place_of(view, names::Option{question, option});
    if (place && option != option_ids_of(view, question).front()) places.push_back(*place);
  }
  return places;
}

std::string answers_in_words(const TypedPairs& answers) {
  std::vector<std::string> parts;
  parts.reserve(answers.size());
  for (const auto& [question, option] : answers)
    parts.push_back(fmt::format(R"("{}" to "{}")", shortened(option), shortened(question)));
  return join(parts, " and ");
}

}  // namespace opengdd
