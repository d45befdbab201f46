#include "server/lsp/handlers.hpp"

#include "core/table/gesture.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

lsp::Json unless_refused(const std::function<lsp::Json()>& work) {
  try {
    return work();
  } catch (const GestureRefused& refusal) {
    throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, refusal.what());
  }
}

}  // namespace

lsp::Json Services::on_current_files(const std::function<lsp::Json()>& work) const {
  try {
    return unless_refused(work);
  } catch (const OutOfDate& stale) {
    workspace.disk_changed(stale.root);
    workspace.disk_changed(join_path(stale.root, stale.path));
    workspace.package_of(stale.root)->update(Effort::OneEdit);
    return unless_refused(work);
  }
}

}  // namespace opengdd
