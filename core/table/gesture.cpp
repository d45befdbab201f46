#include "core/table/gesture.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

TableRow Gesture::row(std::string_view id) const {
  auto found = find_row(design_, layout_, id);
  if (!found) throw GestureRefused("`{}` has no row `{}`.", layout_.name(), shortened(id));
  return std::move(*found);
}

std::size_t Gesture::column(std::string_view name) const {
  const auto index = layout_.index_of(name);
  if (!index) throw GestureRefused("`{}` has no column `{}`.", layout_.name(), shortened(name));
  return *index;
}

Datum Gesture::read(const TableRow& row, const TableColumn& column, std::string_view text, const Value& old) {
  auto datum = reader_.read(column, text, old);
  if (!datum) throw GestureRefused("`{}` of `{}`: {}", column.name, row.id, datum.error().reason);
  return *std::move(datum);
}

void Gesture::set(const TableRow& row, std::size_t column, Datum value) {
  if (!value.equals(row.cells[column].value()))
    edit_of(row.id).fields.emplace_back(layout_.columns[column].field, std::move(value));
}

void Gesture::set_text(const TableRow& row, std::size_t column, std::string_view text) {
  set(row, column, read(row, layout_.columns[column], text, row.cells[column].value()));
}

TableRow Gesture::new_row(const std::string& id) {
  edit_of(id);
  if (!layout_.is_tuning()) reader_.records().expect(layout_.collection, id, "");
  return {id, std::vector<TableCell>(layout_.columns.size())};
}

RowEdit& Gesture::edit_of(const std::string& id) {
  const auto [index, is_new] = indices_.try_emplace(id, edits_.rows.size());
  if (is_new) edits_.rows.push_back({id});
  return edits_.rows[index->second];
}

}  // namespace opengdd
