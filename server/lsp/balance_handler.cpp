#include "core/balance/sliders.hpp"
#include "core/balance/solver/solve.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/questions.hpp"
#include "core/text/numbers.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/balance_json.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

struct BalanceParams : lsp::DocumentParams {
  static constexpr wire::ByHand kWire{};
  std::optional<NumbersByName> trial;
  TypedPairs answers;
  Locks locks;
};

void from_json(const lsp::Json& json, BalanceParams& params) {
  json.get_to<lsp::DocumentParams>(params);
  const auto given = [&](const char* name) { return json.contains(name) && !json[name].is_null(); };
  if (given("trial")) params.trial = json["trial"].get<NumbersByName>();
  if (given("locks")) params.locks = json["locks"].get<Locks>();
  if (!given("answers")) return;
  for (const auto& [id, answer] : json["answers"].get<std::map<std::string, lsp::Json>>()) {
    params.answers.emplace_back(id, answer.is_string() ? answer.get<std::string>() : answer.dump());
  }
}

[[noreturn]] void refuse_params(const Failure& failure) {
  throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, failure.reason);
}

void require_valid_answers(const Design& design, const TypedPairs& given) {
  const auto failures = given.empty() ? std::vector<Failure>() : resolve_answers(design, given).failures;
  if (!failures.empty()) refuse_params(failures.front());
}

/// All the answers, with the new ones that the sliders give to number questions.
lsp::Json answers_after(const TypedPairs& given, const NumbersByName& moved) {
  lsp::Json answers = std::map<std::string, std::string>(given.begin(), given.end());
  for (const auto& [question, number] : moved) answers[question] = format_number(number);
  return answers;
}

lsp::Json balance_of(const Services& services, const Target& target, const BalanceParams& params) {
  const Design design(target.package());
  require_valid_answers(design, params.answers);
  SliderMove move = move_sliders(design, params.answers, params.trial.value_or(NumbersByName()), services.cancellation);
  RuleBook book(design, services.cancellation, move.scenario, RuleBook::OpenFollowers::Computed);
  const Overview overview = params.trial ? overview_of_changes(book) : overview_of(book);
  Change change = overview.failure ? Change() : std::move(move.change);
  lsp::Json answer = balance_json(design, overview, params.answers);
  answer["uri"] = services.documents.uri_of(join_path(target.folder.root(), kTuningFile));
  if (params.trial) {
    answer["followers"] = move.followers;
    answer["warnings"] = move.warnings;
    answer["edit"] = services.documents.workspace_edit(target.folder, change);
  }
  if (!move.answers.empty()) answer["answers"] = answers_after(params.answers, move.answers);
  answer["edits"] = lsp::Json::array();
  for (const TextEdit& edit : change.edits[std::string(kTuningFile)]) {
    answer["edits"].push_back(
        lsp::TextEdit{services.documents.range_of(design.contents(kTuningFile)->buffer, edit.span), edit.text});
  }
  return answer;
}

lsp::Json solution_of(const Services& services, const Target& target, const BalanceParams& params) {
  const Design design(target.package());
  require_valid_answers(design, params.answers);
  const auto solution = solve(design, params.answers, params.locks, services.cancellation);
  if (!solution) refuse_params(solution.error());
  lsp::Json answer = solution_json(design, *solution);
  answer["edit"] = services.documents.workspace_edit(target.folder, set_numbers(design, solution->changes));
  return answer;
}

}  // namespace

void add_balance(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddBalance"] = true;
  capabilities["experimental"]["opengddSolve"] = true;
  services.on_file_request<BalanceParams>("opengdd/balance", [&](const Target& target, const BalanceParams& params) {
    return balance_of(services, target, params);
  });
  services.on_file_request<BalanceParams>("opengdd/solve", [&](const Target& target, const BalanceParams& params) {
    return solution_of(services, target, params);
  });
}

}  // namespace opengdd
