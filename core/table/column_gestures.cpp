#include "core/table/column_gestures.hpp"

#include <algorithm>
#include <map>

#include "core/balance/following.hpp"
#include "core/compute/checked_rename.hpp"
#include "core/index/paths.hpp"
#include "core/model/columns.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/model/edits/trial.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/field_shapes.hpp"
#include "core/table/table_edits.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

Result<TableLayout> collection_to_shape(const Design& design, std::string_view table) {
  auto layout = table_named(design, table);
  if (layout && layout->is_tuning()) return Failure{"`tuning` always has the same columns, and its checks are rules."};
  if (const auto readable = layout ? check_table_readable(design, *layout) : Result<>(); !readable)
    return readable.error();
  return layout;
}

Result<TableColumn> column_to_shape(const TableLayout& layout, std::string_view name) {
  const auto index = column_named(layout, name);
  if (!index) return index.error();
  if (*index == 0) return Failure{fmt::format("`{}` names the rows. It is no field.", name)};
  return layout.columns[*index];
}

/// What the column is called in the files.
const std::string& own_name_of(const TableColumn& column) { return column.field.empty() ? column.name : column.field; }

Name name_of_column(const std::string& collection, const std::string& name, ColumnType type) {
  return type == ColumnType::Computed ? Name(names::Column{collection, name}) : Name(names::Field{collection, name});
}

Result<std::string> name_for_column(const Design& design, const TableLayout& layout, const TableColumn& old,
                                    const ColumnForm& form) {
  if (!old.name.empty() && trim(form.name) == old.name) return own_name_of(old);
  std::string name = field_from_header(form.name);
  if (name.empty()) return Failure{"A column's name needs a letter from a to z."};
  const Name named = name_of_column(layout.collection, name, form.type);
  if (const auto legal = check_free_name(design, named, name); !legal) return legal.error();
  const bool is_taken = layout.index_of(name) || value_of(design, names::Field{layout.collection, name}).exists() ||
                        exists(design, names::Field{layout.collection, name});
  if (is_taken && name != own_name_of(old)) return Failure{fmt::format("`{}` already has `{}`.", layout.name(), name)};
  return name;
}

/// Typed values never give way to a formula's results, or to nothing.
Result<> check_values_stay(const Design& design, const TableLayout& layout, const TableColumn& old,
                           const ColumnForm& form) {
  if (form.type == ColumnType::Computed && trim(form.formula).empty()) return Failure{"Write the column's formula."};
  if (trim(form.formula).empty()) return {};
  if (!TableColumn{.type = form.type}.is_numeric())
    return Failure{"Only a field of numbers can store a formula's results."};
  if (!old.formula.empty() || held_values(design, layout.collection, old).empty()) return {};
  return Failure{
      fmt::format("A formula would replace what was typed into `{}`. Clear it first, or add a column.", old.name)};
}

/// All that the schemas say of a column. `shape` is missing for one that is no field, or is to be none.
std::vector<SchemaEdit> column_entries(const Design& design, const TableLayout& layout, const std::string& name,
                                       const ColumnForm& form, const Datum& shape) {
  std::vector<SchemaEdit> edits = released_mirrors(design, {layout.collection, name}, shape.value());
  edits.push_back({layout.collection, kRecordSchemaField, name, shape});
  edits.push_back({layout.collection, kColumnsField, name, Datum::text_or_missing(trim(form.formula))});
  const bool is_percent = form.is_percent && TableColumn{.type = form.type}.can_be_percent();
  edits.push_back({layout.collection, kFormatsField, name, is_percent ? Datum(kPercentFormat) : Datum()});
  return edits;
}

Result<Change> schema_change(const Design& design, const std::vector<SchemaEdit>& edits) {
  Editor editor(design);
  return edit_schemas(editor, edits);
}

Result<Change> without_values(const Design& design, const std::string& collection, const std::string& field) {
  RowEdits edits;
  for (const Record& record : records_of(design, {collection})) {
    if (record.fields[field].exists()) edits.rows.push_back({std::string(record.id), {{field, Datum()}}});
  }
  return edit_table(design, {collection}, edits);
}

Result<> check_sound(std::span<const FormulaLine> lines, std::string_view name) {
  const auto line = std::ranges::find(lines, name, &FormulaLine::name);
  if (line != lines.end() && !line->is_sound()) return Failure{line->fault + '.'};
  return {};
}

/// The draft's change with `last`, unless that is a failure or they bring errors.
Result<Change> unless_it_brings_errors(Draft& draft, const Result<Change>& last, std::string_view lead) {
  constexpr std::size_t kMostListed = 8;
  if (!last) return last;
  draft.make(*last);
  std::vector<std::string> errors;
  for (const Regression& found : regressions_from(draft)) {
    if (found.severity == Severity::Error) errors.push_back(found.headline());
  }
  if (errors.empty()) return draft.change();
  const std::size_t count = errors.size();
  errors.resize(std::min(count, kMostListed));
  if (count > kMostListed) errors.push_back(fmt::format("and {} more", count - kMostListed));
  return Failure{fmt::format("{}\n{}", lead, join(errors, "\n"))};
}

/// The column's entries in the schemas, with its values made to fit them. The column keeps its old name.
Result<Change> reshape_column(Package& package, const TableLayout& layout, const TableColumn& old,
                              const names::Field& field, const ColumnForm& form) {
  const Design design(package);
  const bool has_no_shape = form.type == ColumnType::Computed || (layout.schema == nullptr && !old.field.empty());
  const auto shape = has_no_shape ? Datum() : field_shape_for(design, field, form);
  if (!shape) return shape.error();
  const bool is_converted = !has_no_shape && !holds_same_values(value_of(design, field), shape->value());
  const HeldValues held = is_converted ? held_values(design, field.owner, old) : HeldValues();
  Draft draft(package);
  Result<> made = draft.try_make(schema_change(design, column_entries(design, layout, field.id, form, *shape)));
  if (made && trim(form.formula) != trim(old.formula)) made = check_sound(columns_of(design, field.owner), field.id);
  if (!made) return made.error();
  return draft.finish_with(form.type == ColumnType::Computed ? without_values(design, field.owner, field.id)
                                                             : fit_values(design, field, held, form.fill));
}

/// A line for each place that names the column, but for its own entries and the records that hold it.
std::vector<std::string> readers_of(const Design& design, const std::string& collection, const std::string& name) {
  std::vector<std::string> readers;
  for (const Name& named : {Name(names::Field{collection, name}), Name(names::Column{collection, name})}) {
    for (const Occurrence& use : occurrences_of(design, named)) {
      if (!use.use || use.use == Use::Incidental || use.use == Use::Field) continue;
      const std::string_view text = use.file->text();
      const Span line(line_begin(text, use.span.begin), line_end(text, use.span.begin));
      std::string reader = fmt::format("{}, line {}: {}", use.file->path, use.file->buffer.line_of(line.begin) + 1,
                                       shortened(trim(line.in(text))));
      if (!is_among(reader, readers)) readers.push_back(std::move(reader));
    }
  }
  return readers;
}

}  // namespace

ColumnForm form_of(const View& view, const TableColumn& column) {
  ColumnForm form{.column = column.name,
                  .name = column.name,
                  .type = column.type,
                  .is_percent = column.is_percent,
                  .formula = column.formula};
  if (const FieldSpec* spec = column.spec) {
    if (is_boolean_field(*spec)) form.type = ColumnType::Boolean;
    form.options = spec->options;
    form.to = spec->to;
    form.is_many = spec->is_many;
    form.is_required = spec->is_required;
    form.description = description_of(view, *spec);
  }
  return form;
}

bool lacks_schema_for(const TableLayout& layout, const ColumnForm& form) {
  const auto is_field = [](const TableColumn& column) { return !column.field.empty(); };
  if (layout.is_tuning() || layout.schema != nullptr || std::ranges::none_of(layout.columns, is_field)) return false;
  const auto index = layout.index_of(form.column);
  const bool is_as_held = index && layout.columns[*index].type == form.type && form.options.empty() &&
                          !form.is_required && trim(form.description).empty() && trim(form.formula).empty();
  return form.type != ColumnType::Computed && !is_as_held;
}

Result<GestureChange> set_column(Package& package, const std::string& table, const ColumnForm& form) {
  const Design design(package);
  const auto layout = collection_to_shape(design, table);
  if (!layout) return layout.error();
  const auto old = form.column.empty() ? TableColumn() : column_to_shape(*layout, form.column);
  if (!old) return old.error();
  const auto new_name = name_for_column(design, *layout, *old, form);
  if (!new_name) return new_name.error();
  if (const auto stays = check_values_stay(design, *layout, *old, form); !stays) return stays.error();

  const names::Field field{layout->collection, form.column.empty() ? *new_name : own_name_of(*old)};
  const auto shaped = reshape_column(package, *layout, *old, field, form);
  if (!shaped) return shaped.error();
  Draft draft(package);
  if (const auto made = draft.try_make(make_and_follow(draft, *shaped)); !made) return made.error();
  auto change = unless_it_brings_errors(
      draft,
      *new_name == field.id
          ? Change()
          : rename_keeping_results(package, name_of_column(field.owner, field.id, form.type), *new_name),
      "Nothing was changed, because this would bring errors:");
  if (!change) return change.error();
  return GestureChange{.change = *std::move(change), .column = *new_name};
}

Result<GestureChange> delete_column(Package& package, const std::string& table, const std::string& column) {
  const Design design(package);
  const auto layout = collection_to_shape(design, table);
  if (!layout) return layout.error();
  const auto old = column_to_shape(*layout, column);
  if (!old) return old.error();
  const std::string collection = layout->collection;
  const std::string name = own_name_of(*old);
  std::vector<std::string> readers = readers_of(design, collection, name);
  Draft draft(package);
  if (const auto made = draft.try_make(schema_change(design, column_entries(design, *layout, name, {}, {}))); !made)
    return made.error();
  auto change =
      unless_it_brings_errors(draft, without_values(design, collection, name),
                              fmt::format("`{}` cannot be deleted while these need it. Change them first:", name));
  if (!change) return change.error();
  return GestureChange{.change = *std::move(change), .uses = std::move(readers)};
}

Result<Change> set_check(Package& package, const std::string& table, const CheckForm& form) {
  const Design design(package);
  const auto layout = collection_to_shape(design, table);
  if (!layout) return layout.error();
  const std::string collection = layout->collection;
  const std::string name = trim(form.name) == form.check ? form.check : id_from_words(form.name);
  if (name.empty()) return Failure{"A check's name needs a letter from a to z, or a digit."};
  if (name != form.check && value_of(design, names::Collection{collection})[kChecksField][name].exists())
    return Failure{fmt::format("`{}` already has the check `{}`.", table, name)};
  Draft draft(package);
  Result<> made =
      draft.try_make(schema_change(design, {{collection, kChecksField, name, trim(form.formula), form.check}}));
  if (made) made = check_sound(checks_of(design, collection), name);
  return made.map([&] { return draft.change(); });
}

Result<Change> delete_check(const Design& design, const TableLayout& layout, const std::string& check) {
  if (!value_of(design, names::Collection{layout.collection})[kChecksField][check].exists())
    return Failure{fmt::format("`{}` has no check `{}`.", layout.name(), shortened(check))};
  return schema_change(design, {{layout.collection, kChecksField, check}});
}

Result<std::string> id_for_new_collection(const Design& design, std::string_view words) {
  std::string id = id_from_words(words, OtherScripts::Drop);
  if (id.empty()) return Failure{"A collection's name needs a letter from a to z, or a digit."};
  if (is_reserved_on_windows(id)) return Failure{fmt::format("Windows reserves the folder name `{}`.", id)};
  if (find_table(design, id) || design.entry(collection_path(id)) != nullptr)
    return Failure{fmt::format("The package already has `{}`.", id)};
  return id;
}

Result<Change> start_collection(const Design& design, const std::string& id) {
  return schema_change(design,
                       {{id, kRecordSchemaField, "name", Datum::group({{"type", name_of(FieldType::String)}})}});
}

}  // namespace opengdd
