#include "core/diff/settings.hpp"

#include "core/format/paths.hpp"
#include "core/format/shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/package.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Setting setting_of(const View& view, const AnyKind& kind, std::string_view name, const std::string& text) {
  return {view.place_of(kind, name).value_or(Place()), text, text, view.package().graph().find(kind, name)};
}

/// What an entry of tuning.json holds, for one that is malformed.
std::string written_entry(const View& view, const AnyKind& kind, std::string_view key) {
  const auto place = view.place_of(kind, key);
  return place ? write_json(place->piece->json->root) : "";
}

std::string tuning_number_text(const View& view, std::string_view key) {
  const TuningNumber& entry = *find_key(view, key);
  if (entry.is_malformed) return written_entry(view, kKey, key);
  if (!entry.number) return "open, no guess";
  return (entry.is_open ? "open, guess " : "") + format_number(*entry.number);
}

void add_record_field(Settings& fields, const std::string& address, const JsonValue& value, Setting setting) {
  const auto is_object = [](const JsonValue& element) { return element.is_object(); };
  if (value.children.empty() || (value.is_array() && std::ranges::none_of(value.children, is_object))) {
    setting.place.span = value.span;
    setting.text = setting.meaning = write_json(value);
    fields[address] = std::move(setting);
    return;
  }
  for (std::size_t i = 0; i < value.children.size(); ++i) {
    const JsonValue& child = value.children[i];
    if (is_annotation(child)) continue;
    const std::string inner = value.is_array() ? fmt::format("{}[{}]", address, i + 1) : owned_name(address, child.key);
    add_record_field(fields, inner, child, setting);
  }
}

/// The steps of both sides, which spacing, needless parentheses and the spelling of numbers do not alter.
std::string meaning_of_rule(const Rule& rule) {
  if (rule.error) return rule.line;
  std::string meaning;
  for (const RuleSide* side : {&rule.left, &rule.right}) {
    for (const RuleStep& step : side->steps) {
      const bool is_name = step.kind == RuleStep::Kind::Name;
      meaning += fmt::format("{}/{}/{} ", static_cast<int>(step.kind), step.operands,
                             is_name ? rule.names[step.name] : format_number(step.number));
    }
    meaning += symbol_of(rule.comparison);
  }
  return meaning;
}

}  // namespace

Settings numbers_of(const View& view) {
  Settings numbers;
  for (const std::string_view key : view.names(kKey)) {
    numbers[std::string(key)] = setting_of(view, kKey, key, tuning_number_text(view, key));
  }
  for (const std::string_view name : view.names(kContractValue)) {
    if (const auto number = *view.find(kContractValue, name)) {
      numbers[address_of(kContractValue, name)] = setting_of(view, kContractValue, name, format_number(*number));
    }
  }
  return numbers;
}

Settings record_fields_of(const View& view) {
  Settings fields;
  for (const std::string_view record : view.names(kRecord)) {
    for (const JsonValue& value : view.contents(record_path(record))->json().root.members()) {
      const std::string name = owned_name(record, value.key);
      if (view.has(kFieldValue, name))
        add_record_field(fields, address_of(kFieldValue, name), value, setting_of(view, kFieldValue, name, ""));
    }
  }
  return fields;
}

Settings ranges_of(const View& view) {
  Settings ranges;
  for (const std::string_view key : view.names(kKey)) {
    const auto place = view.place_of(kRange, key);
    if (!place) continue;
    const auto range = range_of(view, key);
    const std::string text = range ? describe_range(*range) : written_entry(view, kRange, key);
    ranges[std::string(key)] = {*place, text, text};
  }
  return ranges;
}

Settings rules_of(const View& view) {
  Settings rules;
  for (const std::string_view name : view.names(kRule)) {
    const auto rule = view.all(kRule, name).back();
    rules[std::string(name)] = {view.place_of(rule), rule->line, meaning_of_rule(*rule)};
  }
  return rules;
}

}  // namespace opengdd
