#include "core/document/parts.hpp"
#include "core/index/paths.hpp"
#include "core/model/contracts.hpp"

namespace opengdd {
namespace {

/// Nothing for a question that is not asked, unless something holds in its place.
std::optional<PageJson> decision_json(const ContractQuestion& question) {
  if (!question.is_asked && question.otherwise.empty()) return std::nullopt;
  const PageJson answer = question.answer ? PageJson(question.answer->meaning) : PageJson();
  return PageJson::object(
      {{"asks", question.asks}, {"answer", question.is_asked ? answer : PageJson(question.otherwise)}});
}

PageJson contract_json(const Design& design, const Contract& contract, const std::vector<PageJson>& tests) {
  std::vector<PageJson> decisions;
  for (const ContractQuestion& question : contract.questions) {
    if (auto decision = decision_json(question)) decisions.push_back(std::move(*decision));
  }
  std::vector<PageJson> values;
  for (const ContractValue& value : contract.values) {
    if (value.is_active) values.push_back(PageJson::object({{"id", value.id}, {"description", value.description}}));
  }
  const Value adoption = Value::of_file(design, adoption_path(contract.id));
  return PageJson::object({{"id", contract.id},
                           {"summary", contract.summary},
                           {"mechanism", PageJson::of(adoption["mechanism"])},
                           {"decisions", PageJson::list(decisions)},
                           {"values", PageJson::list(values)},
                           {"rows", PageJson::of_prose(design, adoption["rows"])},
                           {"tests", PageJson::list(tests)}});
}

}  // namespace

PageJson contracts_data(const Design& design, const std::vector<Test>& tests) {
  std::map<std::string_view, std::vector<PageJson>> tests_by_contract;
  for (const Test& test : tests) {
    if (!test.is_generated) continue;
    tests_by_contract[before(test.name, '/')].push_back(
        PageJson::object({{"title", test.title}, {"body", PageJson::of_prose(design, test.body)}}));
  }
  std::vector<PageJson> contracts;
  for (const std::string_view id : full_ids(design, kKindOf<names::Contract>)) {
    if (const auto contract = find_contract(design, id))
      contracts.push_back(contract_json(design, *contract, tests_by_contract[id]));
  }
  return PageJson::list(contracts);
}

}  // namespace opengdd
