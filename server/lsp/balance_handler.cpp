#include "core/balance/followers.hpp"
#include "core/balance/solver/solve.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/questions.hpp"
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

Supposition supposed_answers(const Design& design, const TypedPairs& given) {
  require_valid_answers(design, given);
  return given.empty() ? Supposition() : Supposition{{}, resolve_answers(design, given).numbers()};
}

lsp::Json balance_of(const Services& services, const Target& target, const BalanceParams& params) {
  const Design design(target.package());
  Supposition supposition = supposed_answers(design, params.answers);
  if (params.trial) {
    RuleBook unmoved(design, services.cancellation);
    supposition.trial = with_followers(unmoved, *params.trial);
  }
  supposition.is_built = true;
  RuleBook book(design, services.cancellation, supposition);
  const Overview overview = params.trial ? overview_of_trial(book) : overview_of(book);
  Change change = overview.failure ? Change() : set_numbers(design, supposition.trial);
  lsp::Json answer = balance_json(design, overview);
  answer["uri"] = services.documents.uri_of(join_path(target.folder.root(), kTuningFile));
  if (params.trial) {
    answer["followers"] = supposition.trial;
    for (const auto& tried : *params.trial) answer["followers"].erase(tried.first);
    answer["edit"] = services.documents.workspace_edit(target.folder, change);
  }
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
