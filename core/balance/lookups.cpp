#include "core/balance/lookups.hpp"

#include <set>

#include "core/format/collections/records.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/package.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

std::vector<std::string_view> rules_naming(const Package& package, std::string_view name) {
  const auto field = field_named_by(name);
  const Symbol* symbol = field ? package.graph().find(kFieldValue, *field) : package.graph().find(kKey, name);
  if (symbol == nullptr) return {};
  std::map<std::size_t, std::string_view> by_offset;
  for (const Reference& reference : symbol->references) {
    const Piece& piece = *reference.task->piece;
    if (reference.use == Use::Rule) by_offset.emplace(piece.offset(), piece.json->root.key);
  }
  std::vector<std::string_view> rules;
  rules.reserve(by_offset.size());
  for (const auto& [offset, rule] : by_offset) rules.push_back(rule);
  return rules;
}

std::vector<std::string_view> entries_of(const Package& package, std::initializer_list<Table> tables) {
  std::vector<std::string_view> names;
  const File* tuning = package.file(kTuningFile);
  if (tuning == nullptr) return names;
  const View view(package);
  std::set<std::string_view> seen;
  for (const auto& piece : tuning->pieces) {
    const JsonPart& part = *piece->json;
    if (is_among(part.table, tables) && is_entry_in_force(view, *piece) && seen.insert(part.root.key).second) {
      names.emplace_back(part.root.key);
    }
  }
  return names;
}

std::vector<std::string> open_fields_of(const Package& package) {
  const View view(package);
  std::vector<std::string> addresses;
  for (const std::string_view folder : view.listing(kCollectionsFolder)) {
    const RecordSchema* schema = view.find(kSchema, after(folder, '/'));
    if (schema == nullptr || std::ranges::none_of(schema->fields, &FieldSpec::is_open)) continue;
    for (const std::string_view path : view.listing(folder)) {
      if (path != record_path(record_name_of(path))) continue;
      for (const FieldSpec& spec : schema->fields) {
        const std::string field = owned_name(record_name_of(path), spec.name);
        if (spec.is_open && view.has(kFieldValue, field)) addresses.push_back(address_of(kFieldValue, field));
      }
    }
  }
  return addresses;
}

std::optional<Place> place_of_number(const View& view, const Quantity& quantity, Environment environment) {
  if (environment == Environment::Defaults && quantity.by_default) return view.place_of(kDefaultAnswer, quantity.name);
  if (quantity.is_record_field) {
    auto place = place_of_operand(view, quantity.name);
    if (place) place->span = place->piece->json->root[after_last(quantity.name, '.')].span;
    return place;
  }
  const Piece& entry = entries_in(view, quantity.is_open ? Table::Open : Table::Values, quantity.name).back().piece();
  return Place{&entry, entry.json->root.span};
}

}  // namespace opengdd
