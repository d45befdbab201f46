#include "core/export/code/data_types.hpp"

#include "core/export/code/identifiers.hpp"
#include "core/model/collections.hpp"

namespace opengdd {
namespace {

using TypeKind = DataType::Kind;

std::string id_type_of(std::string_view collection) { return pascal_case_of(collection) + "Id"; }

DataType& add_field_type(DataType& group, const std::string& name) {
  group.index_of_field.emplace(name, group.parts.size());
  return group.parts.emplace_back(DataType{.path = group.path + '.' + name, .field = name});
}

/// Makes `type` a list, and returns the type of its items.
DataType& make_list_type(DataType& type) {
  type.kind = TypeKind::List;
  return type.parts.emplace_back(DataType{.path = type.path, .name = pascal_case_of(type.path) + "Entry"});
}

TypeKind type_kind_of(const Value& value) {
  if (value.is_boolean()) return TypeKind::Boolean;
  if (value.is_number()) return TypeKind::Number;
  if (value.is_text()) return TypeKind::Text;
  if (value.is_list()) return TypeKind::List;
  return value.is_group() ? TypeKind::Group : TypeKind::Unseen;
}

void infer_type(DataType& type, const std::vector<Value>& samples);

/// `members` has each one's values in `count` groups.
void add_inferred_fields(DataType& group, const std::map<std::string, std::vector<Value>>& members, std::size_t count) {
  for (const auto& [name, values] : members) {
    DataType& field = add_field_type(group, name);
    field.may_be_absent = values.size() < count;
    infer_type(field, values);
  }
}

/// Gives `type` the shape that all of `samples` share. A number is never taken for an integer, so that tuning it does
/// not change the code that reads it.
void infer_type(DataType& type, const std::vector<Value>& samples) {
  std::size_t present = 0;
  for (const Value& sample : samples) {
    const TypeKind kind = type_kind_of(sample);
    type.may_be_null = type.may_be_null || kind == TypeKind::Unseen;
    if (kind == TypeKind::Unseen) continue;
    ++present;
    type.kind = type.kind == TypeKind::Unseen || type.kind == kind ? kind : TypeKind::Mixed;
  }
  if (type.kind != TypeKind::List && type.kind != TypeKind::Group) return;

  // A list's items have no names, and so come together.
  std::map<std::string, std::vector<Value>> members;
  for (const Value& sample : samples) {
    for (const Value& part : sample.parts()) members[part.name()].push_back(part);
  }
  if (type.kind == TypeKind::List) return infer_type(make_list_type(type), members[""]);
  if (type.name.empty()) type.name = pascal_case_of(type.path) + "Group";
  add_inferred_fields(type, members, present);
}

/// Adds to a record's type the members that its schema does not declare.
void infer_columns(DataType& group, const std::vector<Value>& records) {
  std::map<std::string, std::vector<Value>> columns;
  for (const Value& record : records) {
    for (const Value& member : record.members()) {
      if (!group.index_of_field.contains(member.name())) columns[member.name()].push_back(member);
    }
  }
  add_inferred_fields(group, columns, records.size());
}

class SchemaTypes {
 public:
  SchemaTypes(const View& view, std::vector<ChoiceType>& choices) : view_(view), choices_(choices) {}

  void declare_fields(DataType& group, const RecordSchema& schema) {
    group.kind = TypeKind::Group;
    for (const FieldSpec& spec : schema.fields) {
      DataType& field = add_field_type(group, spec.name);
      field.description = description_of(view_, spec);
      field.may_be_absent = !spec.is_required;
      declare_field(field, spec);
    }
  }

 private:
  void declare_field(DataType& type, const FieldSpec& spec) {
    switch (spec.type) {
      case FieldType::Number: type.kind = TypeKind::Number; break;
      case FieldType::Integer: type.kind = TypeKind::Integer; break;
      case FieldType::String: declare_text(type, spec); break;
      case FieldType::Grid: make_list_type(type).kind = TypeKind::Text; break;
      case FieldType::Link: declare_link(spec.is_many ? make_list_type(type) : type, spec); break;
      case FieldType::List:
        if (DataType& entry = make_list_type(type); spec.of) declare_fields(entry, *spec.of);
        break;
    }
  }

  void declare_text(DataType& type, const FieldSpec& spec) {
    type.kind = is_boolean_field(spec) ? TypeKind::Boolean : TypeKind::Text;
    if (spec.options.empty() || type.kind == TypeKind::Boolean) return;
    type.kind = TypeKind::Choice;
    type.name = pascal_case_of(type.path);
    ChoiceType& choice = choices_.emplace_back(ChoiceType{type.name, "the options of " + in_backticks(type.path), {}});
    std::set<std::string> unlisted = spec.allowed;
    for (const std::string& option : spec.options) {
      if (unlisted.erase(option) > 0) choice.ids.push_back(option);
    }
  }

  static void declare_link(DataType& type, const FieldSpec& spec) {
    type.kind = TypeKind::Choice;
    type.name = id_type_of(spec.to);
  }

  const View& view_;
  std::vector<ChoiceType>& choices_;
};

/// Notes in `type` what a schema leaves unsaid, and returns `value` as that type spells it: §1b has two spellings for
/// no link, and a type has one.
Datum fit_to_schema(DataType& type, const Value& value) {
  if (type.kind == TypeKind::List)
    return Datum::list_of(value.items(), [&](const Value& item) { return fit_to_schema(type.parts.front(), item); });
  if (type.kind == TypeKind::Group) {
    Datum fields = Datum::group();
    for (const Value& field : value.members())
      fields.add(field.name(), fit_to_schema(type.parts[type.index_of_field.at(field.name())], field));
    return fields;
  }
  const bool is_null = value.is_null() || (type.kind == TypeKind::Choice && value.is_list());
  type.may_be_null = type.may_be_null || is_null;
  type.largest = std::max(type.largest, std::abs(value.number()));
  return is_null ? Datum::null() : Datum(value);
}

void collect_groups(const DataType& type, std::vector<const DataType*>& groups) {
  for (const DataType& part : type.parts) collect_groups(part, groups);
  if (type.kind == TypeKind::Group) groups.push_back(&type);
}

}  // namespace

DesignTypes types_of(const View& view, const Datum& collections) {
  DesignTypes types;
  for (const Value& collection : collections.value().members()) {
    const std::string& id = collection.name();
    const std::vector<Value> records = collection.members();
    CollectionType type{id,
                        id_type_of(id),
                        {.kind = TypeKind::Group, .path = id, .name = pascal_case_of(id) + "Record"},
                        Datum::group()};
    ChoiceType ids{type.id_type, "the ids of " + in_backticks("collections." + id), {}};
    std::ranges::transform(records, std::back_inserter(ids.ids), &Value::name);
    types.choices.push_back(std::move(ids));
    if (const RecordSchema* schema = find_collection(view, id).value_or(Collection()).schema) {
      SchemaTypes(view, types.choices).declare_fields(type.record, *schema);
      infer_columns(type.record, records);
      for (const Value& record : records) type.records.add(record.name(), fit_to_schema(type.record, record));
    } else {
      infer_type(type.record, records);
      type.records = Datum(collection);
    }
    types.collections.push_back(std::move(type));
  }
  return types;
}

std::vector<const DataType*> groups_in(const DataType& type) {
  std::vector<const DataType*> groups;
  collect_groups(type, groups);
  return groups;
}

}  // namespace opengdd
