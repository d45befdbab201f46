#include "core/document/page.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/picture_reader.hpp"

namespace opengdd {

void add_page(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddPage"] = true;
  services.on_file_request<lsp::DocumentParams>(
      "opengdd/page", [&](const Target& target, const lsp::DocumentParams& /*params*/) {
        if (const auto known = check_encodings(target.package()); !known)
          throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, known.error().reason);
        Page page = render_page(target.package(),
                                {.read_picture = picture_reader(services.workspace.files(), target.folder.root())});
        return lsp::Json{{"html", std::move(page.html)}, {"notes", page.notes}};
      });
}

}  // namespace opengdd
