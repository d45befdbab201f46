#include "core/model/collections.hpp"

#include <algorithm>

#include "core/format/collections/links.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

std::vector<Collection> collections_of(const View& view) {
  std::vector<Collection> collections;
  for (const std::string_view id : view.names(kCollection)) collections.push_back({id, view.find(kSchema, id)});
  return collections;
}

std::optional<Collection> find_collection(const View& view, std::string_view id) {
  const NameList& ids = view.names(kCollection);
  const auto found = ids.find(id);
  return found == ids.end() ? std::nullopt : std::optional(Collection{*found, view.find(kSchema, id)});
}

std::vector<Record> records_of(const View& view, const Collection& collection) {
  std::vector<Record> records;
  for (const std::string_view id : ids_within(view, kKindOf<names::Record>, collection.id)) {
    records.push_back({collection.id, id, Value::of_file(view, record_path(owned_name(collection.id, id)))});
  }
  return records;
}

Value value_of(const View& view, const names::Record& record) {
  return Value::of_file(view, fmt::format("{}/{}.json", collection_path(record.owner), record.id));
}

Value value_of(const View& view, const names::FieldValue& field) {
  return value_of(view, names::Record{field.collection, field.record})[field.field];
}

Value value_of(const View& view, const names::Collection& collection) {
  return Value::of_file(view, schema_path(collection.id));
}

Value value_of(const View& view, const names::Field& field) {
  Value declared = value_of(view, names::Collection{field.owner})["record"][before(field.id, '.')];
  for (std::string_view rest = after(field.id, '.'); !rest.empty(); rest = after(rest, '.'))
    declared = declared["of"][before(rest, '.')];
  return declared;
}

const FieldSpec* spec_of(const View& view, const names::Field& field) {
  return find_field(view, owned_name(field.owner, field.id));
}

const std::string& description_of(const View& view, const FieldSpec& spec) {
  return *view.find(kField, spec.full_name);
}

bool has_single_mirror(const View& view, const FieldSpec& spec) {
  return spec.type == FieldType::Link && std::ranges::any_of(mirrors_of(view, spec), [&](const std::string& mirror) {
           return !find_field(view, mirror)->is_many;
         });
}

bool is_boolean_field(const FieldSpec& spec) {
  return spec.type == FieldType::String && !spec.options.empty() &&
         std::ranges::all_of(spec.options, [](std::string_view option) {
           return is_true_option(option) || equals_ignoring_case(option, "false");
         });
}

bool is_true_option(std::string_view option) { return equals_ignoring_case(option, "true"); }

}  // namespace opengdd
