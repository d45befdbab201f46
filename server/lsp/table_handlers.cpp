#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/sheet.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/changed_rows.hpp"
#include "core/table/record_finder.hpp"
#include "core/table/row_filter.hpp"
#include "core/table/table_spots.hpp"
#include "core/table/typing.hpp"
#include "core/text/numbers.hpp"
#include "core/text/sha256.hpp"
#include "server/lsp/change_log.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_params.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {

// The requests that read tables.
namespace {

struct TablesParams : lsp::DocumentParams {
  static constexpr wire::ByHand kWire{};
  std::optional<lsp::Position> position;
  std::optional<std::string> sheet;
};

void from_json(const lsp::Json& json, TablesParams& params) {
  json.get_to<lsp::DocumentParams>(params);
  params.position = optional_member<lsp::Position>(json, "position");
  params.sheet = optional_member<std::string>(json, "sheet");
}

/// A revision of the ChangeLog, and a hash of the columns, which in a free-form collection follow from its records.
using TableRevision = std::pair<std::uint64_t, std::string>;

struct RowsParams : TableParams {
  std::optional<TableRevision> since;
};

void from_json(const lsp::Json& json, RowsParams& params) {
  json.get_to<TableParams>(params);
  params.since = optional_member<TableRevision>(json, "since");
}

struct CellParams : TableParams {
  std::string row;
  std::string column;
};

void from_json(const lsp::Json& json, CellParams& params) {
  json.get_to<TableParams>(params);
  json.at("row").get_to(params.row);
  json.at("column").get_to(params.column);
}

struct FilterParams : TableParams {
  std::string filter;
};

void from_json(const lsp::Json& json, FilterParams& params) {
  json.get_to<TableParams>(params);
  json.at("filter").get_to(params.filter);
}

std::string hash_of_columns(const TableLayout& layout) {
  std::string text = layout.name();
  for (const TableColumn& column : layout.columns) text.append(1, static_cast<char>(column.type)).append(column.name);
  return sha256(text);
}

lsp::Json column_json(const View& view, const TableLayout& layout, const TableColumn& column) {
  constexpr std::array kTypeNames{"id",   "number", "integer", "text", "boolean",
                                  "link", "list",   "grid",    "any",  "computed"};
  lsp::Json json{{"name", column.name}, {"type", kTypeNames.at(static_cast<std::size_t>(column.type))}};
  if (column.type == ColumnType::Boolean) json["options"] = lsp::Json::array({"true", "false"});
  for (const RecordLine& line : columns_of(view, layout.collection)) {
    if (column.type == ColumnType::Computed && line.name == column.name) json["description"] = line.rule.line;
  }
  const FieldSpec* spec = column.spec;
  if (spec == nullptr) return json;
  if (const std::string& description = description_of(view, *spec); !description.empty())
    json["description"] = description;
  if (!spec->options.empty()) json["options"] = spec->options;
  if (is_boolean_field(*spec)) json["type"] = "boolean";
  if (column.type == ColumnType::Link) json.update({{"to", spec->to}, {"isMany", spec->is_many}});
  for (const TableColumn& field : entry_columns_of(column)) json["fields"].push_back(column_json(view, layout, field));
  return json;
}

const char* cell_severity(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "advice";
}

lsp::Json rows_json(const Services& services, const Design& design, const TableLayout& layout,
                    const std::vector<TableRow>& rows) {
  const auto findings = findings_in_rows(design, layout, rows);
  lsp::Json all = lsp::Json::array();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    lsp::Json& row = all.emplace_back();
    lsp::Json& cells = row["cells"];
    for (std::size_t i = 0; i < layout.columns.size(); ++i)
      cells.push_back(text_of_cell(layout.columns[i], rows[index].cells[i].value()));
    for (const auto& [column, number] : rows[index].results)
      row["results"].push_back({{"column", column}, {"text", format_readable(number)}});
    for (const auto& [column, finding] : findings[index]) {
      // Faded text and hints are too slight to color a cell for.
      if (!services.publisher.is_shown(*finding) || finding->severity == Severity::Faint ||
          finding->severity == Severity::Hint)
        continue;
      row["findings"].push_back(
          {{"column", column}, {"severity", cell_severity(finding->severity)}, {"message", finding->message}});
    }
  }
  return all;
}

lsp::Json answer_table(const Services& services, const Target& target, const RowsParams& params) {
  const Design design = target.package();
  ChangeLog& log = services.publisher.change_log();
  const TableLayout layout = require_table(design, params);
  if (layout.is_tuning() && !is_readable(design, kTuningFile))
    throw lsp::ResponseError(lsp::ErrorCode::RequestFailed,
                             "tuning.json cannot be read in full. Mend its error first.");
  const TableRevision revision{log.follow(target.folder.root()), hash_of_columns(layout)};
  const bool has_columns = params.since && params.since->second == revision.second;
  const auto paths = has_columns ? log.paths_since(target.folder.root(), params.since->first) : std::nullopt;
  lsp::Json answer;
  answer["revision"] = revision;
  std::vector<TableRow> rows;
  if (const auto ids = paths ? rows_changed_by(design, layout, *paths) : std::nullopt) {
    for (const std::string& id : *ids) {
      if (auto row = find_row(design, layout, id)) {
        rows.push_back(std::move(*row));
      } else {
        answer["removed"].push_back(id);
      }
    }
  } else {
    for (const TableColumn& column : layout.columns) answer["columns"].push_back(column_json(design, layout, column));
    rows = rows_of(design, layout);
  }
  answer["rows"] = rows_json(services, design, layout, rows);
  return answer;
}

lsp::Json answer_filter(const Design& design, const FilterParams& params) {
  const TableLayout layout = require_table(design, params);
  std::vector<TableRow> rows = rows_of(design, layout);
  or_refuse(keep_rows_matching(design, layout, params.filter, rows));
  lsp::Json ids = lsp::Json::array();
  for (const TableRow& row : rows) ids.push_back(row.id);
  return {{"rows", std::move(ids)}};
}

lsp::Json choices_json(const View& view, const std::string& collection) {
  lsp::Json choices = lsp::Json::array();
  for (const Record& record : records_of(view, {collection})) {
    lsp::Json& choice = choices.emplace_back(lsp::Json{{"id", record.id}});
    if (const Value name = display_name_of(record.fields); name.exists()) choice["name"] = name.text();
  }
  return choices;
}

lsp::Json answer_cell(const Documents& documents, const Target& target, const CellParams& params) {
  const Design design = target.package();
  const TableLayout layout = require_table(design, params);
  const Gesture gesture(design, layout);
  const TableRow row = gesture.row(params.row);
  const std::size_t index = gesture.column(params.column);
  lsp::Json answer{{"location", nullptr}, {"entries", lsp::Json::array()}, {"records", lsp::Json::object()}};
  answer["text"] = text_of_cell(layout.columns[index], row.cells[index].value());
  if (const auto home = home_of_cell(design, layout, row, index))
    answer["location"] = lsp::Location{documents.uri_of(join_path(target.folder.root(), home->file->path)),
                                       documents.range_of(home->file->buffer, home->span)};
  std::vector<TableColumn> columns = entry_columns_of(layout.columns[index]);
  for (const Value& entry : columns.empty() ? std::vector<Value>() : row.cells[index].value().items()) {
    lsp::Json& cells = answer["entries"].emplace_back();
    for (const TableColumn& column : columns) cells.push_back(text_of_cell(column, entry[column.field]));
  }
  columns.push_back(layout.columns[index]);
  for (const TableColumn& column : columns) {
    if (column.type == ColumnType::Link) answer["records"][column.spec->to] = choices_json(design, column.spec->to);
  }
  return answer;
}

std::optional<TableSpot> table_spot_for_sheet(const View& view, std::string_view file_name) {
  std::string table = table_for_file(view, file_name);
  return table.empty() ? std::nullopt : std::optional(TableSpot{std::move(table)});
}

lsp::Json answer_tables(const Documents& documents, const Target& target, const TablesParams& params) {
  const auto offset =
      params.position ? std::optional(documents.offset_of(target.file.buffer, *params.position)) : std::nullopt;
  const auto spot = params.sheet ? table_spot_for_sheet(View(target.package()), *params.sheet)
                                 : table_spot_at(target.package(), target.file, offset);
  lsp::Json answer{{"uri", documents.uri_of(target.folder.root())},
                   {"tables", table_names(View(target.package()))},
                   {"at", nullptr},
                   {"mostSheetBytes", kMostSheetBytes}};
  if (spot)
    answer["at"] = {{"table", spot->table}, {"row", lsp::or_null(spot->row)}, {"column", lsp::or_null(spot->column)}};
  return answer;
}

}  // namespace

void add_tables(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddTables"] = true;
  services.on_file_request<TablesParams>("opengdd/tables", [&](const Target& target, const TablesParams& params) {
    return answer_tables(services.documents, target, params);
  });
  services.on_file_request<RowsParams>("opengdd/table", [&](const Target& target, const RowsParams& params) {
    return answer_table(services, target, params);
  });
  services.on_file_request<FilterParams>("opengdd/filterTable", [](const Target& target, const FilterParams& params) {
    return unless_gesture_refused([&] { return answer_filter(target.package(), params); });
  });
  services.on_file_request<CellParams>("opengdd/tableCell", [&](const Target& target, const CellParams& params) {
    return unless_gesture_refused([&] { return answer_cell(services.documents, target, params); });
  });
}

}  // namespace opengdd
