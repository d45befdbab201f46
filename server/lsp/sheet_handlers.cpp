#include <map>
#include <memory>

#include "core/sheet/destination.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/gesture.hpp"
#include "core/table/listing.hpp"
#include "core/text/unicode.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_params.hpp"

namespace opengdd {

// The requests that write a table out, and read a sheet into one.
namespace {

/// A file's bytes, from one character for each.
std::string bytes_from(const std::string& characters) {
  std::string bytes;
  for (std::size_t offset = 0; offset < characters.size(); offset += scalar_at(characters, offset).size) {
    const char32_t byte = scalar_at(characters, offset).value;
    if (byte > UINT8_MAX)
      throw lsp::ResponseError(lsp::ErrorCode::InvalidParams,
                               "`bytes` must have one character, up to U+00FF, for each byte.");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

struct SheetParams : TableParams {
  /// Of the sheet to import, or of the file that an export is to replace.
  std::string bytes;
  std::string file;
  std::optional<std::string> history;
  bool prunes = false;
};

void from_json(const lsp::Json& json, SheetParams& params) {
  json.get_to<TableParams>(params);
  params.bytes = bytes_from(json.value("bytes", ""));
  params.file = json.value("file", "");
  params.history = optional_member<std::string>(json, "history");
  params.prunes = json.value("prune", false);
}

/// By package folder, for a client that keeps no history. A plan that was not carried out reads as one that was undone.
using PlannedImports = std::map<std::string, ImportHistory>;

ImportOptions options_for(const SheetParams& params, const ImportHistory& planned) {
  return {.into = params.table,
          .prunes = params.prunes,
          .file = params.file,
          .history = params.history ? read_history(*params.history) : planned,
          .is_previewed = true};
}

struct TableExportParams : SheetParams {
  std::string format;
  std::optional<std::vector<std::string>> rows;
};

void from_json(const lsp::Json& json, TableExportParams& params) {
  json.get_to<SheetParams>(params);
  json.at("format").get_to(params.format);
  params.rows = optional_member<std::vector<std::string>>(json, "rows");
  if (!is_one_of(params.format, {"text", "csv", "tsv"}))
    throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "`format` must be text, csv or tsv.");
}

lsp::Json answer_table_export(Package& package, const TableExportParams& params, const ImportHistory& planned) {
  const Result<> is_safe = check_nothing_to_import(package, params.bytes, options_for(params, planned));
  const Design design(package);
  const TableLayout layout = require_table(design, params);
  or_refuse(check_readable(design, layout));
  std::vector<TableRow> rows;
  if (params.rows) {
    const Gesture gesture(design, layout);
    std::ranges::transform(*params.rows, std::back_inserter(rows),
                           [&](const std::string& id) { return gesture.row(id); });
  } else {
    rows = rows_of(design, layout);
  }
  return {{"text", params.format == "text" ? table_as_text(layout, rows)
                                           : write_sheet(design, layout, rows, params.format == "csv" ? ',' : '\t')},
          {"loss", is_safe ? lsp::Json() : lsp::Json(is_safe.error().reason)}};
}

lsp::Json imported_row_json(const ImportedRow& row) {
  constexpr std::array kFates{"added", "changed", "deleted"};
  lsp::Json cells = lsp::Json::array();
  for (const ImportedCell& cell : row.cells)
    cells.push_back({{"column", cell.column}, {"old", cell.old_text}, {"new", cell.new_text}});
  return {{"id", row.id}, {"fate", kFates.at(static_cast<std::size_t>(row.fate))}, {"cells", std::move(cells)}};
}

lsp::Json answer_import(const Documents& documents, PackageFolder& folder, const SheetParams& params,
                        ImportHistory& planned) {
  const ImportOptions options = options_for(params, planned);
  const ImportPlan plan = plan_import(folder.package(), params.bytes, options);
  if (!plan.faults.empty()) throw GestureRefused("{}", join(plan.faults, "\n"));
  planned = plan.history.value_or(options.history);
  lsp::Json answer{{"edit", documents.workspace_edit(folder, plan.change)},
                   {"rows", lsp::Json::array()},
                   {"unchanged", plan.unchanged_rows},
                   {"newFields", plan.new_fields},
                   {"mirroredPaths", plan.mirrored_paths},
                   {"notes", plan.notes},
                   {"newErrors", plan.new_errors},
                   {"history", history_as_json(planned)}};
  for (const ImportedRow& row : plan.rows) answer["rows"].push_back(imported_row_json(row));
  return answer;
}

}  // namespace

void add_sheets(const Services& services, lsp::Json& /*capabilities*/) {
  const auto planned = std::make_shared<PlannedImports>();
  services.on_file_request<TableExportParams>(
      "opengdd/exportTable", [planned](const Target& target, const TableExportParams& params) {
        return unless_gesture_refused(
            [&] { return answer_table_export(target.folder.package(), params, (*planned)[target.folder.root()]); });
      });
  services.on_file_request<SheetParams>(
      "opengdd/importTable", [&services, planned](const Target& target, const SheetParams& params) {
        return unless_gesture_refused(
            [&] { return answer_import(services.documents, target.folder, params, (*planned)[target.folder.root()]); });
      });
}

}  // namespace opengdd
