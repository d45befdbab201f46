#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/sheet.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/changed_rows.hpp"
#include "core/table/listing.hpp"
#include "core/table/record_finder.hpp"
#include "core/table/row_filter.hpp"
#include "core/table/table_spots.hpp"
#include "core/table/typing.hpp"
#include "core/text/sha256.hpp"
#include "server/lsp/change_log.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_requests.hpp"
#include "server/operations/tables.hpp"

namespace opengdd {

// The requests that read tables.
namespace {

std::string hash_of_columns(const TableLayout& layout) {
  std::string text = layout.name();
  for (const TableColumn& column : layout.columns) text.append(1, static_cast<char>(column.type)).append(column.name);
  return sha256(text);
}

api::Column shown_column(const View& view, const TableColumn& column) {
  api::Column shown{{form_of(view, column)}};
  shown.is_text = column.is_text;
  if (column.type == ColumnType::Boolean) shown.options = {"true", "false"};
  for (const TableColumn& field : entry_columns_of(column)) shown.fields.push_back(shown_column(view, field));
  return shown;
}

const char* cell_severity(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "advice";
}

std::vector<api::Row> shown_rows(const Services& services, const Design& design, const TableLayout& layout,
                                 const std::vector<TableRow>& rows) {
  const auto findings = findings_in_rows(design, layout, rows);
  std::vector<api::Row> all(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    api::Row& row = all[index];
    row.cells.reserve(layout.columns.size());
    for (std::size_t i = 0; i < layout.columns.size(); ++i)
      row.cells.push_back(shown_text_of_cell(layout.columns[i], rows[index].cells[i].value()));
    for (const auto& [column, result] : rows[index].results)
      row.results.push_back({column, text_of_result(layout.columns[column], result.value())});
    for (const auto& [column, lack] : rows[index].lacks) row.blanks.push_back({column, lack->words()});
    if (const FormulaLine* figure = layout.is_tuning() ? formula_of_cell(design, layout, rows[index].id, 1) : nullptr)
      row.formula = figure->syntax.words();
    for (const auto& [column, finding] : findings[index]) {
      // Faded text and hints are too slight to color a cell for.
      if (!services.publisher.is_shown(*finding) || finding->severity == Severity::Faint ||
          finding->severity == Severity::Hint)
        continue;
      row.findings.push_back({column, cell_severity(finding->severity), finding->message});
    }
  }
  return all;
}

api::TableUpdate answer_table(const Services& services, const Target& target, const api::RowsParams& params) {
  const Design design = target.folder.shown();
  ChangeLog& log = services.publisher.change_log();
  const TableLayout layout = or_error(table_named(design, params.table));
  if (layout.is_tuning() && !is_readable(design, kTuningFile))
    throw lsp::ResponseError(lsp::ErrorCode::RequestFailed,
                             "tuning.json cannot be read in full. Mend its error first.");
  const api::Revision revision{log.follow(target.folder.root()), hash_of_columns(layout)};
  const bool has_columns = params.since && params.since->second == revision.second;
  const auto paths = has_columns ? log.paths_since(target.folder.root(), params.since->first) : std::nullopt;
  api::TableUpdate answer{revision};
  std::vector<TableRow> rows;
  if (const auto ids = paths ? rows_changed_by(design, layout, *paths) : std::nullopt) {
    for (const std::string& id : *ids) {
      if (auto row = find_row(design, layout, id)) {
        rows.push_back(std::move(*row));
      } else {
        answer.removed.push_back(id);
      }
    }
  } else {
    for (const TableColumn& column : layout.columns) answer.columns.push_back(shown_column(design, column));
    for (const FormulaLine& check : checks_of(design, layout.collection))
      answer.checks.push_back({{.name = check.name, .formula = check.text()}});
    rows = rows_of(design, layout);
  }
  answer.rows = shown_rows(services, design, layout, rows);
  return answer;
}

api::RowIds answer_filter(const Target& target, const api::FilterParams& params) {
  const Design design = target.folder.shown();
  const TableLayout layout = or_error(table_named(design, params.table));
  std::vector<TableRow> rows = rows_of(design, layout);
  or_error(keep_rows_matching(design, layout, params.filter, rows));
  api::RowIds kept;
  for (TableRow& row : rows) kept.rows.push_back(std::move(row.id));
  return kept;
}

std::vector<api::Choice> choices_in(const View& view, const std::string& collection) {
  std::vector<api::Choice> choices;
  for (const Record& record : records_of(view, {collection})) {
    choices.push_back({std::string(record.id)});
    if (const Value name = display_name_of(record.fields); name.exists()) choices.back().name = name.text();
  }
  return choices;
}

api::CellDetails answer_cell(const Documents& documents, const Target& target, const api::CellParams& params) {
  const Design design = target.package();
  const TableLayout layout = or_error(table_named(design, params.table));
  const TableRow row = or_error(row_named(design, layout, params.row));
  const std::size_t index = or_error(column_named(layout, params.column));
  api::CellDetails answer{shown_text_of_cell(layout.columns[index], row.cells[index].value())};
  if (const auto home = home_of_cell(design, layout, row, index))
    answer.location = documents.location_of(target.folder, *home);
  std::vector<TableColumn> columns = entry_columns_of(layout.columns[index]);
  for (const Value& entry : columns.empty() ? std::vector<Value>() : row.cells[index].value().items()) {
    auto& cells = answer.entries.emplace_back();
    for (const TableColumn& column : columns) cells.push_back(text_of_cell(column, entry[column.field]));
  }
  columns.push_back(layout.columns[index]);
  for (const TableColumn& column : columns) {
    if (column.type == ColumnType::Link) answer.records[column.spec->to] = choices_in(design, column.spec->to);
  }
  return answer;
}

api::Tables answer_tables(const Documents& documents, const Target& target, const api::TablesParams& params) {
  const auto offset =
      params.position ? std::optional(documents.offset_of(target.file.buffer, *params.position)) : std::nullopt;
  const Design design = target.package();
  auto spot =
      params.sheet ? TableSpot{table_for_file(design, *params.sheet)} : table_spot_at(design, target.file, offset);
  if (spot && spot->table.empty()) spot.reset();
  return {documents.uri_of(target.folder.root()), table_names(design), spot, kMostSheetBytes};
}

}  // namespace

void add_tables(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddTables"] = true;
  services.on(api::kTables, std::bind_front(answer_tables, std::cref(services.documents)));
  services.on(api::kTableRows, std::bind_front(answer_table, std::cref(services)));
  services.on(api::kFilterTable, answer_filter);
  services.on(api::kTableCell, std::bind_front(answer_cell, std::cref(services.documents)));
}

}  // namespace opengdd
