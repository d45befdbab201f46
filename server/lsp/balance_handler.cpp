#include "core/format/paths.hpp"
#include "core/text/numbers.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/balance_json.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

struct BalanceParams : lsp::DocumentParams {
  std::optional<NumbersByName> trial;
};

void from_json(const lsp::Json& json, BalanceParams& params) {
  json.get_to<lsp::DocumentParams>(params);
  if (const auto trial = json.find("trial"); trial != json.end() && !trial->is_null()) {
    params.trial = trial->get<NumbersByName>();
  }
}

/// Each replaces one number's text in tuning.json. A key that is not there, or has that number already, needs none.
std::vector<lsp::TextEdit> trial_edits(const Documents& documents, const Package& package, const NumbersByName& trial) {
  const View view(package);
  std::vector<lsp::TextEdit> edits;
  for (const auto& [key, number] : trial) {
    const auto quantity = quantity_of(view, key);
    if (!quantity || quantity->is_record_field || quantity->written == number) continue;
    if (const auto place = place_of_number(view, *quantity, Environment::Authored)) {
      edits.push_back({documents.range_of(place->file().buffer, place->in_file()), format_number(number)});
    }
  }
  return edits;
}

}  // namespace

void add_balance(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddBalance"] = true;
  services.on_file_request<BalanceParams>("opengdd/balance", [&](const Target& target, const BalanceParams& params) {
    const Package& package = target.package();
    const Overview overview = params.trial ? overview_of_trial(package, *params.trial, services.cancellation)
                                           : overview_of(package, services.cancellation);
    lsp::Json answer = balance_json(overview);
    answer["uri"] = services.documents.uri_of(join_path(target.folder.root(), kTuningFile));
    answer["edits"] = params.trial && !overview.failure ? trial_edits(services.documents, package, *params.trial)
                                                        : std::vector<lsp::TextEdit>();
    return answer;
  });
}

}  // namespace opengdd
