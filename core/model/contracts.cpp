#include "core/model/contracts.hpp"

#include <set>
#include <utility>

#include "core/format/contracts/adoption.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/strings.hpp"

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

/// The key at the end of a value's citations, or nothing. The value has a number, so they do end.
std::string_view key_cited_by(const Adoption& adoption, std::string_view value) {
  const JsonValue* supplied = &adoption.values[value];
  while (supplied->string.starts_with(kAdoption.prefix)) supplied = &adoption.values[after_last(supplied->string, '.')];
  return supplied->string;
}

using NamedLines = std::set<std::pair<std::string_view, std::string>>;

void add_bounds(NamedLines& lines, std::string_view name, const JsonValue& bounds, const std::string& between) {
  const auto text_of = [](const JsonValue& bound) {
    return bound.is_string() ? bound.string : format_number(bound.number);
  };
  if (bounds.elements().size() != 2) return;
  lines.emplace(name, fmt::format("{} >= {}", between, text_of(bounds.elements()[0])));
  lines.emplace(name, fmt::format("{} <= {}", between, text_of(bounds.elements()[1])));
}

/// Its rules, its values' ranges and its rows' `within`, each as a line of a contract's rule.
NamedLines lines_limiting_values(const Adoption& adoption) {
  NamedLines lines;
  for (const JsonValue& rule : adoption.rules) {
    if (rule.is_string()) lines.emplace(rule.key, rule.string);
  }
  for (const JsonValue& value : adoption.declarations) add_bounds(lines, value.key, value["range"], value.key);
  for (const JsonValue& set : adoption.rows) {
    for (const JsonValue& field : adoption.fields_of(set.key)) {
      for (const JsonValue& row : set.elements()) {
        if (row[field.key].is_number())
          add_bounds(lines, set.key, field["within"], format_number(row[field.key].number));
      }
    }
  }
  return lines;
}

std::optional<Rule> holding_rule_over_keys(const View& view, const Adoption& adoption, std::string_view line) {
  const Rule written = parse_rule(line, RuleNames::Bare);
  if (written.error) return std::nullopt;
  Rule rule;
  std::vector<Expr> inputs;
  std::vector<double> numbers;
  for (const std::string& name : written.names) {
    const auto number = number_of(view, names::ContractValue{std::string(adoption.id), name});
    if (!number) return std::nullopt;
    const std::string_view key = key_cited_by(adoption, name);
    numbers.push_back(*number);
    inputs.push_back(key.empty() ? Expr::of_number(*number) : Expr::of_variable(rule.names.size()));
    if (!key.empty()) rule.names.emplace_back(key);
  }
  if (rule.names.empty() || !evaluate(written, numbers).holds) return std::nullopt;
  static_cast<Relation&>(rule) = written.substituted(inputs);
  rule.line = line;
  return rule;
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

std::vector<ContractLimit> limits_that_contracts_put_on_keys(const View& view) {
  std::vector<ContractLimit> limits;
  for (const std::string_view id : view.names(kAdoption)) {
    const Adoption adoption(*view.contents(adoption_path(id)));
    for (const auto& [name, line] : lines_limiting_values(adoption)) {
      if (auto rule = holding_rule_over_keys(view, adoption, line))
        limits.push_back({address_of(kAdoption, id), std::string(name), std::move(*rule)});
    }
  }
  return limits;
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

Value value_of(const View& view, const names::Contract& contract) {
  return Value::of_file(view, adoption_path(contract.id));
}

}  // namespace opengdd
