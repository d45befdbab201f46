#include "core/model/edits/record_edits.hpp"

#include <set>
#include <utility>

#include "core/format/collections/links.hpp"
#include "core/index/paths.hpp"
#include "core/model/name.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/sites/json_cursor.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

std::string link_text(const FieldSpec& spec, std::string_view id) {
  return spec.is_many ? "[" + quote_json(id) + "]" : quote_json(id);
}

double unused_number(const View& view, const FieldSpec& spec) {
  const std::string_view collection = before(spec.full_name, '.');
  double highest = 0;
  for (const std::string_view record : ids_within(view, kKindOf<names::Record>, collection)) {
    if (const FieldValue* value = view.find(kFieldValue, fmt::format("{}.{}.{}", collection, record, spec.name)))
      highest = std::max(highest, value->number);
  }
  return std::floor(highest) + 1;
}

/// For the record `id`. A link, or one of several options, is left blank, which stays an error until it is chosen.
std::string starting_value(const View& view, const FieldSpec& spec, std::string_view id) {
  if (spec.is_numeric()) return spec.is_unique ? format_number(unused_number(view, spec)) : "0";
  if (spec.type == FieldType::Link) return link_text(spec, "");
  if (spec.type != FieldType::String) return spec.type == FieldType::Grid ? R"(["."])" : "[]";
  if (spec.options.empty()) return quote_json(id);
  return quote_json(spec.options.size() == 1 ? spec.options.front() : "");
}

/// What to select of a new field's value, so that typing replaces it: not its quotation marks or its brackets.
Span typed_part_of(const JsonValue& value) {
  return (value.elements().empty() ? value : value.children.front()).text_span();
}

/// Adds to `fields` what the schema requires of an object that has `present`, and then what those additions require.
void append_required_fields(const View& view, const RecordSchema& schema, JsonValue present, std::string_view id,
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

/// Null for a field inside a list, which has no one place for a link back.
const FieldSpec* top_level_field(const View& view, std::string_view full_name) {
  return std::ranges::count(full_name, '.') == 1 ? find_field(view, full_name) : nullptr;
}

/// The fields that the fault itself calls for: the cited one, or the links back.
std::optional<std::vector<NewJsonChild>> wanted_fields(const View& view, const MissingRecord& missing) {
  std::vector<NewJsonChild> fields;
  for (const std::string& name : missing.mirrors) {
    if (const FieldSpec* mirror = top_level_field(view, name))
      fields.push_back({mirror->name, link_text(*mirror, missing.linked_from)});
  }
  if (missing.field.empty()) return fields;
  const FieldSpec* spec = find_field(view, owned_name(missing.collection, missing.field));
  if (spec == nullptr && (view.has(kSchema, missing.collection) || missing.field.starts_with('_'))) return std::nullopt;
  if (spec != nullptr && missing.needs_number && !spec->is_numeric()) return std::nullopt;
  if (spec == nullptr || missing.needs_number) fields.push_back({missing.field, "1"});
  return fields;
}

}  // namespace

std::optional<Change> create_record(Editor& editor, const MissingRecord& missing) {
  const View& view = editor.design();
  const std::string path = record_path(owned_name(missing.collection, missing.id));
  auto fields = wanted_fields(view, missing);
  if (!fields || !is_kebab_case(missing.collection) || !is_kebab_case(missing.id) || view.entry(path) != nullptr)
    return std::nullopt;
  const bool is_new_collection = view.entry(collection_path(missing.collection)) == nullptr;
  if (is_reserved_on_windows(missing.id) || (is_new_collection && is_reserved_on_windows(missing.collection)))
    return std::nullopt;
  if (const RecordSchema* schema = view.find(kSchema, missing.collection)) {
    append_required_fields(view, *schema, parse_json(json_object_text(*fields)).root, missing.id, *fields);
  }
  Change change = editor.new_json_file(path, *fields);
  const JsonValue record = parse_json(change.new_files[path]).root;
  change.selection = {
      path, record.children.empty() ? Span::at(record.span.begin + 1) : typed_part_of(record.children.front())};
  return change;
}

std::optional<AddedFields> add_required_fields(Editor& editor, const Place& mark) {
  const File& file = mark.file();
  const auto cursor = JsonCursor::at(file, mark.in_file().begin);
  const EditableJson* json = editor.json(file.path);
  const RecordSchema* schema = cursor ? cursor->schema_at(editor.design(), cursor->path().size()) : nullptr;
  if (json == nullptr || schema == nullptr) return std::nullopt;
  std::vector<NewJsonChild> fields;
  append_required_fields(editor.design(), *schema, cursor->value(), stem_of(file.path), fields);
  if (fields.empty()) return std::nullopt;
  AddedFields added{Change::of(file.path, json->editor.insert(cursor->value(), nullptr, fields)), {}};
  added.change.select(file.path, fields.front().value, quote_json(fields.front().key));
  if (auto& selection = added.change.selection)
    selection->span = typed_part_of(parse_json(fields.front().value).root).shifted(selection->span.begin);
  for (NewJsonChild& field : fields) added.names.push_back(std::move(field.key));
  return added;
}

bool is_contested(const Design& design, const OneWayLink& link) {
  const FieldSpec* mirror = top_level_field(design, link.mirror);
  if (mirror == nullptr || mirror->is_many) return false;
  const names::Record target{std::string(before(link.mirror, '.')), link.target};
  return std::ranges::any_of(occurrences_of(design, target), [&](const Occurrence& each) {
    const std::string& path = each.file->path;
    return each.use && collection_of(path) == mirror->to && stem_of(path) != link.source;
  });
}

std::optional<Change> link_back(Editor& editor, const OneWayLink& link) {
  const FieldSpec* mirror = top_level_field(editor.design(), link.mirror);
  const EditableJson* other = editor.json(record_path(owned_name(before(link.mirror, '.'), link.target)));
  if (mirror == nullptr || other == nullptr || (mirror->when && !mirror->is_required_in(other->root)))
    return std::nullopt;
  const JsonValue& links = other->root[mirror->name];
  const std::string text = link_text(*mirror, link.source);
  const std::string& path = other->file.path;
  if (!links.exists()) return Change::of(path, other->editor.insert(other->root, nullptr, {{mirror->name, text}}));
  if (holds_no_link(links)) return Change::of(path, {links.span, text});
  if (!mirror->is_many || !links.is_list_of(JsonType::String) || is_among(link.source, strings_of(links)))
    return std::nullopt;
  return Change::of(path, other->editor.insert(links, nullptr, {{"", quote_json(link.source)}}));
}

}  // namespace opengdd
