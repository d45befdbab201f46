#include <algorithm>

#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/requests.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

TypedPairs valid_answers(const Design& design, const std::map<std::string, api::TypedAnswer>& given) {
  TypedPairs answers = api::pairs_of(given);
  or_error(check_answers(design, answers), lsp::ErrorCode::InvalidParams);
  return answers;
}

api::Choices choose_answers(const Services& services, const Target& target, const api::ChoiceParams& params) {
  if (params.answers) services.choose(target.folder, valid_answers(target.package(), *params.answers));
  const TypedPairs answers = answers_in_force(target.folder.shown());
  return {questions_that_set_numbers(target.package()), {answers.begin(), answers.end()}};
}

api::BalanceResult answer_balance(const Services& services, const Target& target, const api::BalanceParams& params) {
  const Design design(target.package());
  const TypedPairs answers = valid_answers(design, params.answers);
  auto [move, book, overview] = balance_of(design, {answers, params.trial}, services.cancellation);
  api::BalanceResult result{balance_report(design, overview, answers),
                            services.documents.uri_of(join_path(target.folder.root(), kTuningFile))};
  if (book && params.plot_width)
    result.plots = drawn_plots(book->build(), static_cast<int>(std::clamp<std::size_t>(*params.plot_width, 240, 2000)));
  if (!params.trial) return result;
  result.followers = move.followers;
  result.warnings = move.warnings;
  result.edit = services.documents.workspace_edit(target.folder, move.change);
  for (const TextEdit& edit : move.change.edits[std::string(kTuningFile)])
    result.edits.push_back({services.documents.range_of(design.contents(kTuningFile)->buffer, edit.span), edit.text});
  if (!move.answers.empty()) result.answers.insert(answers.begin(), answers.end());
  for (const auto& [question, number] : move.answers) result.answers[question] = format_number(number);
  return result;
}

api::SolveResult answer_solve(const Services& services, const Target& target, const api::SolveParams& params) {
  const SolveOutcome outcome =
      or_error(plan_solve(target.package(), api::pairs_of(params.answers), params.locks, services.cancellation),
               lsp::ErrorCode::InvalidParams);
  return {outcome.report, services.documents.workspace_edit(target.folder, outcome.change)};
}

api::EvalResult answer_eval(const Services& services, const Target& target, const api::EvalParams& params) {
  const Design design = params.answers.empty() ? target.folder.shown() : Design(target.package());
  const EvalRequest request{params.text, api::pairs_of(params.answers), params.set, params.sensitivity, params.seek};
  auto [report, text, chart] =
      or_error(evaluate_request(design, request, services.cancellation), lsp::ErrorCode::InvalidParams);
  api::EvalResult result{std::move(report), std::move(text)};
  if (chart) result.html = chart_html(*chart);
  if (chart && is_plot(*chart)) result.svg = chart_svg(*chart);
  return result;
}

}  // namespace

void add_balance(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddBalance"] = true;
  capabilities["experimental"]["opengddSolve"] = true;
  services.on(api::kAnswers, std::bind_front(choose_answers, std::cref(services)));
  services.on(api::kBalance, std::bind_front(answer_balance, std::cref(services)));
  services.on(api::kEval, std::bind_front(answer_eval, std::cref(services)));
  services.on(api::kSolve, std::bind_front(answer_solve, std::cref(services)));
}

}  // namespace opengdd
