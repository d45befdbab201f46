#include "server/lsp/handlers.hpp"

#include "server/workspace/paths.hpp"

namespace opengdd {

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
