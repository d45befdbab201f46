#include "core/balance/rule_book.hpp"

#include <set>

#include "core/format/collections/records.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/index/package.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void add_rules_naming(const Package& package, std::string_view name, std::set<std::string_view>& rules) {
  const Symbol* symbol = name.starts_with(kFieldValue.prefix)
                             ? package.graph().find(kFieldValue, name.substr(kFieldValue.prefix.size()))
                             : package.graph().find(kKey, name);
  if (symbol == nullptr) return;
  for (const Reference& reference : symbol->references) {
    const Piece& piece = *reference.task->piece;
    if (reference.use == Use::Rule && piece.file->path == kTuningFile) rules.insert(piece.json->root.key);
  }
}

}  // namespace

void RuleBook::apply_trial(Quantity& quantity) const {
  if (const auto tried = trial_.find(quantity.name); tried != trial_.end()) quantity.written = tried->second;
}

std::optional<Quantity> RuleBook::quantity(std::string_view name) const {
  auto found = quantity_of(view_, name);
  if (found) apply_trial(*found);
  return found;
}

const RuleModel* RuleBook::model(std::string_view rule) {
  const Rule* written = view_.find(kRule, rule);
  if (written == nullptr) return nullptr;
  const auto [entry, is_new] = models_.try_emplace(written);
  std::optional<RuleModel>& model = entry->second;
  if (is_new) model = RuleModel::of(view_, *written);
  if (!model) return nullptr;
  if (is_new) {
    for (Quantity& quantity : model->quantities) apply_trial(quantity);
  }
  return &*model;
}

std::vector<std::string_view> RuleBook::rules_reading(std::string_view name) const {
  std::set<std::string_view> direct;
  add_rules_naming(view_.package(), name, direct);
  std::set<std::string_view> rules = direct;
  for (const std::string_view rule : direct) {
    for (const std::string& other : view_.find(kRule, rule)->names) {
      if (!other.starts_with(kFieldValue.prefix)) continue;
      const auto pins = view_.all(kPin, std::string_view(other).substr(kFieldValue.prefix.size()));
      if (std::ranges::any_of(pins, [&](const auto& pin) { return pin->rule == rule; })) {
        add_rules_naming(view_.package(), other, rules);
      }
    }
  }
  return {rules.begin(), rules.end()};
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
  std::optional<Place> place;
  if (environment == Environment::Defaults && quantity.by_default) {
    for (const auto& assignment : view.all(kAssignment, quantity.name)) {
      if (assignment->is_default) place = view.place_of(assignment);
    }
  } else if (quantity.is_record_field) {
    place = place_of_operand(view, quantity.name);
    if (place) place->span = place->piece->json->root[after_last(quantity.name, '.')].span;
  } else {
    for (const auto& entry : view.all(kKey, quantity.name)) {
      if (entry->is_open == quantity.is_open) place = Place{&entry.piece(), entry.piece().json->root.span};
    }
  }
  return place;
}

}  // namespace opengdd
