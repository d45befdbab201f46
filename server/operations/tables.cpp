#include "server/operations/tables.hpp"

#include "core/sheet/sheet_text.hpp"
#include "core/table/listing.hpp"
#include "core/table/row_filter.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// A record leaves out the fields that it does not have, since null means something else there.
std::string table_as_json(const TableLayout& layout, const std::vector<TableRow>& rows) {
  Datum objects = Datum::list();
  for (const TableRow& row : rows) {
    Datum object = Datum::group();
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      if (row.cells[index].value().exists() || layout.is_tuning())
        object.add(layout.columns[index].name, Datum(row.in_force(index)));
    }
    objects.add(std::move(object));
  }
  return objects.as_json({.levels = JsonStyle::kAllLevels, .is_spaced = true}) + '\n';
}

}  // namespace

Result<std::vector<TableRow>> rows_for(const Design& design, const TableLayout& layout, const RowQuery& query) {
  std::vector<TableRow> rows = rows_of(design, layout);
  for (const std::string& condition : query.conditions) {
    if (const auto kept = keep_rows_where(design, layout, condition, rows); !kept) return kept.error();
  }
  if (!query.sort) return rows;
  const bool is_descending = query.sort->starts_with('-');
  const auto column = column_named(layout, query.sort->substr(is_descending ? 1 : 0));
  if (!column) return column.error();
  sort_rows(layout, *column, is_descending, rows);
  return rows;
}

std::string write_table(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                        std::string_view format) {
  if (format == "csv" || format == "tsv") return write_sheet(design, layout, rows, format == "csv" ? ',' : '\t');
  return format == "json" ? table_as_json(layout, rows) : table_as_text(layout, rows);
}

}  // namespace opengdd
