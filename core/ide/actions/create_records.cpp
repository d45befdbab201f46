#include "core/ide/actions/create_records.hpp"

#include <set>
#include <utility>

#include "core/format/collections/links.hpp"
#include "core/format/paths.hpp"
#include "core/ide/json_cursor.hpp"
#include "core/ide/name_search.hpp"
#include "core/ide/occurrences.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::string link_text(const FieldSpec& spec, std::string_view id) {
  return spec.is_many ? "[" + quote_json(id) + "]" : quote_json(id);
}

double unused_number(const View& view, const FieldSpec& spec) {
  const std::string_view collection = before(spec.full_name, '.');
  double highest = 0;
  for (const std::string_view record : parts_of(view, kRecord, collection)) {
    if (const FieldValue* value = view.find(kFieldValue, fmt::format("{}.{}.{}", collection, record, spec.name)))
      highest = std::max(highest, value->number);
  }
  return std::floor(highest) + 1;
}

/// A value that the field accepts, for the record `id`.
std::string starting_value(const View& view, const FieldSpec& spec, std::string_view id) {
  if (spec.is_numeric()) return spec.is_unique ? format_number(unused_number(view, spec)) : "0";
  if (spec.type == FieldType::String) return quote_json(spec.options.empty() ? id : spec.options.front());
  if (spec.type != FieldType::Link) return spec.type == FieldType::Grid ? R"(["."])" : "[]";
  const auto targets = parts_of(view, kRecord, spec.to);
  return link_text(spec, targets.empty() ? id : targets.front());
}

/// Adds to `fields` what the schema requires of an object that has `present`, and then what those additions require.
void add_required_fields(const View& view, const RecordSchema& schema, JsonValue present, std::string_view id,
                         std::vector<NewJsonChild>& fields) {
  // Each addition can make another field required, which takes another round.
  constexpr std::size_t kMostAdded = 1000;
  std::set<std::string> held;
  for (const JsonValue& member : present.children) held.insert(member.key);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const std::size_t index : schema.demanding) {
      const FieldSpec& spec = schema.fields[index];
      if (fields.size() == kMostAdded) return;
      if (held.contains(spec.name) || !spec.is_required_in(present)) continue;
      held.insert(spec.name);
      fields.push_back({spec.name, starting_value(view, spec, id)});
      present.children.push_back(parse_json(fields.back().value).root);
      present.children.back().key = spec.name;
      has_grown = true;
    }
  }
}

/// The top-level fields of the linked record that must link back, for the link that a finding marks.
std::vector<const FieldSpec*> mirror_fields(const View& view, const Finding& finding) {
  const auto cursor = JsonCursor::at(finding.place.file(), finding.place.in_file().begin);
  const FieldSpec* link = cursor ? cursor->field_spec(view) : nullptr;
  std::vector<const FieldSpec*> fields;
  for (const std::string& name : link == nullptr ? std::vector<std::string>() : mirrors_of(view, *link)) {
    const FieldSpec* mirror = find_field(view, name);
    if (mirror != nullptr && std::ranges::count(name, '.') == 1) fields.push_back(mirror);
  }
  return fields;
}

/// The fields that the finding itself calls for: the cited one, or the link back.
std::optional<std::vector<NewJsonChild>> wanted_fields(const View& view, const Finding& finding,
                                                       const Symbol& missing) {
  std::vector<NewJsonChild> fields;
  for (const FieldSpec* mirror : mirror_fields(view, finding))
    fields.push_back({mirror->name, link_text(*mirror, stem_of(finding.place.file().path))});
  const bool is_for_rule = finding.code == Code::TuningRuleInvalid;
  if (missing.kind != &kFieldValue) return is_for_rule ? std::nullopt : std::optional(fields);

  const auto parts = split(missing.name, '.');
  const FieldSpec* spec = find_field(view, owned_name(parts[0], parts[2]));
  const bool is_allowed =
      spec == nullptr ? !view.has(kSchema, parts[0]) && !parts[2].starts_with('_') : !is_for_rule || spec->is_numeric();
  if (!is_allowed) return std::nullopt;
  if (spec == nullptr || is_for_rule) fields.push_back({std::string(parts[2]), "1"});
  return fields;
}

}  // namespace

void offer_missing_record(ActionList& actions, const Finding& finding) {
  const View& view = actions.view();
  const auto name = missing_name_of(finding);
  if (!name || !(name->is_of(kRecord) || name->is_of(kFieldValue)) || finding.code == Code::CollectionMirrorOneWay)
    return;
  const std::string record(name->is_of(kRecord) ? name->symbol->name : before_last(name->symbol->name, '.'));
  const std::string_view collection = before(record, '.');
  const std::string_view id = after(record, '.');
  const std::string path = record_path(record);
  auto fields = wanted_fields(view, finding, *name->symbol);
  if (!fields || !is_kebab_case(collection) || !is_kebab_case(id) || view.entry(path) != nullptr) return;

  if (const RecordSchema* schema = view.find(kSchema, collection))
    add_required_fields(view, *schema, parse_json(json_object_text(*fields)).root, id, *fields);
  Action& action = actions.fix(finding, fmt::format("Create record `{}`", id), new_json_file(view, path, *fields));
  action.selection = {path, {}};
}

void offer_required_fields(ActionList& actions, const Finding& finding) {
  if (finding.code != Code::CollectionRecordSchema) return;
  const File& file = finding.place.file();
  const auto cursor = JsonCursor::at(file, finding.place.in_file().begin);
  const EditableJson* json = actions.json(file.path);
  if (!cursor || json == nullptr || !cursor->value().is_object() || cursor->value().mark() != finding.place.span)
    return;
  const RecordSchema* schema = cursor->schema_at(actions.view(), cursor->path().size());
  std::vector<NewJsonChild> fields;
  if (schema != nullptr) add_required_fields(actions.view(), *schema, cursor->value(), stem_of(file.path), fields);
  if (fields.empty()) return;
  const std::string title =
      fields.size() == 1 ? fmt::format("Add the required field `{}`", fields.front().key) : "Add the required fields";
  select_inserted(
      actions.fix(finding, title, Change::of(file.path, json->editor.insert(cursor->value(), nullptr, fields))),
      file.path, fields.back().value);
}

void offer_mirror_link(ActionList& actions, const Finding& finding) {
  const auto target = finding.code == Code::CollectionMirrorOneWay
                          ? address_at(actions.file(), finding.place.in_file().begin)
                          : std::nullopt;
  const EditableJson* other =
      target && target->is_of(kRecord) ? actions.json(record_path(target->symbol->name)) : nullptr;
  if (other == nullptr) return;
  const std::string_view id = stem_of(actions.file().path);
  for (const FieldSpec* mirror : mirror_fields(actions.view(), finding)) {
    const JsonValue& links = other->root[mirror->name];
    const std::string title = fmt::format("Link back from `{}` of `{}`", mirror->name, stem_of(other->file.path));
    const auto offer = [&](TextEdit edit) {
      actions.fix(finding, title, Change::of(other->file.path, std::move(edit)));
    };
    if (mirror->when && !mirror->is_required_in(other->root)) continue;
    if (!links.exists()) {
      offer(other->editor.insert(other->root, nullptr, {{mirror->name, link_text(*mirror, id)}}));
    } else if (holds_no_link(links)) {
      offer({links.span, link_text(*mirror, id)});
    } else if (mirror->is_many && links.is_list_of(JsonType::String) && !is_among(id, strings_of(links))) {
      offer(other->editor.insert(links, nullptr, {{"", quote_json(id)}}));
    }
  }
}

}  // namespace opengdd
