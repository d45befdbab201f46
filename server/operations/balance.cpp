#include "server/operations/balance.hpp"

#include <nlohmann/json.hpp>

#include "core/balance/counts.hpp"
#include "core/balance/following.hpp"
#include "core/balance/number_line.hpp"
#include "core/balance/solver/wording.hpp"
#include "core/balance/wording.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

template <typename Held>
std::optional<Held> only_if(bool is_there, Held held) {
  return is_there ? std::optional(held) : std::nullopt;
}

api::Slider slider_of(const View& view, const NumberOverview& number) {
  const Quantity quantity = number.as_built();
  const auto [low, high] = scale_of(quantity, number.safe);
  api::Slider slider{
      .key = std::string(quantity.name),
      .kind = quantity.is_open ? "open" : "ranged",
      .value = quantity.written,
      .written = quantity_of(view, quantity.name)->written,
      .by_default = quantity.by_default,
      .is_whole = quantity.must_be_whole,
      .follows = only_if(!number.follows.empty(), number.follows),
      .range = only_if(quantity.range.has_value(), std::pair(low, high)),
      .scale = {low, high, is_count(view, quantity) ? 1 : decimal_step_for(high - low)},
      .is_safe = only_if(quantity.written.has_value(), number.safe.contains(quantity.written.value_or(0))),
      .rules = number.rules,
      .summary = describe_safe_values(number.safe)};
  for (const SafeStretch& safe : number.safe.stretches) {
    slider.safe.push_back({only_if(!safe.is_endless_below, safe.shown.low),
                           only_if(!safe.is_endless_above, safe.shown.high),
                           only_if(!safe.is_endless_below && !safe.low_rule.empty(), safe.low_rule),
                           only_if(!safe.is_endless_above && !safe.high_rule.empty(), safe.high_rule)});
  }
  return slider;
}

api::Solved solution_report(const Solution& solution, const std::string& summary) {
  api::Solved report{.status = name_of(solution.status), .summary = summary, .false_under = solution.false_under};
  for (const auto& [name, number] : solution.guesses) report.guesses[name] = {number};
  if (solution.status == Solution::Status::Solved) {
    auto& changes = report.changes.emplace();
    for (const auto& [name, number] : solution.changes) changes[name] = {number};
  }
  if (solution.status != Solution::Status::Conflict) return report;
  auto& rules = report.conflict.emplace();
  for (const Requirement& requirement : solution.conflict.requirements) {
    if (requirement.kind == Requirement::Kind::Rule || requirement.is_to_mend) rules.insert(requirement.name);
    if (!requirement.is_goal() && !requirement.is_to_mend)
      report.cannot_keep.push_back(describe_requirement(requirement));
  }
  report.is_minimal = solution.conflict.is_minimal;
  report.locks = solution.conflict.locks;
  report.counts = solution.conflict.counts;
  return report;
}

}  // namespace

std::vector<api::Prompt> questions_that_set_numbers(const Design& design) {
  std::vector<api::Prompt> prompts;
  for (const Question& question : questions_of(design)) {
    if (!question.sets_numbers()) continue;
    prompts.push_back({question.id, question.prompt, question.options, default_answer_of(question)});
    if (question.default_answer.is_number()) prompts.back().by_default = question.default_answer.number();
  }
  return prompts;
}

BalanceOutcome balance_of(const Design& design, const BalanceRequest& request, const Cancellation& cancellation) {
  if (!are_keys_known(design))
    return {.overview = Failure{"tuning.json is missing or cannot be read. Correct it to see its numbers."}};
  for (const auto& supposed : request.supposed.value_or(NumbersByName())) {
    if (const auto settable = check_settable(design, supposed.first); !settable) return {.overview = settable.error()};
  }
  SliderMove move = request.supposed ? move_sliders(design, request.answers, *request.supposed, cancellation)
                                     : SliderMove{{request.answers}};
  auto book = std::make_unique<RuleBook>(design, cancellation, move.scenario, RuleBook::OpenFollowers::Computed);
  Overview overview = request.supposed ? overview_of_changes(*book) : overview_of(*book);
  return {std::move(move), std::move(book), std::move(overview)};
}

void api::from_json(const nlohmann::json& json, TypedAnswer& answer) {
  answer.text = json.is_string() ? json.get<std::string>() : json.dump();
}

TypedPairs api::pairs_of(const std::map<std::string, TypedAnswer>& answers) {
  TypedPairs pairs;
  pairs.reserve(answers.size());
  for (const auto& [question, answer] : answers) pairs.emplace_back(question, answer.text);
  return pairs;
}

void api::to_json(nlohmann::json& json, FileNumber number) {
  json = nlohmann::json::parse(format_number(number.number));
}

api::Balance balance_report(const Design& design, const Result<Overview>& overview, const TypedPairs& answers) {
  if (!overview) return {overview.error().reason, questions_that_set_numbers(design)};
  api::Balance report{.questions = questions_that_set_numbers(design),
                      .rules = overview->rules,
                      .checks = overview->checks,
                      .presets = overview->presets};
  const auto setters = setters_under(design, answers);
  for (const NumberOverview& number : overview->numbers) {
    api::Slider& slider = report.numbers.emplace_back(slider_of(design, number));
    if (const auto found = setters.find(slider.key); found != setters.end()) {
      const auto& [question, option, place] = found->second;
      slider.set_by = api::SetBy{question, only_if(!option.empty(), option), !place};
    }
  }
  for (const auto& [formula, result] : overview->figures) {
    const FormulaLine& line = *formula.line;
    report.figures.push_back({line.name, line.syntax.words(), formula.place.file().path, formula.place.line(),
                              result.text(), result.number()});
  }
  for (const auto& [address, line, complaint] : overview->wrong_results)
    report.wrong_results.push_back({address, line->name, complaint.text()});
  for (const auto& [address, line, complaint] : overview->wrong_under_presets)
    report.wrong_under_presets.push_back({address, line->name, complaint.text()});
  for (const CheckOverview& check : overview->checks) {
    const CheckTally& tally = check.tally;
    const std::string& name = tally.check->name;
    if (tally.fault) report.false_checks.push_back({tally.address_of(), name, tally.fault_words()});
    for (const auto& [id, judgement] : tally.failures)
      report.false_checks.push_back({tally.address_of(id), name, judgement.complaint.text()});
    if (!tally.skipped.empty())
      report.skipped_checks.push_back({tally.collection, name, tally.skipped, tally.skipping_words()});
  }
  return report;
}

Result<SolveOutcome> plan_solve(const Design& design, const TypedPairs& answers, const Locks& locks,
                                const Cancellation& cancellation) {
  if (const auto valid = check_answers(design, answers); !valid) return valid.error();
  const auto solution = solve(design, answers, locks, cancellation);
  if (!solution) return solution.error();
  const Explanation text = describe_solution(design, *solution);
  return SolveOutcome{solution_report(*solution, text.headline), text, set_numbers(design, solution->changes),
                      solution->is_met()};
}

}  // namespace opengdd
