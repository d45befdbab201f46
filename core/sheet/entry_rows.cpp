#include "core/sheet/entry_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/sheet/key_column.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/typing.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {

std::optional<EntryRows> EntryRows::find(const View& view, const TableLayout& layout, const Sheet& sheet,
                                         const SheetColumns& columns) {
  if (layout.is_tuning() || sheet.origin || sheet.is_laid_over_rows()) return std::nullopt;
  EntryRows entries;
  if (layout.schema != nullptr ? !entries.match_list(view, layout, sheet, columns)
                               : !has_several_rows_for_most_ids(sheet, columns))
    return std::nullopt;
  entries.groups_ = rows_by_id(sheet, columns);
  if (layout.schema == nullptr) entries.find_varying_columns(sheet, columns);
  return entries.columns_.empty() ? std::nullopt : std::optional(std::move(entries));
}

void EntryRows::take_if_better(const FieldSpec& list, const SheetColumns& matched, bool may_be_few) {
  const std::vector<FieldSpec>& all = list.of.value().fields;
  std::vector<std::size_t> sources;
  std::vector<std::size_t> fields;
  for (std::size_t field = 0; field < all.size(); ++field) {
    const auto source = index_among(field, matched.matches);
    if (!source && all[field].is_required && !may_be_few) return;
    if (!source) continue;
    sources.push_back(*source);
    fields.push_back(field);
  }
  if ((may_be_few || fields.size() * 2 > all.size()) && fields.size() > fields_.size())
    std::tie(columns_, fields_, list_) = std::tuple(sources, fields, list);
}

bool EntryRows::match_list(const View& view, const TableLayout& layout, const Sheet& sheet,
                           const SheetColumns& columns) {
  const auto is_match = [](const std::optional<std::size_t>& match) { return match.has_value(); };
  Sheet unknown{.header = {.cells = std::vector<std::string>(sheet.header.cells.size())}};
  for (const std::size_t column : columns.unknown) {
    if (column != columns.ids) unknown.header.cells[column] = sheet.header.cells[column];
  }
  for (std::size_t index = 0; index < layout.columns.size(); ++index) {
    const FieldSpec* list = layout.columns[index].spec;
    if (list == nullptr || !list->of) continue;
    // `Drops` may head the list itself, or the field of its entries that it was named after.
    const auto own = index_among(index, columns.matches);
    Sheet offered = unknown;
    if (own && own != columns.ids) offered.header.cells[*own] = sheet.header.cells[*own];
    const TableLayout entry{layout.collection, &*list->of, entry_columns_of(layout.columns[index])};
    const auto matched = match_columns(view, entry, offered);
    if (!matched || (own && !matched->matches[*own])) continue;
    const auto match_count = std::ranges::count_if(matched->matches, is_match);
    if (match_count == 0) continue;
    const bool has_several_rows = has_several_rows_for_most_ids(sheet, columns);
    if (!own || match_count > 1 || has_several_rows) take_if_better(*list, *matched, has_several_rows);
  }
  return list_.has_value();
}

void EntryRows::find_varying_columns(const Sheet& sheet, const SheetColumns& columns) {
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    if (column == columns.ids || sheet.header_of(column).empty()) continue;
    const auto text_in = [&](std::size_t row) { return trim(sheet.rows[row].cells[column]); };
    // A count that happens to be the same for all of an id's rows is still theirs.
    const bool follows_list = !columns_.empty() && columns_.back() + 1 == column;
    const auto varies = [&](const std::vector<std::size_t>& rows) {
      return std::any_of(rows.begin() + 1, rows.end(), [&](std::size_t row) {
        const bool has_id = !trim(sheet.rows[row].cells[columns.ids]).empty();
        return !text_in(row).empty() &&
               (text_in(row) != text_in(rows.front()) || (follows_list && (!has_id || is_cell_number(text_in(row)))));
      });
    };
    if (std::ranges::any_of(groups_, varies)) columns_.push_back(column);
  }
}

std::optional<ColumnType> EntryRows::type_of(std::size_t column) const {
  const auto index = index_among(column, columns_);
  if (!index || list() == nullptr) return std::nullopt;
  return TableColumn::of(list()->of.value().fields[fields_[*index]]).type;
}

Result<> EntryRows::fold(Sheet& sheet, SheetColumns& columns, bool adds_fields) {
  const bool takes_any_column = list() == nullptr || adds_fields;
  sheet_ = sheet;
  sheet.rows.clear();
  for (const std::size_t column : columns_) {
    sheet.header.cells[column].clear();
    columns.matches[column].reset();
    std::erase(columns.unknown, column);
    if (columns.names == column) columns.names.reset();
  }
  for (const std::vector<std::size_t>& rows : groups_) {
    SheetRow& folded = sheet.rows.emplace_back(sheet_.rows[rows.front()]);
    folded.width = sheet.header.width;
    for (const std::size_t row : rows) {
      for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
        const std::string& cell = sheet_.rows[row].cells[column];
        if (trim(folded.cells[column]).empty()) folded.cells[column] = cell;
        const bool is_used = columns.matches[column] || (takes_any_column && !sheet.header_of(column).empty());
        if (!is_used || trim(cell).empty() || trim(cell) == trim(folded.cells[column])) continue;
        return Failure{sheet.fault_at(
            sheet_.rows[row].number, column,
            fmt::format("An earlier row of the same record has {} here, and this field holds "
                        "one value for all of them. For one in each row, the list's entries need the field.",
                        quote_json(shortened(folded.cells[column]))))};
      }
    }
  }
  return {};
}

Result<std::vector<std::string>> EntryRows::infer_list(FieldInference& inference, const Sheet& folded) {
  auto schema = infer_schema(inference, sheet_, {.ids = kNotFound, .has_id_header = true, .unknown = columns_}, {});
  if (!schema) return schema.error();
  // `levels` for `Level, HP`.
  std::string name = schema->record.fields.front().name;
  if (name.starts_with("column_")) name = "entry";
  if (name.ends_with('y') && !contains("aeiou", name.substr(name.size() - std::min<std::size_t>(name.size(), 2), 1)))
    name.replace(name.size() - 1, 1, "ie");
  if (!name.ends_with('s')) name += 's';
  const auto is_taken = [&](const std::string& header) { return field_from_header(header) == name; };
  while (std::ranges::any_of(folded.header.cells, is_taken)) name += "_list";
  list_ = FieldSpec{.name = name, .type = FieldType::List, .of = std::move(schema->record)};
  fields_.resize(columns_.size());
  std::iota(fields_.begin(), fields_.end(), 0);
  descriptions_ = std::move(schema->descriptions);
  return std::move(schema->notes);
}

void EntryRows::add_list_to(SheetSchema& schema) const {
  schema.record.add(*list());
  for (const auto& [field, text] : descriptions_) schema.descriptions[fmt::format("{}.{}", list()->name, field)] = text;
}

Result<Datum> EntryRows::entry_of_row(const SheetRow& row, CellReader& reader) const {
  Datum entry = Datum::group();
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const std::string& cell = row.cells[columns_[index]];
    const TableColumn field = TableColumn::of(list()->of.value().fields[fields_[index]]);
    if (trim(cell).empty()) continue;
    reader.set_mark(sheet_.marks[columns_[index]]);
    auto read = check_undamaged(cell, "").and_then([&] { return reader.read(field, plain_text_of(cell)); });
    if (!read) return Failure{sheet_.fault_at(row.number, columns_[index], read.error().reason)};
    entry.add(field.name, *std::move(read));
  }
  return entry;
}

Result<std::string> EntryRows::list_of_row(std::size_t row, const Value& old, CellReader& reader) const {
  const std::vector<FieldSpec>& fields = list()->of.value().fields;
  const std::string& first_field = fields[fields_.front()].name;
  std::multimap<std::string, Value> old_entries;
  for (const Value& entry : old.items()) old_entries.emplace(entry[first_field].as_json(), entry);
  Datum entries = Datum::list();
  for (const std::size_t index : groups_[row]) {
    auto entry = entry_of_row(sheet_.rows[index], reader);
    if (!entry) return entry.error();
    if (entry->value().members().empty()) continue;
    const std::string key = entry->value()[first_field].as_json();
    if (const auto same = old_entries.lower_bound(key); same != old_entries.end() && same->first == key) {
      for (const Value& member : old_entries.extract(same).mapped().members()) {
        const auto is_its_field = [&](std::size_t field) { return fields[field].name == member.name(); };
        if (std::ranges::none_of(fields_, is_its_field)) entry->add(member.name(), Datum(member));
      }
    }
    entries.add(*std::move(entry));
  }
  return entries.value().items().empty() ? "" : entries.as_json();
}

}  // namespace opengdd
