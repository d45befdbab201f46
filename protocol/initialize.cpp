#include "protocol/initialize.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lsp {
namespace {

/// Null where any step of the path, such as "window/showDocument", is missing.
const Json& member_at(const Json& json, std::string_view path) {
  static const Json kNull;
  const std::size_t slash = path.find('/');
  const auto member = json.find(path.substr(0, slash));
  if (member == json.end()) return kNull;
  return slash == std::string_view::npos ? *member : member_at(*member, path.substr(slash + 1));
}

/// The formats are listed in the order of the client's preference.
bool prefers_markdown(const Json& formats) {
  return formats.is_array() &&
         std::find(formats.begin(), formats.end(), "markdown") < std::find(formats.begin(), formats.end(), "plaintext");
}

ClientCapabilities read_capabilities(const Json& json) {
  const auto is_on = [&](std::string_view path) { return member_at(json, path) == true; };
  const auto lists = [&](std::string_view path, const Json& item) {
    const Json& list = member_at(json, path);
    return list.is_array() && std::find(list.begin(), list.end(), item) != list.end();
  };
  const auto numbers = [&](std::string_view path) {
    std::vector<int> found;
    for (const Json& item : member_at(json, path)) {
      if (item.is_number_integer()) found.push_back(item.get<int>());
    }
    return found;
  };
  ClientCapabilities client;
  client.utf8_positions = lists("general/positionEncodings", "utf-8");
  client.related_information = is_on("textDocument/publishDiagnostics/relatedInformation");
  client.diagnostic_versions = is_on("textDocument/publishDiagnostics/versionSupport");
  client.diagnostic_data = is_on("textDocument/publishDiagnostics/dataSupport");
  client.unnecessary_tag = lists("textDocument/publishDiagnostics/tagSupport/valueSet", 1);
  client.markdown_hover = prefers_markdown(member_at(json, "textDocument/hover/contentFormat"));
  client.snippets = is_on("textDocument/completion/completionItem/snippetSupport");
  client.parameter_offsets =
      is_on("textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
  client.completion_label_details = is_on("textDocument/completion/completionItem/labelDetailsSupport");
  client.code_action_literals = member_at(json, "textDocument/codeAction/codeActionLiteralSupport").is_object();
  client.completion_kinds = numbers("textDocument/completion/completionItemKind/valueSet");
  client.document_symbol_kinds = numbers("textDocument/documentSymbol/symbolKind/valueSet");
  client.workspace_symbol_kinds = numbers("workspace/symbol/symbolKind/valueSet");
  client.resolves_edits = is_on("textDocument/codeAction/dataSupport") &&
                          lists("textDocument/codeAction/resolveSupport/properties", "edit");
  client.preferred_actions = is_on("textDocument/codeAction/isPreferredSupport");
  client.prepare_rename = is_on("textDocument/rename/prepareSupport");
  client.symbol_hierarchy = is_on("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
  client.document_changes = is_on("workspace/workspaceEdit/documentChanges");
  client.change_annotations =
      client.document_changes && member_at(json, "workspace/workspaceEdit/changeAnnotationSupport").is_object();
  client.create_files = lists("workspace/workspaceEdit/resourceOperations", "create");
  client.rename_files = lists("workspace/workspaceEdit/resourceOperations", "rename");
  client.delete_files = lists("workspace/workspaceEdit/resourceOperations", "delete");
  client.apply_edit = is_on("workspace/applyEdit");
  client.show_document = is_on("window/showDocument/support");
  client.configuration = is_on("workspace/configuration");
  client.configuration_registration = is_on("workspace/didChangeConfiguration/dynamicRegistration");
  client.progress = is_on("window/workDoneProgress");
  client.inlay_hint_refresh = is_on("workspace/inlayHint/refreshSupport");
  client.semantic_tokens_refresh = is_on("workspace/semanticTokens/refreshSupport");
  for (const auto& feature : member_at(json, "experimental").items()) {
    if (feature.value() == true) client.experimental.push_back(feature.key());
  }
  return client;
}

}  // namespace

void from_json(const Json& json, InitializeParams& params) {
  const auto text_at = [](const Json& object, std::string_view path) {
    const Json& value = member_at(object, path);
    return value.is_string() ? value.get<std::string>() : "";
  };
  // Throws when the params are no object.
  params.capabilities = read_capabilities(json.value("capabilities", Json()));
  if (const Json& id = member_at(json, "processId"); id.is_number_integer()) params.process_id = id.get<std::int64_t>();
  params.client_name = text_at(json, "clientInfo/name");
  params.capabilities.completes_past_cursor = params.client_name != "Neovim";
  for (const Json& folder : member_at(json, "workspaceFolders")) params.folder_uris.push_back(text_at(folder, "uri"));
  if (params.folder_uris.empty() && !text_at(json, "rootUri").empty())
    params.folder_uris.push_back(text_at(json, "rootUri"));
  if (params.folder_uris.empty()) params.root_path = text_at(json, "rootPath");
}

}  // namespace lsp
