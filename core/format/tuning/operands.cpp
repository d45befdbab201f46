#include "core/format/tuning/operands.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Operand faulty_operand(std::string fault) {
  Operand operand;
  operand.fault = std::move(fault);
  return operand;
}

Operand key_operand(const View& view, std::string_view key) {
  const TuningNumber* entry = find_key(view, key);
  if (entry == nullptr) {
    if (is_runtime_address(key))
      return faulty_operand("but a rule cannot read what changes during play. Make this an acceptance test");
    if (view.has(kNestedKey, key)) return faulty_operand(fmt::format("which {}", kNestedKeyFault));
    return faulty_operand("which is not in `values` or `open`");
  }
  if (entry->is_malformed) return faulty_operand("which does not hold a number");

  Operand operand;
  operand.is_open = entry->is_open;
  (entry->is_open ? operand.guess : operand.base[Environment::Authored]) = entry->number;
  const auto default_number = default_of(view, key);
  operand.base[Environment::Defaults] = default_number ? default_number : operand.base[Environment::Authored];
  operand.decided = operand.base;
  return operand;
}

/// §4 Evaluation, rules 4 and 5: pins decide a field only when they agree, and are whole where they must be.
PerEnvironment pinned_number(const View& view, std::string_view field, bool must_be_whole) {
  PerEnvironment pinned;
  const auto pins = pins_of(view, field);
  for (const Environment environment : kEnvironments) {
    for (const auto& pin : pins) {
      const auto number = pin->number[environment];
      if (!number || (must_be_whole && !is_whole(*number))) continue;
      if (pinned[environment] && pinned[environment] != number) {
        pinned[environment].reset();
        break;
      }
      pinned[environment] = number;
    }
  }
  return pinned;
}

/// §4 Rules, rules 2 and 3. `field` is `<collection>.<record>.<field>`.
Operand field_operand(const View& view, std::string_view field) {
  if (split(field, '.').size() != 3)
    return faulty_operand("but a rule reads a record as `collections.<collection>.<record>.<field>`");
  const std::string_view collection = before(field, '.');
  const std::string_view record = before_last(field, '.');
  Operand operand;
  operand.is_unavailable = view.has(kBrokenFile, record_path(record)) || view.has(kBrokenFile, schema_path(collection));
  if (operand.is_unavailable) return operand;

  const FieldValue* value = view.find(kFieldValue, field);
  if (value == nullptr) {
    return faulty_operand(view.has(kRecord, record) ? "but that record has no such field"
                                                    : "but there is no such record");
  }
  const RecordSchema* schema = view.find(kSchema, collection);
  const FieldSpec* spec = schema == nullptr ? nullptr : schema->field(after_last(field, '.'));
  const bool is_number = value->type == JsonType::Number && std::isfinite(value->number);
  operand.is_record_field = true;
  operand.is_open = spec != nullptr && spec->is_open;
  operand.must_be_whole = spec != nullptr && spec->type == FieldType::Integer;
  const bool is_numeric_field = schema == nullptr || (spec != nullptr && spec->is_numeric());
  if (!is_numeric_field || !(is_number || (operand.is_open && value->type == JsonType::Null))) {
    return faulty_operand("which does not hold a number");
  }

  if (operand.is_open) {
    if (is_number) operand.guess = value->number;
    operand.decided = pinned_number(view, field, operand.must_be_whole);
  } else {
    operand.decided = operand.base = {{value->number, value->number}};
  }
  return operand;
}

std::optional<RuleTrial> try_rule(const Rule& rule, const std::vector<Operand>& operands, Environment environment) {
  RuleTrial trial;
  trial.environment = environment;
  for (const Operand& operand : operands) {
    auto number = operand.decided[environment];
    if (!number && environment == Environment::Defaults) {
      number = operand.guess;
      trial.uses_guesses = true;
    }
    if (!number) return std::nullopt;
    trial.numbers.push_back(*number);
  }
  trial.result = evaluate(rule, trial.numbers);
  return trial;
}

}  // namespace

Operand operand_of(const View& view, std::string_view name) {
  const auto field = field_named_by(name);
  return field ? field_operand(view, *field) : key_operand(view, name);
}

std::vector<Operand> operands_of(const View& view, const Rule& rule) {
  std::vector<Operand> operands;
  operands.reserve(rule.names.size());
  for (const std::string& name : rule.names) operands.push_back(operand_of(view, name));
  return operands;
}

std::optional<Place> place_of_operand(const View& view, std::string_view name) {
  const auto field = field_named_by(name);
  return field ? view.place_of(kFieldValue, *field) : view.place_of(kKey, name);
}

std::vector<RuleTrial> trials_of(const Rule& rule, const std::vector<Operand>& operands) {
  std::vector<RuleTrial> trials;
  if (rule.error) return trials;
  for (const Environment environment : kEnvironments) {
    auto trial = try_rule(rule, operands, environment);
    if (trial && (trials.empty() || trials.back().numbers != trial->numbers)) trials.push_back(std::move(*trial));
  }
  return trials;
}

}  // namespace opengdd
