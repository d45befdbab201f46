#include "core/diff/settings.hpp"

#include "core/diff/values.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/contracts.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/model/value.hpp"
#include "core/text/range.hpp"

namespace opengdd {
namespace {

Setting value_setting(const Place& place, const Value& value, std::optional<Name> cited_as = std::nullopt) {
  return {place, json_without_notes(value), json_without_notes(value, JsonForm::Exact), std::move(cited_as)};
}

Setting number_setting(const Place& place, const std::string& prefix, double number,
                       std::optional<Name> cited_as = std::nullopt) {
  return {place, prefix + format_readable(number, Digits::Full), prefix + format_number(number), std::move(cited_as)};
}

Setting key_setting(const View& view, const names::Key& key) {
  const TuningNumber& entry = *find_key(view, key.id);
  const Place place = place_of(view, key).value_or(Place());
  if (entry.is_malformed) return value_setting(place, entry_of(view, key.id), key);
  if (!entry.number) return {place, "open, no guess", "open, no guess", key};
  return number_setting(place, entry.is_open ? "open, guess " : "", *entry.number, key);
}

void add_record_field(SettingsByAddress& fields, const std::string& address, const Value& value, const Name& cited_as) {
  const std::vector<Value> items = value.items();
  if (std::ranges::any_of(items, &Value::is_group)) {
    for (std::size_t i = 0; i < items.size(); ++i)
      add_record_field(fields, fmt::format("{}[{}]", address, i + 1), items[i], cited_as);
  } else if (value.members().empty()) {
    fields[address] = value_setting(value.place(), value, cited_as);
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

std::string address_of_line(const FormulaLine& line) {
  if (line.collection.empty()) return line.name;
  return fmt::format("{}.{}.{}", line.collection, line.role == FormulaRole::Check ? kChecksField : kColumnsField,
                     line.name);
}

SettingsByAddress number_settings(const Design& design) {
  SettingsByAddress numbers;
  for (const std::string_view key : keys_of(design))
    numbers[std::string(key)] = key_setting(design, {std::string(key)});
  for (const std::string_view id : full_ids(design, kKindOf<names::ContractValue>)) {
    const Name name = kKindOf<names::ContractValue>.name(id);
    if (const auto number = number_of(design, std::get<names::ContractValue>(name)))
      numbers[address_of(name)] = number_setting(place_of(design, name).value_or(Place()), "", *number, name);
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
    const std::string key(question.key);
    if (!key.empty()) answers[owned_name(question.id, "sets")] = {question.place, key, key};
    for (const Option& option : question.options) {
      for (const Setter& set : option.sets)
        answers[fmt::format("{}.{}.sets.{}", question.id, option.id, set.key)] =
            number_setting(set.place, "", set.number);
    }
    const Value& fallback = question.default_answer;
    if (answers.size() > known && fallback.exists())
      answers[owned_name(question.id, "default")] = value_setting(fallback.place(), fallback);
  }
  return answers;
}

SettingsByAddress range_settings(const Design& design) {
  SettingsByAddress ranges;
  for (const std::string_view key : keys_of(design)) {
    const Value entry = range_entry_of(design, key);
    if (!entry.exists()) continue;
    Setting& setting = ranges[std::string(key)] = value_setting(entry.place(), entry);
    if (const auto range = range_of(design, key)) setting.text = describe_range(*range);
  }
  return ranges;
}

SettingsByAddress rule_settings(const Design& design) {
  SettingsByAddress rules;
  for (const RuleEntry& entry : rules_of(design))
    rules[std::string(entry.name)] = {entry.name_place, entry.rule->line, normal_form_of_rule(*entry.rule)};
  return rules;
}

SettingsByAddress fence_settings(const Design& design) {
  SettingsByAddress lines;
  for (const WrittenFormula& written : fence_lines_of(design)) {
    const FormulaLine& line = *written.line;
    if (line.name.empty()) continue;
    lines[(line.role == FormulaRole::Check ? "check " : "") + line.name] = {written.mark(), line.syntax.words(),
                                                                            normal_form_of_line(line)};
  }
  return lines;
}

SettingsByAddress record_line_settings(const Design& design) {
  SettingsByAddress lines;
  for (const FormulaLine* line : all_formula_lines(design)) {
    if (const auto written = line->collection.empty() ? std::nullopt : where_written(design, *line))
      lines[address_of_line(*line)] = {written->mark(), line->syntax.words(), normal_form_of_line(*line)};
  }
  return lines;
}

}  // namespace opengdd
