#include "core/format/collections/schema.hpp"

#include "core/format/addresses.hpp"
#include "core/format/collections/schema_shape.hpp"
#include "core/format/formulas/line.hpp"
#include "core/format/members.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

RowCondition read_row_condition(const JsonValue& row) {
  RowCondition condition;
  for (const JsonValue& field : row.members()) {
    if (is_annotation(field)) continue;
    auto& allowed = condition.emplace_back(field.key, std::set<std::string>()).second;
    for (const JsonValue& value : field.elements()) allowed.insert(write_json(value));
  }
  return condition;
}

/// §12.1 "Where each member is allowed".
bool is_member_allowed(std::string_view member, const FieldSpec& spec) {
  if (member == "open") return spec.is_numeric();
  if (member == "options" || member == "pattern") return spec.type == FieldType::String;
  if (is_one_of(member, {"to", "many", "loops", "mirrored_by"})) return spec.type == FieldType::Link;
  return member != "of" || spec.type == FieldType::List;
}

/// §12.1 "Combination rules".
void check_combinations(Check& check, const JsonValue& field, const FieldSpec& spec, bool is_nested) {
  const auto report = [&](Span span, const std::string& message) {
    check.report(Code::CollectionSchemaShape, span, "{}", message);
  };
  for (const JsonValue& member : field.members()) {
    if (is_annotation(member))
      report(member.name_span(), "A field's shape cannot hold a note. Write it in `description`.");
    if (!is_member_allowed(member.key, spec))
      report(member.name_span(), fmt::format("A `{}` field cannot have `{}`.", name_of(spec.type), member.key));
  }
  for (const std::string_view rival : {"when", "open"}) {
    if (field["required"].exists() && field[rival].exists()) {
      report(field["required"].name_span(),
             fmt::format("A field cannot have both `required` and `{}`. Remove `required`.", rival));
    }
  }
  if (is_nested && spec.type == FieldType::Grid) report(field["type"].mark(), "A grid cannot be inside a list.");
  if (is_nested && field["open"].exists()) report(field["open"].name_span(), "A field inside a list cannot be open.");
  if (spec.type == FieldType::Link && !field["to"].exists())
    report(field.mark(), "A link needs `to`: the collection that it points into.");
  if (spec.type == FieldType::List && !field["of"].exists())
    report(field.mark(), "A list needs `of`: the fields of each entry.");
}

FieldSpec read_members(const JsonValue& field, FieldType type, std::string_view owner) {
  FieldSpec spec;
  spec.name = field.key;
  spec.full_name = owned_name(owner, field.key);
  spec.type = type;
  spec.is_required = field["required"].is_true();
  spec.is_open = field["open"].is_true() && spec.is_numeric();
  spec.is_unique = field["unique"].is_true();
  spec.must_be_kebab_case = field["pattern"].is("kebab-case");
  if (field["when"].is_object()) spec.when = read_row_condition(field["when"]["row"]);
  for (const std::string_view option : strings_of(field["options"])) spec.options.emplace_back(option);
  spec.allowed.insert(spec.options.begin(), spec.options.end());

  if (type != FieldType::Link) return spec;
  spec.to = field["to"].string;
  spec.mirrored_by = field["mirrored_by"].string;
  spec.is_many = field["many"].is_true();
  spec.forbids_loops = field["loops"].is_boolean() && !field["loops"].boolean && spec.to == before(owner, '.');
  return spec;
}

/// `siblings` holds the field, and those that its condition reads.
void refer_from_field(Check& check, const JsonValue& field, const FieldSpec& spec, const Members& siblings,
                      std::string_view owner) {
  if (!spec.to.empty()) check.refer(kCollection, spec.to, Use::Field, field["to"].text_span());
  if (!spec.mirrored_by.empty())
    check.refer(kField, owned_name(spec.to, spec.mirrored_by), Use::Field, field["mirrored_by"].text_span());
  for (const JsonValue& other : field["when"]["row"].members()) {
    check.refer(kField, owned_name(owner, other.key), Use::Field, other.name_span());
    const JsonValue& linked = siblings[other.key]["to"];
    for (const JsonValue& id : other.elements()) {
      if (linked.is_string() && id.is_string())
        check.refer(kRecord, owned_name(linked.string, id.string), Use::Field, id.text_span());
    }
  }
  refer_to_names_in_text(check, field["description"]);
}

/// `misshapen` holds where each finding on the file's shape starts.
RecordSchema read_schema(Check& check, const JsonValue& record, std::string_view owner,
                         const std::set<std::size_t>& misshapen) {
  RecordSchema schema;
  const Members siblings(record, Members::Keep::All);
  for (const JsonValue& field : record.members()) {
    const auto type = index_among(field["type"].string, kFieldTypeNames);
    if (!is_field_name(field.key) || !type) {
      schema.unread.insert(ascii_lower(field.key));
      continue;
    }
    FieldSpec spec = read_members(field, static_cast<FieldType>(*type), owner);
    check.declare(kField, spec.full_name, field.name_span(), field["description"].string);
    refer_from_field(check, field, spec, siblings, owner);
    const std::size_t reported = check.reported().size();
    check_combinations(check, field, spec, contains(owner, "."));
    spec.is_faulty = check.reported().size() > reported ||
                     misshapen.lower_bound(field.key_span.begin) != misshapen.lower_bound(field.span.end);
    if (spec.type == FieldType::List && field["of"].is_object())
      spec.of = read_schema(check, field["of"], spec.full_name, misshapen);
    schema.add(std::move(spec));
  }
  return schema;
}

}  // namespace

const Naming kFieldNaming{"§1b", [](std::string_view name) { return schema_path(before(name, '.')); }, is_field_name,
                          "Use lowercase letters, digits, `_` and `-`, and do not start with `_`."};

std::string_view name_of(FieldType type) { return kFieldTypeNames.at(static_cast<std::size_t>(type)); }

bool holds(const RowCondition& condition, const JsonValue& object) {
  return std::ranges::all_of(condition, [&](const auto& field) {
    return object[field.first].exists() && field.second.contains(write_json(object[field.first]));
  });
}

void RecordSchema::add(FieldSpec spec) {
  by_name.emplace(spec.name, fields.size());
  if (spec.is_required || spec.when) demanding.push_back(fields.size());
  fields.push_back(std::move(spec));
}

const FieldSpec* RecordSchema::field(std::string_view name) const {
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : &fields[found->second];
}

bool RecordSchema::operator==(const RecordSchema& other) const {
  return fields == other.fields && unread == other.unread;
}

const FieldSpec* find_field(const View& view, std::string_view full_name) {
  const RecordSchema* schema = view.find(kSchema, before(full_name, '.'));
  const FieldSpec* spec = nullptr;
  for (const std::string_view name : split(after(full_name, '.'), '.')) {
    spec = schema == nullptr ? nullptr : schema->field(name);
    schema = spec != nullptr && spec->of ? &*spec->of : nullptr;
  }
  return spec;
}

void declare_schema(Check& check) {
  const JsonValue& root = check.json().root;
  check_shape(check, root, schema_file_shape(), ShapeRules(Code::CollectionLabelSchema).with_annotations());
  const std::string_view collection = collection_of(check.path());
  std::set<std::size_t> misshapen;
  for (const Finding& finding : check.reported()) misshapen.insert(finding.place.span.begin);
  RecordSchema schema = read_schema(check, root["record"], collection, misshapen);
  for (const JsonValue& format : root[kFormatsField].members()) {
    const std::string name = owned_name(collection, format.key);
    if (root[kColumnsField][format.key].exists() && schema.field(format.key) == nullptr) {
      check.refer(kColumn, name, Use::Incidental, format.name_span());
    } else if (is_field_name(format.key)) {
      check.refer(kField, name, Use::Incidental, format.name_span());
    }
  }
  // Records are not held to a half-typed schema.
  if (root["record"].is_object() && !check.json().error)
    check.declare(kSchema, collection, root["record"].name_span(), std::move(schema));
}

}  // namespace opengdd
