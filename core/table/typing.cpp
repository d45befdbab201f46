#include "core/table/typing.hpp"
#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/model/collections.hpp"
#include "core/table/cell_arithmetic.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/table/table.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool takes_arithmetic(const TableColumn& column) {
  return column.type == ColumnType::Number || column.type == ColumnType::Integer || column.type == ColumnType::Any;
}

/// Without a schema, a column of whole numbers is taken for one of integers.
bool stays_whole(const Design& design, const TableLayout& layout, const TableColumn& column,
                 const CellArithmetic& arithmetic) {
  if (layout.is_tuning() || layout.schema != nullptr) return column.type == ColumnType::Integer;
  return !arithmetic.adds_fraction() &&
         std::ranges::all_of(records_of(design, {layout.collection}),
                             [&](const Record& record) { return is_whole(record.fields[column.field].number()); });
}

Change calculate(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                 const std::vector<std::size_t>& columns, const CellArithmetic& arithmetic) {
  Gesture gesture(design, layout);
  bool has_number = false;
  for (const std::size_t index : columns) {
    const TableColumn& column = layout.columns[index];
    if (!takes_arithmetic(column)) continue;
    const bool rounds = stays_whole(design, layout, column, arithmetic);
    for (const TableRow& row : rows) {
      if (!row.cells[index].value().is_number()) continue;
      const double number = arithmetic.applied_to(row.cells[index].value().number());
      if (!std::isfinite(number))
        throw GestureRefused("`{}` of `{}` would be too large a number.", column.name, row.id);
      // Adding zero makes 0 of -0.
      gesture.set(row, index, Datum::number(rounds ? std::round(number) + 0.0 : number));
      has_number = true;
    }
  }
  if (!has_number) throw GestureRefused("No selected cell has a number to change.");
  return gesture.change();
}

Datum entry_from(Gesture& gesture, const TableRow& row, const std::vector<TableColumn>& columns, const Value& old,
                 const std::vector<std::string>& cells) {
  std::vector<std::pair<std::string, Datum>> members;
  for (const Value& member : old.members_and_notes()) members.emplace_back(member.name(), member);
  for (std::size_t i = 0; i < std::min(columns.size(), cells.size()); ++i) {
    const std::string& field = columns[i].field;
    Datum value = gesture.read(row, columns[i], cells[i], old[field]);
    const auto held = std::ranges::find_if(members, [&](const auto& member) { return member.first == field; });
    (held == members.end() ? members.emplace_back(field, Datum()) : *held).second = std::move(value);
  }
  std::erase_if(members, [](const auto& member) { return !member.second.exists(); });
  return Datum::group(std::move(members));
}

}  // namespace

Change type_into(const Design& design, const TableLayout& layout, const CellBlock& block, std::string_view text) {
  Gesture gesture(design, layout);
  std::vector<TableRow> rows;
  std::ranges::transform(block.rows, std::back_inserter(rows), [&](const std::string& id) { return gesture.row(id); });
  std::vector<std::size_t> columns;
  std::ranges::transform(block.columns, std::back_inserter(columns),
                         [&](const std::string& name) { return gesture.column(name); });
  // Ids and computed cells are skipped. If only those are selected, the cell reader says why they cannot be edited.
  const auto is_fixed = [&](std::size_t index) { return !layout.columns[index].is_editable(); };
  if (!std::ranges::all_of(columns, is_fixed)) std::erase_if(columns, is_fixed);

  const bool has_numbers = std::ranges::any_of(columns, [&](std::size_t index) {
    const auto is_number_in = [&](const TableRow& row) { return row.cells[index].value().is_number(); };
    const TableColumn& column = layout.columns[index];
    return takes_arithmetic(column) && (column.type != ColumnType::Any || std::ranges::any_of(rows, is_number_in));
  });
  if (has_numbers) {
    if (auto arithmetic = CellArithmetic::read(text))
      return calculate(design, layout, rows, columns, or_refuse(std::move(*arithmetic)));
    text = trim(text);
    if (text.starts_with('-') && is_cell_number(text) && rows.size() * columns.size() > 1)
      throw GestureRefused("Type `-={0}` to take {0} from each cell, or `=-{0}` to set each to -{0}.", text.substr(1));
    if (text.starts_with('=') && is_cell_number(trim(text.substr(1)))) text.remove_prefix(1);
  }
  for (const TableRow& row : rows) {
    for (const std::size_t index : columns) gesture.set_text(row, index, text);
  }
  return gesture.change();
}

std::vector<TableColumn> entry_columns_of(const TableColumn& list) {
  std::vector<TableColumn> columns;
  if (list.spec != nullptr && list.spec->of)
    std::ranges::transform(list.spec->of->fields, std::back_inserter(columns), TableColumn::of);
  return columns;
}

Change set_entries(const Design& design, const TableLayout& layout, std::string_view row, std::string_view column,
                   const std::vector<TypedEntry>& entries) {
  Gesture gesture(design, layout);
  const TableRow holder = gesture.row(row);
  const std::size_t index = gesture.column(column);
  const std::vector<TableColumn> columns = entry_columns_of(layout.columns[index]);
  if (columns.empty()) throw GestureRefused("`{}` is not a list with fields.", shortened(column));
  const std::vector<Value> old = holder.cells[index].value().items();
  std::vector<Datum> items;
  for (const TypedEntry& entry : entries) {
    const Value source = entry.was && *entry.was < old.size() ? old[*entry.was] : Value();
    const bool has_text = std::ranges::any_of(entry.cells, [](const std::string& cell) { return !trim(cell).empty(); });
    if (has_text) {
      items.push_back(entry_from(gesture, holder, columns, source, entry.cells));
    } else if (source.exists() && !source.is_group()) {
      throw GestureRefused("An entry of `{}` is {}, which is not an object in {{ }}. Remove it, or fill it in.", column,
                           shortened(source.as_json()));
    }
  }
  items.empty() ? gesture.set_text(holder, index, "") : gesture.set(holder, index, Datum::list(std::move(items)));
  return gesture.change();
}

}  // namespace opengdd
