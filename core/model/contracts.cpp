#include "core/model/contracts.hpp"

#include "core/format/contracts/adoption.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack.hpp"
#include "core/index/paths.hpp"

namespace opengdd {
namespace {

ContractQuestion read_contract_question(const Adoption& adoption, const JsonValue& written) {
  ContractQuestion question{written.key, written["asks"].string, written["guidance"].string,
                            written["otherwise"].string, adoption.is_asked(written.key)};
  for (const JsonValue& option : adoption.options_of(written.key)) {
    question.options.push_back({option.key, option["meaning"].string});
    if (adoption.answers[written.key].is(option.key)) question.answer = question.options.back();
  }
  return question;
}

}  // namespace

std::optional<Contract> find_contract(const View& view, std::string_view id) {
  if (!view.has(kAdoption, id)) return std::nullopt;
  const File& file = *view.contents(adoption_path(id));
  const Adoption adoption(file);
  Contract contract{adoption.id, adoption.root["summary"].string, adoption.identity(),
                    pack_of(view, adoption) != nullptr};
  for (const JsonValue& question : adoption.questions)
    contract.questions.push_back(read_contract_question(adoption, question));
  for (const JsonValue& value : adoption.declarations) {
    contract.values.push_back({value.key, value["description"].string, read_value_range(value["range"]),
                               adoption.is_active(value.key), Value(adoption.values[value.key], {&file.head, {}}),
                               number_of(view, names::ContractValue{std::string(id), value.key})});
  }
  return contract;
}

std::string_view pack_digest_of(const View& view, const names::Contract& contract) {
  const File* file = view.contents(adoption_path(contract.id));
  const File* pack = file == nullptr ? nullptr : pack_of(view, Adoption(*file));
  const PackDigest* digest = pack == nullptr ? nullptr : view.find(kPackDigest, pack->path);
  return digest == nullptr ? std::string_view() : digest->exact;
}

std::optional<double> number_of(const View& view, const names::ContractValue& value) {
  const auto* number = view.find(kContractValue, full_id_of(value));
  return number == nullptr ? std::nullopt : *number;
}

NumbersByName contract_numbers_of(const View& view) {
  NumbersByName numbers;
  for (const std::string_view name : view.names(kContractValue)) {
    if (const auto number = *view.find(kContractValue, name)) numbers[address_of(kContractValue, name)] = *number;
  }
  return numbers;
}

std::optional<ContractQuestionAt> contract_question_at(const File& file, std::size_t offset) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return std::nullopt;
  const auto path = json_path_at(file.json().root, offset);
  if (path.size() != 3) return std::nullopt;
  const JsonValue& entry = *path.back();
  const bool is_on_key = entry.key_span.touches(offset);
  if (path[1]->key != "answers" && (path[1]->key != "questions" || !is_on_key)) return std::nullopt;
  const Adoption adoption(file);
  const JsonValue& question = adoption.questions[entry.key];
  if (!question.exists()) return std::nullopt;
  return ContractQuestionAt{read_contract_question(adoption, question),
                            is_on_key ? entry.name_span() : entry.text_span()};
}

}  // namespace opengdd
