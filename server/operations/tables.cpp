#include "server/operations/tables.hpp"

#include "core/sheet/destination.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/listing.hpp"
#include "core/table/row_filter.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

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

std::string shown_cell(const std::string& text) { return text.empty() ? "(empty)" : shortened(text); }

std::string describe_row(const ImportedRow& row) {
  if (row.fate != ImportedRow::Fate::Changed) return (row.fate == ImportedRow::Fate::Added ? "+ " : "- ") + row.id;
  std::vector<std::string> cells;
  cells.reserve(row.cells.size());
  for (const ImportedCell& cell : row.cells)
    cells.push_back(fmt::format("{} {} -> {}", cell.column, shown_cell(cell.old_text), shown_cell(cell.new_text)));
  return fmt::format("~ {}: {}", row.id, join(cells, ", "));
}

Result<std::vector<std::size_t>> columns_named(const TableLayout& layout, const std::vector<std::string>& lists) {
  std::vector<std::size_t> indices{0};
  for (const std::string& list : lists) {
    for (const std::string_view name : layout.index_of(list) ? std::vector<std::string_view>{list} : split(list, ',')) {
      if (trim(name).empty()) continue;
      const auto index = column_named(layout, trim(name));
      if (!index) return index.error();
      if (!is_among(*index, indices)) indices.push_back(*index);
    }
  }
  return indices;
}

TableRow part_of_row(const TableRow& row, const std::vector<std::size_t>& columns) {
  TableRow part{row.id};
  for (const std::size_t column : columns) {
    if (row.results.contains(column)) part.results[part.cells.size()] = row.results.at(column);
    if (row.lacks.contains(column)) part.lacks[part.cells.size()] = row.lacks.at(column);
    part.cells.push_back(row.cells[column]);
  }
  return part;
}

}  // namespace

Result<ChosenRows> choose_rows(const Design& design, const TableLayout& layout, const RowQuery& query) {
  ChosenRows chosen{layout, query.ids ? std::vector<TableRow>() : rows_of(design, layout)};
  for (const std::string& id : query.ids.value_or(std::vector<std::string>())) {
    auto row = row_named(design, layout, id);
    if (!row) return row.error();
    chosen.rows.push_back(*std::move(row));
  }
  for (const std::string& condition : query.conditions) {
    if (const auto kept = keep_rows_where(design, layout, condition, chosen.rows); !kept) return kept.error();
  }
  if (query.sort) {
    const bool is_descending = query.sort->starts_with('-');
    const auto column = column_named(layout, query.sort->substr(is_descending ? 1 : 0));
    if (!column) return column.error();
    sort_rows(layout, *column, is_descending, chosen.rows);
  }
  if (query.columns.empty()) return chosen;
  const auto shown = columns_named(layout, query.columns);
  if (!shown) return shown.error();
  chosen.layout.columns.clear();
  for (const std::size_t column : *shown) chosen.layout.columns.push_back(layout.columns[column]);
  for (TableRow& row : chosen.rows) row = part_of_row(row, *shown);
  return chosen;
}

std::vector<std::string> reasons_for_blanks(const ChosenRows& table) {
  std::vector<std::string> reasons;
  for (std::size_t column = 0; column < table.layout.columns.size(); ++column) {
    const auto is_blank_in = [&](const TableRow& row) { return row.lacks.contains(column); };
    const auto first = std::ranges::find_if(table.rows, is_blank_in);
    if (first == table.rows.end()) continue;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(table.rows, is_blank_in));
    reasons.push_back(fmt::format("`{}` has no result in {}. For `{}`: {}.", table.layout.columns[column].name,
                                  count_of(count, "row"), first->id, first->lacks.at(column)->words()));
  }
  return reasons;
}

Result<std::vector<ChosenRows>> all_tables(const Design& design) {
  std::vector<ChosenRows> tables;
  for (const std::string& name : table_names(design)) {
    const TableLayout layout = find_table(design, name).value();
    if (const auto readable = check_readable(design, layout); !readable) return readable.error();
    tables.push_back({layout, rows_of(design, layout)});
  }
  return tables;
}

Result<std::string> write_tables(const Design& design, const std::vector<ChosenRows>& tables, std::string_view format) {
  if (format == "xlsx") return write_workbook(design, tables);
  if (tables.size() != 1) return Failure{"Only a workbook holds several tables. Name an .xlsx file."};
  const auto& [layout, rows] = tables.front();
  if (format == "csv" || format == "tsv") return write_sheet(design, layout, rows, format == "csv" ? ',' : '\t');
  return format == "json" ? table_as_json(layout, rows) : table_as_text(layout, rows);
}

Result<std::string> export_tables(const Design& design, std::string_view name, const RowQuery& query,
                                  std::string_view format) {
  if (name.empty())
    return all_tables(design).and_then([&](const auto& all) { return write_tables(design, all, format); });
  const auto layout = table_named(design, name);
  if (!layout) return layout.error();
  const auto table = check_readable(design, *layout).and_then([&] { return choose_rows(design, *layout, query); });
  return table ? write_tables(design, {*table}, format) : table.error();
}

Replace replaceable_by_table(std::string_view format) {
  return is_one_of(format, {"csv", "tsv", "xlsx"}) ? Replace::AnySheet : Replace::OurTable;
}

std::string import_report(const ImportPlan& plan, bool is_dry_run) {
  std::vector<std::string> lines;
  const std::span<const ImportPlan> tables = plan.tabs.empty() ? std::span(&plan, 1) : std::span(plan.tabs);
  for (const ImportPlan& table : tables) {
    if (!table.new_fields.empty())
      lines.push_back(table.new_columns.empty() ? fmt::format("New collection `{}`, with these fields:", table.table)
                                                : fmt::format("New fields of `{}`:", table.table));
    for (const auto& [field, shape] : table.new_fields) lines.push_back(fmt::format("  {}: {}", field, shape));
    std::ranges::transform(table.rows, std::back_inserter(lines), describe_row);
    if (&table == &tables.back()) {
      for (const std::string& path : plan.mirrored_paths)
        lines.push_back(fmt::format("~ {}: its mirrored links follow", path));
    }
    const auto count = [&](ImportedRow::Fate fate) { return std::ranges::count(table.rows, fate, &ImportedRow::fate); };
    lines.push_back(fmt::format("{}: {} added, {} changed, {} deleted, {} unchanged.", table.table,
                                count(ImportedRow::Fate::Added), count(ImportedRow::Fate::Changed),
                                count(ImportedRow::Fate::Removed), table.unchanged_rows));
  }
  if (is_dry_run) lines.back() += " This is a dry run, so nothing was written.";
  std::ranges::transform(lines, lines.begin(), one_line);
  return join(lines, "\n") + '\n';
}

}  // namespace opengdd
