#include "server/lsp/handlers.hpp"

#include "server/workspace/paths.hpp"

namespace opengdd {

void Services::choose(PackageFolder& folder, TypedPairs answers) const {
  if (answers == folder.shown().chosen_answers()) return;
  folder.choose(std::move(answers));
  publisher.answers_changed(folder);
  refresh_decorations();
}

void Services::refresh_decorations() const {
  if (client.supports.inlay_hint_refresh) client.request("workspace/inlayHint/refresh", nullptr);
  if (client.supports.semantic_tokens_refresh) client.request("workspace/semanticTokens/refresh", nullptr);
}

void Services::on_position_request(std::string_view method,
                                   std::function<lsp::Json(const Target&, std::size_t)> handler) const {
  on_file_request<lsp::PositionParams>(
      method, [this, answer = std::move(handler)](const Target& target, const auto& params) {
        return answer(target, documents.offset_of(target.file.buffer, params.position));
      });
}

lsp::Json Services::on_current_files(const std::function<lsp::Json()>& work) const {
  try {
    return work();
  } catch (const OutOfDate& stale) {
    workspace.disk_changed(stale.root);
    workspace.disk_changed(join_path(stale.root, stale.path));
    workspace.package_of(stale.root)->update(Effort::OneEdit);
    return work();
  }
}

}  // namespace opengdd
