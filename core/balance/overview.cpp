#include "core/balance/overview.hpp"

#include "core/balance/criterion_proof.hpp"
#include "core/balance/formula_bounds.hpp"
#include "core/balance/presets.hpp"
#include "core/balance/sampled_limits.hpp"
#include "core/balance/sliders.hpp"
#include "core/balance/wording.hpp"
#include "core/model/numbers.hpp"

namespace opengdd {
namespace {

/// `presets` is null unless the rule reads the result of a figure or a column.
RuleOverview overview_of_rule(RuleBook& book, FormulaBounds& bounds, PresetBuilds* presets, std::string_view rule) {
  RuleOverview overview{.name = rule, .line = find_rule(book.design(), rule)->line};
  book.cancellation().poll();
  const Judgement judgement = telling_judgement(book.build(), rule);
  if (judgement.state == Judgement::State::Invalid) {
    overview.summary = fmt::format("Not judged: {}.", judgement.reason());
    return overview;
  }
  overview.state = judgement.holds() ? RuleState::Holds : RuleState::Waits;
  overview.outlook = Outlook::Undecided;
  overview.summary = "Undecided: a proof would follow too many formulas, or needs a range that has an error.";
  if (presets == nullptr && bounds.proves(*find_rule(book.design(), rule))) {
    overview.outlook = Outlook::AlwaysHolds;
    overview.summary = "Always holds: each build computes this number from it.";
  } else if (auto model = RuleModel::in_a_build(book.formulas(), *find_rule(book.design(), rule))) {
    for (Quantity& quantity : model->quantities) quantity.written = book.quantity(quantity.name)->written;
    const Proof proof = prove_for_all_builds(book.design(), *model);
    overview.outlook = proof.outlook;
    if (proof.outlook == Outlook::Breakable) overview.witness = model->numbers_by_name(proof.witness);
    overview.summary = describe_proof(*model, proof);
  } else if (presets != nullptr) {
    const CriterionProof result = prove_criterion(book.design(), *presets, {Criterion::Kind::Rule, rule});
    std::tie(overview.outlook, overview.witness, overview.summary) =
        std::tie(result.outlook, result.witness, result.summary);
  }
  if (judgement.fails()) {
    overview.state = RuleState::Fails;
    overview.summary = fmt::format(
        "Broken {}: {}.", judgement.is_before_answers ? "as written, before any answer" : "now", judgement.reason());
  }
  return overview;
}

CheckOverview overview_of_check(const View& view, CheckTally tally) {
  const Place place = place_of_check(view, *tally.check);
  RuleOverview overview{.name = tally.check->name, .line = condition_of(*tally.check)};
  if (tally.fault) {
    overview.summary = tally.fault_words();
  } else if (!tally.failures.empty()) {
    const auto& [record, judgement] = tally.failures.front();
    const std::string records =
        record.empty() ? "" : fmt::format(" for {}. For `{}`", count_of(tally.failures.size(), "record"), record);
    overview.state = RuleState::Fails;
    overview.summary = fmt::format("Broken now{}: {}.", records, judgement.reason());
  } else {
    const bool is_judged = tally.held > 0 || tally.skipped.empty();
    overview.state = is_judged ? RuleState::Holds : RuleState::Waits;
    overview.summary = is_judged ? "Holds now." : fmt::format("Not judged: {}.", tally.first_skip_reason);
  }
  return {std::move(overview), std::move(tally), place.file().path, place.line()};
}

void add_proof(const Design& design, PresetBuilds& presets, CheckOverview& check) {
  check.outlook = Outlook::Undecided;
  if (check.state == RuleState::Invalid) return;
  CriterionProof proof = prove_criterion(design, presets, {Criterion::Kind::Check, check.name, check.tally.check});
  check.false_under = std::move(proof.false_under);
  // That nothing breaks a check which cannot be made is no proof of it.
  if (check.state != RuleState::Waits || proof.outlook == Outlook::Breakable) check.outlook = proof.outlook;
  if (check.state == RuleState::Holds) check.summary = std::move(proof.summary);
}

/// A rule that does not hold, and that reads a name itself or through formulas.
struct UnmetRule {
  std::string_view rule;
  /// Recomputing a follower cannot mend that.
  bool is_false_inequality = false;
};
using UnmetRules = std::map<std::string_view, UnmetRule>;

UnmetRules unmet_rules_in(RuleBook& book) {
  UnmetRules unmet_rules;
  for (const RuleEntry& entry : rules_of(book.design())) {
    book.cancellation().poll();
    const Judgement judgement = telling_judgement(book.build(), entry.name);
    if (judgement.holds()) continue;
    const UnmetRule unmet{entry.name, judgement.fails() && entry.rule->comparison != Comparison::Equal};
    for (std::vector<std::string_view> names(entry.rule->names.begin(), entry.rule->names.end()); !names.empty();) {
      const auto [known, is_new] = unmet_rules.try_emplace(names.back(), unmet);
      names.pop_back();
      if (!is_new && (unmet.is_false_inequality || !known->second.is_false_inequality)) continue;
      known->second = unmet;
      const auto quantity = quantity_of(book.design(), known->first);
      if (quantity) std::ranges::copy(input_names_of(book.formulas().of(*quantity)), std::back_inserter(names));
    }
  }
  return unmet_rules;
}

/// A follower's one safe value is what its formula gives. That mostly needs no search, which would make a chain cost
/// the square of its length.
std::optional<SafeValues> safe_value_of_follower(const Quantity& quantity, const Formula& formula,
                                                 const UnmetRules& unmet_rules, std::optional<double> in_force) {
  const auto unmet = unmet_rules.find(quantity.name);
  if (quantity.by_default || !in_force || in_force != quantity.written) return std::nullopt;
  if (unmet != unmet_rules.end())
    return unmet->second.is_false_inequality ? std::optional(SafeValues{.limiting_rules = {unmet->second.rule}})
                                             : std::nullopt;
  if (!quantity.freedom().contains(*in_force)) return std::nullopt;
  const Range only{*in_force, *in_force};
  return SafeValues{{{only, only, formula.rule_name, formula.rule_name}}, {formula.rule_name}};
}

/// `unmet_rules` is filled in when first needed.
NumberOverview overview_of_number(RuleBook& book, SampledLimits& limits, const Quantity& quantity,
                                  std::optional<UnmetRules>& unmet_rules) {
  NumberOverview overview{.quantity = quantity, .in_force = book.build().read(quantity.name)};
  if (const auto formula = book.formulas().of(quantity)) {
    overview.follows = formula->rule_name;
    if (!unmet_rules) unmet_rules = unmet_rules_in(book);
    if (auto safe = safe_value_of_follower(quantity, *formula, *unmet_rules, overview.in_force.number)) {
      overview.safe = std::move(*safe);
      overview.rules = rules_reading(book.design(), quantity.name, {});
      return overview;
    }
  }
  const std::vector<Follower> followers = followers_moving_with(book, quantity);
  overview.safe =
      limits.safe_values_of(quantity, followers, quantity.by_default ? Environment::Defaults : Environment::Authored);
  overview.rules = rules_reading(book.design(), quantity.name, followers);
  for (const Criterion& criterion : limits.criteria_reading(quantity.name)) {
    if (criterion.kind == Criterion::Kind::Rule && !is_among(criterion.name, overview.rules))
      overview.rules.push_back(criterion.name);
  }
  return overview;
}

/// What a slider supposes stays in force where the same answer sets its key.
Scenario scenario_with(const Design& design, Scenario scenario, std::string_view question, std::string_view option) {
  const auto former = setters_under(design, scenario.answers);
  scenario.answers.emplace_back(question, option);
  const auto setters = setters_under(design, scenario.answers);
  std::erase_if(scenario.supposed, [&](const auto& supposed) {
    const auto old = former.find(supposed.first);
    const auto fresh = setters.find(supposed.first);
    return old == former.end() || fresh == setters.end() ||
           std::tie(old->second.question, old->second.option) != std::tie(fresh->second.question, fresh->second.option);
  });
  return scenario;
}

void add_results(PresetOverview& preset, const Build& build, const std::vector<FigureOverview>& figures,
                 const std::vector<Criterion>& criteria) {
  for (const FigureOverview& figure : figures) {
    const Evaluation result = build.evaluate(*figure.formula.line);
    preset.figures.push_back({result.lack ? "no result" : result.text(), result.number()});
  }
  for (const Criterion& criterion : criteria) {
    if (!criterion.failures(build).empty() && !is_among(criterion.name, preset.failing))
      preset.failing.push_back(criterion.name);
  }
}

void add_presets(RuleBook& book, Overview& overview) {
  constexpr std::size_t kMostPresetsShown = 24;
  const Design& design = book.design();
  const std::vector<Criterion> criteria = all_criteria_of(design);
  const Scenario& scenario = book.build().scenario();
  for (const Question& question : questions_of(design)) {
    if (!question.sets_numbers() || overview.presets.size() >= kMostPresetsShown) continue;
    std::string_view chosen = question.default_answer.text();
    for (const auto& [id, answer] : scenario.answers) chosen = id == question.id ? answer : chosen;
    for (const Option& option : question.options) {
      PresetOverview& preset =
          overview.presets.emplace_back(PresetOverview{question.id, option.id, option.label, option.id == chosen});
      const Build build =
          (preset.is_chosen ? book.build() : book.build().with(scenario_with(design, scenario, question.id, option.id)))
              .polling(book.cancellation());
      add_results(preset, build, overview.figures, criteria);
    }
  }
}

void add_formulas(RuleBook& book, Overview& overview) {
  const Build build = book.build().polling(book.cancellation());
  for (CheckTally& tally : tallies_of(build, book.cancellation()))
    overview.checks.push_back(overview_of_check(book.design(), std::move(tally)));
  overview.wrong_results = wrong_results_of(build);
  for (const WrittenFormula& formula : fence_lines_of(book.design())) {
    if (formula.line->role == FormulaRole::Figure) overview.figures.push_back({formula, build.evaluate(*formula.line)});
  }
  if (!overview.figures.empty() || !overview.checks.empty()) add_presets(book, overview);
}

/// The builds of each preset, with the numbers that the book has rewritten.
PresetBuilds presets_of(const RuleBook& book) {
  return PresetBuilds(book.build().with({.rewritten = book.build().scenario().rewritten}).polling(book.cancellation()));
}

std::vector<WrongResult> results_wrong_under(PresetBuilds& presets, const Design& design,
                                             const std::vector<WrongResult>& wrong_now) {
  std::vector<WrongResult> wrong;
  for (const Criterion& criterion : criteria_of(design)) {
    if (criterion.kind != Criterion::Kind::Result ||
        std::ranges::count(wrong_now, criterion.line, &WrongResult::line) > 0)
      continue;
    std::set<TypedPairs> told;
    for (const auto& [answers, record, judgement] : presets.failures_of(design, criterion)) {
      if (answers.empty() || !told.insert(answers).second) continue;
      wrong.push_back({address_of_result(*criterion.line, {criterion.collection(), record}),
                       criterion.line,
                       {fmt::format("With {}, {}", describe_preset(answers), judgement.complaint.headline)}});
    }
  }
  return wrong;
}

Overview overview_of_names(RuleBook& book, SampledLimits& limits, const std::vector<std::string_view>& numbers,
                           const std::vector<std::string_view>& rules) {
  Overview overview;
  std::optional<UnmetRules> unmet_rules;
  for (const std::string_view name : numbers) {
    const auto quantity = book.quantity(name);
    if (!quantity || !quantity->can_move() || pin_of(book.design(), *quantity) ||
        formula_for(book.design(), name) != nullptr)
      continue;
    overview.numbers.push_back(overview_of_number(book, limits, *quantity, unmet_rules));
  }
  // As in a proof, a follower with a range counts as chosen.
  FormulaBounds bounds(
      book.design(), [&](const Quantity& each) { return each.range ? std::nullopt : book.formulas().in_a_build(each); },
      &Quantity::freedom);
  const std::vector<std::string_view> reading_results = rules_reading_results(book.design());
  PresetBuilds presets = presets_of(book);
  for (const std::string_view rule : rules)
    overview.rules.push_back(
        overview_of_rule(book, bounds, is_among(rule, reading_results) ? &presets : nullptr, rule));
  add_formulas(book, overview);
  return overview;
}

}  // namespace

Quantity NumberOverview::as_built() const {
  Quantity built = quantity;
  built.written = in_force.number;
  return built;
}

bool Overview::is_sound() const {
  return std::ranges::all_of(rules, &RuleOverview::is_sound) && std::ranges::all_of(checks, &RuleOverview::is_sound) &&
         wrong_results.empty();
}

Overview overview_of(RuleBook& book) {
  std::vector<std::string_view> numbers = keys_of(book.design());
  const auto fields = std::make_shared<const std::vector<std::string>>(open_fields_of(book.design()));
  numbers.insert(numbers.end(), fields->begin(), fields->end());
  std::vector<std::string_view> rules;
  for (const RuleEntry& rule : rules_of(book.design())) rules.push_back(rule.name);
  SampledLimits limits(book, SampledLimits::Mover::Designer);
  Overview overview = overview_of_names(book, limits, numbers, rules);
  PresetBuilds presets = presets_of(book);
  for (CheckOverview& check : overview.checks) add_proof(book.design(), presets, check);
  for (RuleOverview& rule : overview.rules) {
    if (rule.outlook && rule.outlook != Outlook::AlwaysHolds)
      add_preset_names(presets.failures_of(book.design(), {Criterion::Kind::Rule, rule.name}), rule.false_under);
  }
  overview.wrong_under_presets = results_wrong_under(presets, book.design(), overview.wrong_results);
  overview.addresses = fields;
  return overview;
}

Overview overview_of_changes(RuleBook& book) {
  std::set<std::string_view> numbers;
  std::set<std::string_view> rules;
  for (const auto& rewritten : book.build().scenario().rewritten) numbers.insert(rewritten.first);
  for (const auto& supposed : book.build().scenario().supposed) numbers.insert(supposed.first);
  const std::vector<Follower> followers = followers_of(book, {numbers.begin(), numbers.end()});
  for (const Follower& follower : followers) numbers.insert(follower.quantity.name);
  for (const std::string_view number : numbers)
    std::ranges::copy(rules_naming(book.design(), number), std::inserter(rules, rules.end()));
  SampledLimits limits(book, SampledLimits::Mover::Designer);
  std::set<std::string_view> read_together;
  for (const auto& [criterion, inputs] : limits.criteria()) {
    if (std::ranges::none_of(numbers, std::bind_front(is_input, std::cref(inputs)))) continue;
    if (criterion.kind == Criterion::Kind::Rule) rules.insert(criterion.name);
    for (const std::string_view key : keys_of(book.design())) {
      if (is_input(inputs, key)) read_together.insert(key);
    }
  }
  numbers.merge(read_together);
  for (const std::string_view rule : rules) {
    const RuleModel* model = book.model(rule);
    if (model == nullptr) continue;
    for (const Quantity& quantity : model->quantities) {
      numbers.insert(quantity.name);
      for (const Quantity& source : sources_of(book, quantity)) numbers.insert(source.name);
    }
  }
  return overview_of_names(book, limits, {numbers.begin(), numbers.end()}, {rules.begin(), rules.end()});
}

}  // namespace opengdd
