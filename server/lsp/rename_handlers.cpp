#include "core/ide/renaming.hpp"
#include "core/model/rename/rename.hpp"
#include "core/text/strings.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// The editor moves the files whatever the answer, so a refusal can only be told to the user.
lsp::Json follow_moves(const Services& services, const lsp::RenameFilesParams& params) {
  std::map<const PackageFolder*, Change> changes;
  for (const auto& file : params.files) {
    const auto source = services.documents.find(file.old_uri);
    const auto destination = services.documents.path_of(file.new_uri);
    const auto to = source && destination ? path_below(source->folder.root(), *destination) : std::nullopt;
    if (!source || !to) continue;
    if (auto change = follow_move(source->package(), source->file.path, std::string(*to))) {
      changes[&source->folder].add(*std::move(change));
    } else {
      constexpr int kWarning = 2;
      const std::string message =
          fmt::format("The references to {} were not updated. {}", source->file.path, change.error().reason);
      services.client.notify("window/showMessage", {{"type", kWarning}, {"message", message}});
    }
  }
  lsp::WorkspaceEdit all{.uses_document_changes = services.client.supports.document_changes};
  for (const auto& [folder, change] : changes) {
    lsp::WorkspaceEdit edit = services.documents.workspace_edit(*folder, change);
    for (auto& document : edit.documents) all.documents.push_back(std::move(document));
    if (!edit.confirmations.empty()) all.confirmations = std::move(edit.confirmations);
  }
  return all.documents.empty() ? lsp::Json() : lsp::Json(all);
}

}  // namespace

void add_rename(const Services& services, lsp::Json& capabilities) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  capabilities["renameProvider"] = supports.prepare_rename ? lsp::Json{{"prepareProvider", true}} : lsp::Json(true);
  // With no scheme, so that a virtual workspace's files count too.
  for (const char* operation : {"willRename", "didRename"})
    capabilities["workspace"]["fileOperations"][operation]["filters"].push_back({{"pattern", {{"glob", "**/*"}}}});
  const FileMoves moves = supports.rename_files ? FileMoves::Possible : FileMoves::Impossible;
  const Documents& documents = services.documents;

  services.on_position_request("textDocument/prepareRename", [&, moves](const Target& target, std::size_t offset) {
    const auto offer = or_error(prepare_rename(target.package(), target.file, offset, moves));
    return offer ? lsp::Json{{"range", documents.range_of(target.file.buffer, offer->span)},
                             {"placeholder", offer->current_name}}
                 : lsp::Json();
  });
  services.on_file_request<lsp::RenameParams>(
      "textDocument/rename", [&, moves](const Target& target, const lsp::RenameParams& params) {
        const std::size_t offset = documents.offset_of(target.file.buffer, params.position);
        lsp::WorkspaceEdit edit = documents.workspace_edit(
            target.folder, or_error(rename_at(target.folder.package(), target.file, offset, params.new_name, moves)));
        if (is_among("opengddPushedEdits", supports.experimental))
          services.client.request("workspace/applyEdit", {{"edit", std::exchange(edit, {})}});
        return edit;
      });
  services.dispatcher.on_request<lsp::RenameFilesParams>(
      "workspace/willRenameFiles",
      [&](const lsp::RenameFilesParams& params) { return follow_moves(services, params); });
}

}  // namespace opengdd
