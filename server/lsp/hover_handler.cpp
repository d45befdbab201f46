#include "core/ide/hover.hpp"
#include "protocol/results.hpp"
#include "server/lsp/handlers.hpp"

namespace opengdd {

void add_hover(const Services& services, lsp::Json& capabilities) {
  capabilities["hoverProvider"] = true;
  services.on_file_request<lsp::PositionParams>("textDocument/hover", [&](const Target& target,
                                                                          const lsp::PositionParams& params) {
    const TextBuffer& buffer = target.file.buffer;
    const bool is_markdown = services.client.supports.markdown_hover;
    const auto hover = hover_at(target.package(), target.file, services.documents.offset_of(buffer, params.position),
                                is_markdown ? Markup::Markdown : Markup::Plain);
    return hover ? lsp::Json(lsp::Hover{{is_markdown, hover->text}, services.documents.range_of(buffer, hover->span)})
                 : lsp::Json();
  });
}

}  // namespace opengdd
