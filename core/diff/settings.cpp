#include "core/diff/settings.hpp"

#include "core/diff/without_notes.hpp"
#include "core/model/collections.hpp"
#include "core/model/contracts.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/model/value.hpp"
#include "core/text/range.hpp"

namespace opengdd {
namespace {

void add_number(SettingsByAddress& numbers, const View& view, const Name& name, const std::string& text) {
  numbers[address_of(name)] = {place_of(view, name).value_or(Place()), text, text, name};
}

std::string tuning_number_text(const View& view, std::string_view key) {
  const TuningNumber& entry = *find_key(view, key);
  if (entry.is_malformed) return json_without_notes(entry_of(view, key));
  if (!entry.number) return "open, no guess";
  return (entry.is_open ? "open, guess " : "") + format_number(*entry.number);
}

void add_record_field(SettingsByAddress& fields, const std::string& address, const Value& value, const Name& cited_as) {
  const std::vector<Value> items = value.items();
  if (std::ranges::any_of(items, &Value::is_group)) {
    for (std::size_t i = 0; i < items.size(); ++i)
      add_record_field(fields, fmt::format("{}[{}]", address, i + 1), items[i], cited_as);
  } else if (value.members().empty()) {
    const std::string text = json_without_notes(value);
    fields[address] = {value.place(), text, text, cited_as};
  }
  for (const Value& member : value.members())
    add_record_field(fields, owned_name(address, member.name()), member, cited_as);
}

}  // namespace

std::string normal_form_of_rule(const Rule& rule) {
  if (rule.error) return rule.line;
  std::string form;
  for (const Expr* side : {&rule.left, &rule.right}) {
    for (const ExprStep& step : side->steps) {
      const bool is_name = step.kind == ExprStep::Kind::Variable;
      form += fmt::format("{}/{}/{} ", static_cast<int>(step.kind), step.operands,
                          is_name ? rule.names[step.variable] : format_number(step.number));
    }
    form += symbol_of(rule.comparison);
  }
  return form;
}

SettingsByAddress number_settings(const Design& design) {
  SettingsByAddress numbers;
  for (const std::string_view key : keys_of(design))
    add_number(numbers, design, names::Key{std::string(key)}, tuning_number_text(design, key));
  for (const std::string_view id : full_ids(design, kKindOf<names::ContractValue>)) {
    const Name name = kKindOf<names::ContractValue>.name(id);
    if (const auto number = number_of(design, std::get<names::ContractValue>(name)))
      add_number(numbers, design, name, format_number(*number));
  }
  return numbers;
}

SettingsByAddress field_settings(const Design& design) {
  SettingsByAddress fields;
  for (const Collection& collection : collections_of(design)) {
    for (const Record& record : records_of(design, collection)) {
      for (const Value& value : record.fields.members()) {
        const Name name = names::FieldValue{std::string(collection.id), std::string(record.id), value.name()};
        if (is_declared(design, name)) add_record_field(fields, address_of(name), value, name);
      }
    }
  }
  return fields;
}

SettingsByAddress answer_settings(const Design& design) {
  SettingsByAddress answers;
  for (const Question& question : questions_of(design)) {
    const std::size_t known = answers.size();
    const auto add = [&](std::string_view part, const Place& place, const std::string& text) {
      answers[owned_name(question.id, part)] = {place, text, text};
    };
    if (!question.key.empty()) add("sets", question.place, std::string(question.key));
    for (const Option& option : question.options) {
      for (const Setter& set : option.sets)
        add(fmt::format("{}.sets.{}", option.id, set.key), set.place, format_number(set.number));
    }
    const Value& fallback = question.default_answer;
    if (answers.size() > known && fallback.exists()) add("default", fallback.place(), json_without_notes(fallback));
  }
  return answers;
}

SettingsByAddress range_settings(const Design& design) {
  SettingsByAddress ranges;
  for (const std::string_view key : keys_of(design)) {
    const Value entry = range_entry_of(design, key);
    if (!entry.exists()) continue;
    const auto range = range_of(design, key);
    const std::string text = range ? describe_range(*range) : json_without_notes(entry);
    ranges[std::string(key)] = {entry.place(), text, text};
  }
  return ranges;
}

SettingsByAddress rule_settings(const Design& design) {
  SettingsByAddress rules;
  for (const RuleEntry& entry : rules_of(design))
    rules[std::string(entry.name)] = {entry.name_place, entry.rule->line, normal_form_of_rule(*entry.rule)};
  return rules;
}

}  // namespace opengdd
