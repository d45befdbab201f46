#include <map>
#include <memory>

#include "core/sheet/destination.hpp"
#include "core/text/unicode.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_requests.hpp"
#include "server/operations/tables.hpp"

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

/// By package folder, for a client that keeps no history. A plan that was not carried out reads as one that was undone.
using PlannedImports = std::map<std::string, ImportHistory>;

ImportOptions options_for(const api::SheetParams& params, const ImportHistory& planned) {
  return {.into = params.table,
          .prunes = params.prunes,
          .file = params.file,
          .history = params.history ? read_history(*params.history) : planned,
          .is_previewed = true};
}

api::ExportedTable answer_table_export(Package& package, const api::TableExportParams& params,
                                       const ImportHistory& planned) {
  const Result<> is_safe = check_nothing_to_import(package, bytes_from(params.bytes), options_for(params, planned));
  const Design design(package);
  const TableLayout layout = or_error(table_named(design, params.table));
  or_error(check_readable(design, layout));
  std::vector<TableRow> rows = params.rows ? std::vector<TableRow>() : rows_of(design, layout);
  for (const std::string& id : params.rows.value_or(std::vector<std::string>()))
    rows.push_back(or_error(row_named(design, layout, id)));
  return {write_table(design, layout, rows, params.format),
          is_safe ? std::nullopt : std::optional(is_safe.error().reason)};
}

api::Import answer_import(const Documents& documents, PackageFolder& folder, const api::SheetParams& params,
                          ImportHistory& planned) {
  const ImportOptions options = options_for(params, planned);
  api::Import plan{plan_import(folder.package(), bytes_from(params.bytes), options)};
  if (!plan.faults.empty()) throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, join(plan.faults, "\n"));
  planned = plan.history.value_or(options.history);
  plan.edit = documents.workspace_edit(folder, plan.change);
  plan.history_text = history_as_json(planned);
  return plan;
}

}  // namespace

void add_sheets(const Services& services, lsp::Json& /*capabilities*/) {
  const auto planned = std::make_shared<PlannedImports>();
  services.on(api::kExportTable, [planned](const Target& target, const api::TableExportParams& params) {
    return answer_table_export(target.folder.package(), params, (*planned)[target.folder.root()]);
  });
  services.on(api::kImportTable, [&services, planned](const Target& target, const api::SheetParams& params) {
    return answer_import(services.documents, target.folder, params, (*planned)[target.folder.root()]);
  });
}

}  // namespace opengdd
