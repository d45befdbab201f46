#include "core/document/parts.hpp"
#include "core/model/contracts.hpp"

namespace opengdd {
namespace {

/// Nothing for a question that is not asked, unless something holds in its place.
std::optional<Datum> decision_json(const ContractQuestion& question) {
  if (!question.is_asked && question.otherwise.empty()) return std::nullopt;
  const Datum answer = question.answer ? Datum(question.answer->meaning) : Datum();
  return Datum::group({{"asks", question.asks}, {"answer", question.is_asked ? answer : Datum(question.otherwise)}});
}

Datum contract_json(const Design& design, const Contract& contract, const std::vector<Datum>& tests) {
  std::vector<Datum> decisions;
  for (const ContractQuestion& question : contract.questions) {
    if (auto decision = decision_json(question)) decisions.push_back(std::move(*decision));
  }
  std::vector<Datum> values;
  for (const ContractValue& value : contract.values) {
    if (value.is_active) values.push_back(Datum::group({{"id", value.id}, {"description", value.description}}));
  }
  const Value adoption = value_of(design, names::Contract{std::string(contract.id)});
  return Datum::group({{"id", contract.id},
                       {"summary", contract.summary},
                       {"mechanism", Datum::without_notes(adoption["mechanism"])},
                       {"decisions", Datum::list(std::move(decisions))},
                       {"values", Datum::list(std::move(values))},
                       {"rows", with_names_cited(design, adoption["rows"])},
                       {"tests", Datum::list(tests)}});
}

}  // namespace

Datum contracts_data(const Design& design, const std::vector<Test>& tests) {
  std::map<std::string_view, std::vector<Datum>> tests_by_contract;
  for (const Test& test : tests) {
    if (!test.is_generated) continue;
    tests_by_contract[before(test.name, '/')].push_back(
        Datum::group({{"title", test.title}, {"body", with_names_cited(design, test.body)}}));
  }
  std::vector<Datum> contracts;
  for (const std::string_view id : full_ids(design, kKindOf<names::Contract>)) {
    if (const auto contract = find_contract(design, id))
      contracts.push_back(contract_json(design, *contract, tests_by_contract[id]));
  }
  return Datum::list(std::move(contracts));
}

}  // namespace opengdd
