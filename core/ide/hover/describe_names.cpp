#include "core/ide/hover/describe_names.hpp"

#include <map>

#include "core/format/collections/schema.hpp"
#include "core/format/paths.hpp"
#include "core/ide/hover/describe_contracts.hpp"
#include "core/ide/hover/describe_numbers.hpp"
#include "core/ide/name_search.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void list_members(std::span<const JsonValue> members, RichText& text) {
  text.items(members, [&](const JsonValue& member) {
    text.code(member.key)
        .text(": ")
        .text(member.is_string() ? shortened(member.string, 300) : shortened(write_json(member)));
  });
}

void describe_field_spec(const FieldSpec& spec, RichText& text) {
  text.text(name_of(spec.type));
  if (spec.type == FieldType::Link) text.text(" to ").code(spec.to);
  if (spec.is_required) text.text(", required");
  if (spec.is_open) text.text(", open");
  if (!spec.options.empty()) text.sentence(", " + list_of(spec.options, "or"));
  if (!spec.description.empty()) text.text(". " + spec.description);
}

void describe_collection(const View& view, const Symbol& collection, RichText& text) {
  const auto records = parts_of(view, kRecord, collection.name);
  text.paragraph().sentence(count_of(records.size(), "record") +
                            (records.empty() ? "." : ": " + list_of(records, "and") + "."));
  const RecordSchema* schema = view.find(kSchema, collection.name);
  if (schema == nullptr) return;
  text.items(schema->fields,
             [&](const FieldSpec& spec) { describe_field_spec(spec, text.code(spec.name).text(": ")); });
}

void describe_record(const View& view, const Symbol& record, RichText& text) {
  list_members(view.contents(record_path(record.name))->json().root.members(), text);
}

void describe_field(const View& view, const Symbol& field, RichText& text) {
  if (const FieldSpec* spec = find_field(view, field.name)) describe_field_spec(*spec, text.paragraph());
}

void describe_clock(const View& view, const Symbol& symbol, RichText& text) {
  const Clock& clock = *view.find(kClock, symbol.name);
  text.paragraph().text("It counts " + clock.unit + ".");
  text.items(clock.modes, [&](const auto& mode) { text.code(mode.first).text(": " + mode.second); });
}

void describe_mode(const View& view, const Symbol& symbol, RichText& text) {
  text.items(view.names(kClock), [&](std::string_view name) {
    const auto& words = view.find(kClock, name)->modes;
    const auto word = words.find(symbol.name);
    text.code(address_of(kClock, name)).text(word == words.end() ? " does not name it" : ": " + word->second);
  });
}

void describe_runtime_value(const View& view, const Symbol& value, RichText& text) {
  std::size_t citations = 0;
  text.paragraph().text("It changes during play.");
  for (const auto& use : view.all(kRuntimeValue, value.name)) {
    citations += use->empty() ? 1U : 0U;
    if (!use->empty()) text.text(" ").code(address_of(kClock, *use)).text(" advances it.");
  }
  text.text(fmt::format(" Cited {}.", count_of(citations, "time")));
}

void describe_question(const View& view, const Symbol& symbol, RichText& text) {
  text.paragraph().text(*view.find(kQuestion, symbol.name));
  for (const JsonValue& question : view.contents(kPersonalizationFile)->json().root["questions"].elements()) {
    if (!question["id"].is(symbol.name)) continue;
    text.items(question["options"].elements(),
               [&](const JsonValue& option) { text.code(option["id"].string).text(": " + option["label"].string); });
    text.paragraph().text("The default answer is ").code(write_json(question["default"])).text(".");
    return;
  }
}

void describe_option(const View& view, const Symbol& option, RichText& text) {
  text.paragraph().text(*view.find(kOption, option.name));
}

void describe_ruleset(const View& view, const Symbol& ruleset, RichText& text) {
  const auto tags = view.all(kRuleset, ruleset.name);
  text.paragraph().text(fmt::format("It has {}.", count_of(tags.size(), "passage")));
  if (std::ranges::any_of(tags, [](const auto& is_initial) { return *is_initial; })) text.text(" Play starts in it.");
}

void describe_test(const View& view, const Symbol& test, RichText& text) {
  const std::string_view block = view.all(kTest, test.name).front().piece().text();
  text.paragraph().text(
      block.substr(0, line_end(block, 0)).substr(skip_while(block, 0, [](char c) { return c == '#'; })));
  if (const std::string& type = *view.find(kTest, test.name); !type.empty()) text.text(" (" + type + ")");
}

void describe_section(const View& view, const Symbol& section, RichText& text) {
  text.paragraph().text(*view.find(kSection, section.name));
}

void describe_direction_entry(const View& view, const Symbol& symbol, RichText& text) {
  const JsonValue& entry =
      view.contents(kDirectionFile)->json().root[before(symbol.name, '.')][after(symbol.name, '.')];
  if (entry.is_string()) text.paragraph().text(entry.string);
  list_members(entry.members(), text);
}

void describe_palette(const View& view, const Symbol& palette, RichText& text) {
  const auto colors = view.contents(kDirectionFile)->json().root["palette"][palette.name].elements();
  text.items(colors, [&](const JsonValue& color) {
    const JsonValue& named = color.members().empty() ? color : color.children.front();
    text.text(named.key.empty() ? "" : named.key + ": ").code(named.string);
  });
}

void describe_color(const View& view, const Symbol& color, RichText& text) {
  text.text(" = ").code(*view.find(kColor, color.name));
}

}  // namespace

void describe_name(const View& view, const Symbol& symbol, RichText& text) {
  using Describer = void (*)(const View&, const Symbol&, RichText&);
  static const std::map<const AnyKind*, Describer> kWithOwnTitle{
      {&kKey, describe_key}, {&kFieldValue, describe_field_value}, {&kRule, describe_rule}};
  static const std::map<const AnyKind*, Describer> kUnderTitle{
      {&kCollection, describe_collection},
      {&kRecord, describe_record},
      {&kField, describe_field},
      {&kClock, describe_clock},
      {&kMode, describe_mode},
      {&kRuntimeValue, describe_runtime_value},
      {&kQuestion, describe_question},
      {&kOption, describe_option},
      {&kRuleset, describe_ruleset},
      {&kTest, describe_test},
      {&kSection, describe_section},
      {&kDirectionEntry, describe_direction_entry},
      {&kPalette, describe_palette},
      {&kColor, describe_color},
      {&kAdoption, describe_adoption},
      {&kContractValue, describe_contract_value},
  };
  if (const auto found = kWithOwnTitle.find(symbol.kind); found != kWithOwnTitle.end())
    return found->second(view, symbol, text);
  const std::string_view noun = symbol.kind->noun;
  text.text(ascii_upper(noun.substr(0, 1))).text(noun.substr(1)).text(" ").code(address_of(*symbol.kind, symbol.name));
  if (const auto found = kUnderTitle.find(symbol.kind); found != kUnderTitle.end()) found->second(view, symbol, text);
}

}  // namespace opengdd
