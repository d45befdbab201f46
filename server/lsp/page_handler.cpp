#include "server/lsp/handlers.hpp"
#include "server/lsp/requests.hpp"
#include "server/operations/publishing.hpp"

namespace opengdd {

void add_page(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddPage"] = true;
  services.on(api::kPage, [](const Target& target, const lsp::DocumentParams& /*params*/) {
    return or_error(page_of(target.folder));
  });
}

}  // namespace opengdd
