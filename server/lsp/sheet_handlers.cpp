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

struct TableExportParams : TableParams {
  std::string format;
  std::optional<std::vector<std::string>> rows;
};

void from_json(const lsp::Json& json, TableExportParams& params) {
  json.get_to<TableParams>(params);
  json.at("format").get_to(params.format);
  params.rows = optional_member<std::vector<std::string>>(json, "rows");
  if (!is_one_of(params.format, {"text", "csv", "tsv"}))
    throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "`format` must be text, csv or tsv.");
}

struct SheetImportParams : TableParams {
  std::string bytes;
  bool prunes = false;
};

void from_json(const lsp::Json& json, SheetImportParams& params) {
  json.get_to<TableParams>(params);
  const auto& characters = json.at("bytes").get_ref<const std::string&>();
  for (std::size_t offset = 0; offset < characters.size(); offset += scalar_at(characters, offset).size) {
    const char32_t byte = scalar_at(characters, offset).value;
    if (byte > UINT8_MAX)
      throw lsp::ResponseError(lsp::ErrorCode::InvalidParams,
                               "`bytes` must have one character, up to U+00FF, for each byte.");
    params.bytes += static_cast<char>(byte);
  }
  params.prunes = json.value("prune", false);
}

lsp::Json answer_table_export(const Design& design, const TableExportParams& params) {
  const TableLayout layout = require_table(design, params);
  if (const auto failure = find_unreadable_file(design, layout)) throw GestureRefused("{}", failure->reason);
  std::vector<TableRow> rows;
  if (params.rows) {
    const Gesture gesture(design, layout);
    std::ranges::transform(*params.rows, std::back_inserter(rows),
                           [&](const std::string& id) { return gesture.row(id); });
  } else {
    rows = rows_of(design, layout);
  }
  return {{"text", params.format == "text" ? table_as_text(layout, rows)
                                           : write_sheet(layout, rows, params.format == "csv" ? ',' : '\t')}};
}

lsp::Json imported_row_json(const ImportedRow& row) {
  constexpr std::array kFates{"added", "changed", "deleted"};
  lsp::Json cells = lsp::Json::array();
  for (const ImportedCell& cell : row.cells)
    cells.push_back({{"column", cell.column}, {"old", cell.old_text}, {"new", cell.new_text}});
  return {{"id", row.id}, {"fate", kFates.at(static_cast<std::size_t>(row.fate))}, {"cells", std::move(cells)}};
}

lsp::Json answer_import(const Documents& documents, PackageFolder& folder, const SheetImportParams& params) {
  const ImportPlan plan = plan_import(folder.package(), params.bytes, {params.table, params.prunes});
  if (!plan.faults.empty()) throw GestureRefused("{}", join(plan.faults, "\n"));
  lsp::Json answer{{"edit", documents.workspace_edit(folder, plan.change)},
                   {"rows", lsp::Json::array()},
                   {"unchanged", plan.unchanged_rows},
                   {"newFields", plan.new_fields},
                   {"mirroredPaths", plan.mirrored_paths},
                   {"notes", plan.notes},
                   {"newErrors", plan.new_errors}};
  for (const ImportedRow& row : plan.rows) answer["rows"].push_back(imported_row_json(row));
  return answer;
}

}  // namespace

void add_sheets(const Services& services, lsp::Json& /*capabilities*/) {
  services.on_file_request<TableExportParams>(
      "opengdd/exportTable", [](const Target& target, const TableExportParams& params) {
        return unless_gesture_refused([&] { return answer_table_export(target.package(), params); });
      });
  services.on_file_request<SheetImportParams>(
      "opengdd/importTable", [&](const Target& target, const SheetImportParams& params) {
        return unless_gesture_refused([&] { return answer_import(services.documents, target.folder, params); });
      });
}

}  // namespace opengdd
