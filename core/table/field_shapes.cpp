#include "core/table/field_shapes.hpp"

#include <algorithm>

#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

Result<FieldType> field_type_for(ColumnType type) {
  switch (type) {
    case ColumnType::Number: return FieldType::Number;
    case ColumnType::Integer: return FieldType::Integer;
    case ColumnType::Text:
    case ColumnType::Boolean: return FieldType::String;
    case ColumnType::Link: return FieldType::Link;
    case ColumnType::List: return FieldType::List;
    case ColumnType::Grid: return FieldType::Grid;
    default: return Failure{"Choose what the field holds."};
  }
}

Result<Datum> options_for(const ColumnForm& form, const FieldSpec* old) {
  if (form.type == ColumnType::Boolean)
    return old != nullptr && is_boolean_field(*old) ? Datum::list_of(old->options) : Datum::list({"true", "false"});
  if (form.type != ColumnType::Text || form.options.empty()) return Datum();
  std::vector<std::string> options;
  for (const std::string& words : form.options) {
    std::string option = faithful_id_from(words);
    if (option.empty())
      return Failure{fmt::format("{} cannot be an option. Use letters from a to z, digits and spaces.",
                                 quote_json(shortened(words)))};
    if (!is_among(option, options)) options.push_back(std::move(option));
  }
  return Datum::list_of(options);
}

/// The entries of `2 bog-iron; 1 peat`.
Datum counted_links_to(const std::string& collection) {
  return Datum::group(
      {{"item", Datum::group({{"type", name_of(FieldType::Link)}, {"to", collection}, {"required", true}})},
       {"count", Datum::group({{"type", name_of(FieldType::Integer)}, {"required", true}})}});
}

/// The shape of a field, in which no link is mirrored by `mirror` any more.
Datum without_mirror(const Value& shape, const names::Field& mirror) {
  if (shape["to"].text() == mirror.owner && shape["mirrored_by"].text() == mirror.id)
    return Datum::with_members(shape, {{"mirrored_by", Datum()}});
  if (!shape["of"].is_group()) return Datum(shape);
  Datum entries = Datum::group();
  for (const Value& entry : shape["of"].members_and_notes()) entries.add(entry.name(), without_mirror(entry, mirror));
  return Datum::with_members(shape, {{"of", std::move(entries)}});
}

Result<Datum> converted(CellReader& reader, const TableColumn& column, const HeldValue& held) {
  const Value old = held.value.value();
  if (old.is_null() && !column.spec->is_open) return Datum();
  if (old.is_text() && column.is_numeric() && is_cell_number(held.text) && is_code(held.text))
    return Failure{fmt::format("{} would not stay the same as a number.", quote_json(shortened(held.text)))};
  if (column.type != ColumnType::List && !Datum::without_notes(old).equals(old))
    return Failure{"Its entries have notes, which would be lost."};
  return reader.read(column, held.text);
}

}  // namespace

Result<Datum> field_shape_for(const View& view, const names::Field& field, const ColumnForm& form) {
  const Value old = value_of(view, field);
  const auto type = field_type_for(form.type);
  if (!type) return type.error();
  auto options = options_for(form, spec_of(view, field));
  if (!options) return options;
  const bool is_link = type == FieldType::Link;
  const bool is_new_list = type == FieldType::List && !old["of"].exists();
  if ((is_link || is_new_list) && !find_collection(view, form.to))
    return Failure{"Choose the collection that the field leads to."};

  const auto kept_if = [&](const char* member, bool is_allowed) {
    return std::pair<std::string, Datum>(member, is_allowed ? Datum(old[member]) : Datum());
  };
  // A `false` that is written out stays.
  const auto flag = [&](const char* member, bool is_set, bool is_allowed) {
    return is_set && is_allowed ? std::pair<std::string, Datum>(member, true)
                                : kept_if(member, is_allowed && !old[member].is_true());
  };
  const bool has_same_target = is_link && old["to"].text() == form.to;
  Datum shape = Datum::with_members(old, {{"type", name_of(*type)},
                                          {"options", *std::move(options)},
                                          {"to", is_link ? Datum(form.to) : Datum()},
                                          flag("many", form.is_many, is_link),
                                          flag("required", form.is_required, true),
                                          {"description", form.description == old["description"].text()
                                                              ? Datum(old["description"])
                                                              : Datum::text_or_missing(trim(form.description))},
                                          is_new_list ? std::pair<std::string, Datum>("of", counted_links_to(form.to))
                                                      : kept_if("of", type == FieldType::List),
                                          kept_if("open", type == FieldType::Number || type == FieldType::Integer),
                                          kept_if("pattern", type == FieldType::String),
                                          kept_if("loops", has_same_target),
                                          kept_if("mirrored_by", has_same_target)});
  if (form.is_required && (shape.value()["when"].exists() || shape.value()["open"].exists()))
    return Failure{
        fmt::format("`{}` cannot be required: {}.", field.id,
                    old["when"].exists() ? "its `when` says which records have it" : "it is an open number")};
  return shape;
}

bool holds_same_values(const Value& old_shape, const Value& new_shape) {
  return old_shape["many"].is_true() == new_shape["many"].is_true() &&
         std::ranges::all_of(std::array{"type", "options", "to"},
                             [&](const char* member) { return Datum(old_shape[member]).equals(new_shape[member]); });
}

std::vector<SchemaEdit> released_mirrors(const View& view, const names::Field& field, const Value& new_shape) {
  const FieldSpec* spec = spec_of(view, field);
  std::vector<SchemaEdit> edits;
  if (spec == nullptr || spec->to.empty() || new_shape["to"].text() == spec->to) return edits;
  for (const Value& shape : value_of(view, names::Collection{spec->to})[kRecordSchemaField].members()) {
    Datum released = without_mirror(shape, field);
    if (!released.equals(shape)) edits.push_back({spec->to, kRecordSchemaField, shape.name(), std::move(released)});
  }
  return edits;
}

HeldValues held_values(const View& view, const std::string& collection, const TableColumn& column) {
  HeldValues held;
  for (const Record& record : column.field.empty() ? std::vector<Record>() : records_of(view, {collection})) {
    const Value value = record.fields[column.field];
    if (value.exists()) held.emplace(record.id, HeldValue{Datum(value), text_of_cell(column, value)});
  }
  return held;
}

Result<Change> fit_values(const Design& design, const names::Field& field, const HeldValues& held,
                          std::string_view fill) {
  const TableLayout layout = find_table(design, address_of(names::Collection{field.owner})).value();
  const auto column = std::ranges::find(layout.columns, field.id, &TableColumn::field);
  if (column == layout.columns.end()) return Failure{fmt::format("`{}` cannot be read as a field.", field.id)};
  CellReader reader(design);
  const auto filler = trim(fill).empty() ? Datum() : reader.read(*column, text_typed_into(*column, fill));
  if (!filler) return Failure{"For the empty cells: " + filler.error().reason};

  RowEdits edits;
  std::vector<std::string_view> misfits;
  std::vector<std::string_view> empty;
  std::string first_reason;
  for (const Record& record : records_of(design, {field.owner})) {
    const auto old = held.find(record.id);
    auto value = old == held.end() ? Datum(record.fields[field.id]) : converted(reader, *column, old->second);
    if (!value) {
      if (misfits.empty()) first_reason = value.error().reason;
      misfits.push_back(record.id);
      continue;
    }
    if (!value->exists()) value = *filler;
    if (!value->exists()) empty.push_back(record.id);
    if (!value->equals(record.fields[field.id]))
      edits.rows.push_back({std::string(record.id), {{field.id, *std::move(value)}}});
  }
  if (!misfits.empty())
    return Failure{fmt::format("Nothing was changed, because `{}` would lose what it holds in {}. In `{}`: {}",
                               field.id, list_of(misfits, "and"), misfits.front(), first_reason)};
  if (!empty.empty() && column->spec != nullptr && column->spec->is_required && column->formula.empty())
    return Failure{fmt::format("`{}` cannot be required while it is empty in {}. Give a value for the empty cells.",
                               field.id, list_of(empty, "and"))};
  return edit_table(design, layout, edits);
}

}  // namespace opengdd
