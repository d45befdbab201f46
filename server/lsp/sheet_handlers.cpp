#include <map>
#include <memory>

#include "core/text/base64.hpp"
#include "core/text/unicode.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_requests.hpp"
#include "server/operations/tables.hpp"

namespace opengdd {

// The requests that write a table out, and read a sheet into one.
namespace {

std::string bytes_from(const api::SheetParams& params) {
  const std::string& characters = params.bytes;
  auto decoded = from_base64(params.base64);
  if (!decoded) throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "`base64` has a character that base64 lacks.");
  std::string bytes = *std::move(decoded);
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
          .is_previewed = true,
          .adds_fields = params.adds_fields};
}

api::ExportedTable answer_table_export(Package& package, const api::TableExportParams& params,
                                       const ImportHistory& planned) {
  const Result<> is_safe = check_nothing_to_import(package, bytes_from(params), options_for(params, planned));
  const std::string bytes = or_error(export_tables(package, params.table, {.ids = params.rows}, params.format));
  return {params.format == "xlsx" ? to_base64(bytes) : bytes,
          is_safe ? std::nullopt : std::optional(is_safe.error().reason)};
}

api::Import answer_import(const Documents& documents, PackageFolder& folder, const api::SheetParams& params,
                          ImportHistory& planned) {
  const ImportOptions options = options_for(params, planned);
  api::Import plan{plan_import(folder.package(), bytes_from(params), options)};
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
