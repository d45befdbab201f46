#pragma once

#include "protocol/structures.hpp"

namespace lsp {

/// What a client says that it supports. Anything absent or malformed reads as unsupported.
struct ClientCapabilities {
  bool utf8_positions = false;
  bool related_information = false;
  bool diagnostic_versions = false;
  bool diagnostic_data = false;
  bool unnecessary_tag = false;
  bool markdown_hover = false;
  bool snippets = false;
  bool parameter_offsets = false;
  bool completion_label_details = false;
  /// Empty when the client names none, and so knows those of LSP's first version.
  std::vector<int> completion_kinds;
  std::vector<int> document_symbol_kinds;
  std::vector<int> workspace_symbol_kinds;
  /// A completion may replace text after the cursor. LSP assumes so, but Neovim leaves that text where it is.
  bool completes_past_cursor = true;
  bool code_action_literals = false;
  /// An action's edit can be left for `codeAction/resolve`.
  bool resolves_edits = false;
  bool preferred_actions = false;
  bool prepare_rename = false;
  bool symbol_hierarchy = false;
  bool document_changes = false;
  bool change_annotations = false;
  bool create_files = false;
  bool rename_files = false;
  bool delete_files = false;
  bool apply_edit = false;
  bool show_document = false;
  bool configuration = false;
  bool configuration_registration = false;
  bool progress = false;
  bool inlay_hint_refresh = false;
  bool semantic_tokens_refresh = false;
  /// The names under `experimental` that are true.
  std::vector<std::string> experimental;
};

struct InitializeParams {
  std::optional<std::int64_t> process_id;
  std::string client_name;
  /// The workspace folders, or else the root.
  std::vector<std::string> folder_uris;
  /// The deprecated `rootPath`, when there is nothing else.
  std::string root_path;
  ClientCapabilities capabilities;
};

void from_json(const Json& json, InitializeParams& params);

}  // namespace lsp
