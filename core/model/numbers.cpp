#include "core/model/numbers.hpp"

#include <unordered_set>

#include "core/format/collections/records.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"

namespace opengdd {
namespace {

Value entry_holding(const Place& place) { return {place.piece->json->root, place}; }

/// Whether an entry is a number, the range of one, or the line of a rule.
bool is_read_as_design(const View& view, const JsonPart& entry) {
  if (entry.table == Table::Ranges) return view.has(kKey, entry.root.key);
  return entry.table != Table::Rules || entry.root.is_string();
}

}  // namespace

std::vector<std::string_view> keys_of(const Design& design) {
  std::vector<std::string_view> keys;
  const File* tuning = design.contents(kTuningFile);
  if (tuning == nullptr) return keys;
  std::unordered_set<std::string_view> seen;
  for (const auto& piece : tuning->pieces) {
    const JsonPart& part = *piece->json;
    // A note here is an error, but it is still no key.
    const bool is_key = (part.table == Table::Values || part.table == Table::Open) && !is_annotation(part.root);
    if (is_key && is_entry_in_force(design, part) && seen.insert(part.root.key).second)
      keys.emplace_back(part.root.key);
  }
  return keys;
}

std::vector<std::string> open_fields_of(const Design& design) {
  std::vector<std::string> addresses;
  for (const std::string_view folder : design.listing(kCollectionsFolder)) {
    const RecordSchema* schema = design.find(kSchema, after(folder, '/'));
    if (schema == nullptr || std::ranges::none_of(schema->fields, &FieldSpec::is_open)) continue;
    for (const std::string_view path : design.listing(folder)) {
      if (path != record_path(record_name_of(path))) continue;
      for (const FieldSpec& spec : schema->fields) {
        const std::string field = owned_name(record_name_of(path), spec.name);
        if (spec.is_open && design.has(kFieldValue, field)) addresses.push_back(address_of(kFieldValue, field));
      }
    }
  }
  return addresses;
}

Name quantity_name(std::string_view address) {
  const auto field = field_named_by(address);
  return field ? kKindOf<names::FieldValue>.name(*field) : names::Key{std::string(address)};
}

bool has_range_entry(const View& view, std::string_view key) { return view.has(kRange, key); }

std::size_t count_entries(const View& view, std::string_view key) { return view.all(kKey, key).size(); }

Value entry_of(const View& view, std::string_view key) {
  const TuningNumber* number = find_key(view, key);
  if (number == nullptr) return {};
  return entry_holding(view.place_of(entries_in(view, number->is_open ? Table::Open : Table::Values, key).back()));
}

Value range_entry_of(const View& view, std::string_view key) {
  const auto place = view.place_of(kRange, key);
  return place ? entry_holding(*place) : Value();
}

Value entry_at(const File& file, std::size_t offset) {
  const std::size_t index = file.piece_index_at(offset);
  if (file.type->layout != Layout::Tables || index == file.pieces.size()) return {};
  const Piece& piece = *file.pieces[index];
  return piece.json->role == JsonPart::Role::Entry ? entry_holding({&piece, {}}) : Value();
}

std::optional<Place> place_of_number(const View& view, const Quantity& quantity, Environment environment) {
  if (environment == Environment::Defaults && quantity.by_default) return view.place_of(kDefaultAnswer, quantity.name);
  if (!quantity.is_record_field) return entry_of(view, quantity.name).place();
  const auto place = place_of_quantity(view, quantity.name);
  return place ? std::optional(entry_holding(*place)[after_last(quantity.name, '.')].place()) : std::nullopt;
}

std::map<std::string, Value> stray_tuning_entries_of(const Design& design) {
  std::map<std::string, Value> entries;
  const File* tuning = design.contents(kTuningFile);
  if (tuning == nullptr) return entries;
  for (const auto& piece : tuning->pieces) {
    const JsonPart& part = *piece->json;
    if (is_annotation(part.root)) continue;
    if (part.role == JsonPart::Role::Field && !is_among(part.root.key, kTableNames)) {
      entries[part.root.key] = entry_holding({piece.get(), {}});
    } else if (part.role == JsonPart::Role::Entry && !is_read_as_design(design, part)) {
      entries[owned_name(name_of(part.table), part.root.key)] = entry_holding({piece.get(), {}});
    }
  }
  return entries;
}

}  // namespace opengdd
