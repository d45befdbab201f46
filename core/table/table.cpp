#include "core/table/table.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/compute/build.hpp"
#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/numbers.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kCollectionPrefix = "collections.";

TableColumn plain_column(std::string_view name, ColumnType type) {
  return {std::string(name), type, std::string(name)};
}

ColumnType type_for(const Value& value) {
  if (value.is_number()) return ColumnType::Number;
  if (value.is_boolean()) return ColumnType::Boolean;
  return value.is_text() ? ColumnType::Text : ColumnType::Any;
}

std::vector<TableColumn> held_fields(const View& view, const Collection& collection) {
  std::vector<TableColumn> columns;
  std::unordered_map<std::string, std::size_t> indices;
  for (const Record& record : records_of(view, collection)) {
    for (const Value& field : record.fields.members()) {
      if (trim(field.name()).empty()) continue;
      const auto [index, is_new] = indices.try_emplace(field.name(), columns.size());
      if (is_new) columns.push_back(plain_column(field.name(), type_for(field)));
      if (columns[index->second].type != type_for(field)) columns[index->second].type = ColumnType::Any;
    }
  }
  return columns;
}

bool gives_text(const FormulaLine& line) {
  using enum FormulaType::Kind;
  if (!line.is_sound()) return false;
  const FormulaType type = line.result_type();
  return type.is_roll || (type.kind != Number && type.kind != FreeForm && type.kind != Unknown);
}

TableLayout layout_of(const View& view, const Collection& collection) {
  TableLayout layout{std::string(collection.id), collection.schema};
  if (collection.schema == nullptr) {
    layout.columns = held_fields(view, collection);
  } else {
    std::ranges::transform(collection.schema->fields, std::back_inserter(layout.columns), TableColumn::of);
  }
  for (const FormulaLine& line : columns_of(view, collection.id)) {
    if (const auto field = layout.index_of(line.name)) {
      layout.columns[*field].formula = line.text();
    } else {
      layout.columns.push_back(
          {.name = line.name, .type = ColumnType::Computed, .formula = line.text(), .is_text = gives_text(line)});
    }
  }
  const Value formats = value_of(view, names::Collection{layout.collection})[kFormatsField];
  for (TableColumn& column : layout.columns)
    column.is_percent = column.can_be_percent() && formats[column.name].text() == kPercentFormat;
  if (const auto rival = layout.index_of(kIdColumn)) {
    std::string name(kIdColumn);
    while (layout.index_of(name)) name += " (field)";
    layout.columns[*rival].name = name;
  }
  layout.columns.insert(layout.columns.begin(), {std::string(kIdColumn), ColumnType::Id});
  return layout;
}

/// A roll is put into words.
Datum datum_of(const Evaluation& result) {
  const auto plain = [](const PlainValue& value) {
    return std::visit([](const auto& held) { return Datum(held); }, value);
  };
  if (result.value) return plain(*result.value);
  if (result.items) return Datum::list_of(*result.items, plain);
  return result.outcomes ? Datum(result.text()) : Datum();
}

void add_result(const Design& design, std::string_view address, std::size_t column, TableRow& row) {
  const Reading reading = default_build(design).read(address);
  const Value written = row.cells[column].value();
  const bool is_as_written = written.is_number() && reading.number == written.number();
  if (reading.is_computed() || (reading.origin == Reading::Origin::Answer && !is_as_written))
    row.results[column] = TableCell(Datum(reading.number));
  if (reading.is_computed() && reading.lack) row.lacks[column] = reading.lack;
}

TableRow row_of_key(const Design& design, std::string_view key) {
  const Value number = entry_of(design, key);
  std::vector<Value> ends = range_entry_of(design, key).items();
  ends.resize(2);
  TableRow row{std::string(key),
               {TableCell(Datum::text(key)), TableCell(number.is_null() ? Value() : number), TableCell(ends[0]),
                TableCell(ends[1]), TableCell(Datum::boolean(find_key(design, key)->is_open))}};
  add_result(design, key, 1, row);
  return row;
}

TableRow row_of_record(const Design& design, const TableLayout& layout, const Record& record) {
  TableRow row{std::string(record.id)};
  row.cells.reserve(layout.columns.size());
  for (const TableColumn& column : layout.columns) {
    if (column.type == ColumnType::Id) {
      row.cells.emplace_back(Datum::text(record.id));
    } else if (column.type == ColumnType::Computed) {
      const Evaluation result =
          default_build(design).evaluate(*find_column(design, layout.collection, column.name), &record);
      if (result.lack) row.lacks[row.cells.size()] = result.lack;
      row.cells.emplace_back(datum_of(result));
    } else {
      const std::size_t index = row.cells.size();
      row.cells.emplace_back(record.fields[column.field]);
      if (column.spec != nullptr && column.spec->is_open)
        add_result(design, address_of(names::FieldValue{layout.collection, row.id, column.field}), index, row);
    }
  }
  return row;
}

}  // namespace

TableColumn TableColumn::of(const FieldSpec& spec) {
  constexpr std::array kByFieldType{ColumnType::Number, ColumnType::Integer, ColumnType::Text,
                                    ColumnType::Grid,   ColumnType::Link,    ColumnType::List};
  return {spec.name, kByFieldType.at(static_cast<std::size_t>(spec.type)), spec.name, &spec};
}

Value TableRow::in_force(std::size_t column) const {
  const auto result = results.find(column);
  return (result == results.end() ? cells[column] : result->second).value();
}

std::string TableLayout::name() const {
  if (is_tuning()) return std::string(kTuningTable);
  return std::string(collection == kTuningTable ? kCollectionPrefix : "") + collection;
}

std::vector<std::string> TableLayout::column_names() const {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &TableColumn::name);
  return names;
}

std::optional<std::size_t> TableLayout::index_of(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &TableColumn::name);
  return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

std::vector<std::string> table_names(const View& view) {
  std::vector<std::string> names{std::string(kTuningTable)};
  for (const Collection& collection : collections_of(view))
    names.push_back(TableLayout{std::string(collection.id)}.name());
  return names;
}

std::optional<TableLayout> find_table(const View& view, std::string_view name) {
  if (name == kTuningTable) {
    return TableLayout{
        .columns = {plain_column(kKeyColumn, ColumnType::Id), plain_column(kValueColumn, ColumnType::Number),
                    plain_column(kMinColumn, ColumnType::Number), plain_column(kMaxColumn, ColumnType::Number),
                    plain_column(kOpenColumn, ColumnType::Boolean)}};
  }
  if (name.starts_with(kCollectionPrefix)) name.remove_prefix(kCollectionPrefix.size());
  const auto collection = find_collection(view, name);
  return collection ? std::optional(layout_of(view, *collection)) : std::nullopt;
}

Result<TableLayout> table_named(const View& view, std::string_view name) {
  if (auto layout = find_table(view, name)) return *std::move(layout);
  return Failure{
      fmt::format("There is no table `{}`. The package has {}.", shortened(name), list_of(table_names(view), "and"))};
}

std::vector<TableRow> rows_of(const Design& design, const TableLayout& layout) {
  std::vector<TableRow> rows;
  if (layout.is_tuning()) {
    for (const std::string_view key : keys_of(design)) rows.push_back(row_of_key(design, key));
  } else {
    for (const Record& record : records_of(design, {layout.collection, layout.schema}))
      rows.push_back(row_of_record(design, layout, record));
    std::ranges::sort(rows, is_naturally_before, &TableRow::id);
  }
  return rows;
}

std::optional<TableRow> find_row(const Design& design, const TableLayout& layout, std::string_view id) {
  if (layout.is_tuning()) return find_key(design, id) == nullptr ? std::nullopt : std::optional(row_of_key(design, id));
  const names::Record name{layout.collection, std::string(id)};
  if (!is_declared(design, name)) return std::nullopt;
  return row_of_record(design, layout, {layout.collection, id, value_of(design, name)});
}

Result<TableRow> row_named(const Design& design, const TableLayout& layout, std::string_view id) {
  if (auto row = find_row(design, layout, id)) return *std::move(row);
  return Failure{fmt::format("`{}` has no row `{}`.", layout.name(), shortened(id))};
}

Result<std::size_t> column_named(const TableLayout& layout, std::string_view name) {
  if (const auto exact = layout.index_of(name)) return *exact;
  const std::vector<std::string> names = layout.column_names();
  const auto same = std::ranges::find(names, folded_name(name), folded_name);
  if (same != names.end()) return static_cast<std::size_t>(same - names.begin());
  return Failure{
      fmt::format("`{}` has no column `{}`. It has {}.", layout.name(), shortened(name), list_of(names, "and"))};
}

const FormulaLine* formula_of_cell(const View& view, const TableLayout& layout, std::string_view row,
                                   std::size_t column) {
  const TableColumn& held = layout.columns[column];
  if (layout.is_tuning()) return held.field == kValueColumn ? formula_for(view, row) : nullptr;
  return held.formula.empty() ? nullptr : find_column(view, layout.collection, held.name);
}

std::vector<std::string_view> row_ids(const Design& design, const TableLayout& layout) {
  return layout.is_tuning() ? keys_of(design) : ids_within(design, kKindOf<names::Record>, layout.collection);
}

Result<> check_table_readable(const View& view, const TableLayout& layout) {
  const std::string own = layout.is_tuning() ? std::string(kTuningFile) : collection_path(layout.collection);
  for (const std::string_view path : unreadable_paths(view)) {
    if (path == own || path.starts_with(own + '/'))
      return Failure{fmt::format("{} cannot be read. Mend it first: `opengdd-lsp validate` says how.", path)};
  }
  return {};
}

}  // namespace opengdd
