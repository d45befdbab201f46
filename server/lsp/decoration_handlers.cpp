// What an editor draws over the text: inline values, semantic colors and swatches.

#include "core/ide/highlighting.hpp"
#include "core/ide/inline_values.hpp"
#include "core/ide/swatches.hpp"
#include "protocol/results.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/requests.hpp"

namespace opengdd {
namespace {

/// In the order of ColoredToken::Type.
constexpr std::array kTokenTypeNames{"variable", "function", "class",  "property", "enumMember", "number",
                                     "operator", "keyword",  "string", "comment",  "parameter"};

/// Five numbers a token, each position relative to the token before.
lsp::Json semantic_tokens(const Documents& documents, const Target& target, Span range) {
  std::vector<std::size_t> data;
  lsp::Position previous;
  for (const ColoredToken& token : colored_tokens(target.package(), target.file, range)) {
    const auto [start, end] = documents.range_of(target.file.buffer, token.span);
    data.insert(data.end(),
                {start.line - previous.line, start.character - (start.line == previous.line ? previous.character : 0),
                 end.character - start.character, static_cast<std::size_t>(token.type), token.is_decided ? 1U : 0U});
    previous = start;
  }
  return {{"data", data}};
}

void add_inline_values(const Services& services, lsp::Json& capabilities) {
  capabilities["inlayHintProvider"] = true;
  services.on_file_request<lsp::RangeParams>(
      "textDocument/inlayHint", [&](const Target& target, const lsp::RangeParams& params) {
        std::vector<lsp::InlayHint> hints;
        if (!services.settings.inlay_hints) return hints;
        const TextBuffer& buffer = target.file.buffer;
        for (InlineValue& value :
             inline_values(target.folder.shown(), target.file, services.documents.span_of(buffer, params.range))) {
          hints.push_back({services.documents.position_of(buffer, value.offset), std::move(value.label)});
        }
        return hints;
      });
  services.on(api::kCitations, [](const Target& target, const lsp::DocumentParams& /*params*/) {
    return cited_values(target.folder.shown(), target.file);
  });
  services.on(api::kFormulas, [](const Target& target, const lsp::DocumentParams& /*params*/) {
    return shown_formulas(target.folder.shown(), target.file);
  });
}

void add_semantic_tokens(const Services& services, lsp::Json& capabilities) {
  const lsp::Json legend{{"tokenTypes", kTokenTypeNames}, {"tokenModifiers", lsp::Json::array({"readonly"})}};
  capabilities["semanticTokensProvider"] = {{"legend", legend}, {"full", true}, {"range", true}};
  services.on_file_request<lsp::DocumentParams>(
      "textDocument/semanticTokens/full", [&](const Target& target, const lsp::DocumentParams& /*params*/) {
        return semantic_tokens(services.documents, target, {0, target.file.text().size()});
      });
  services.on_file_request<lsp::RangeParams>("textDocument/semanticTokens/range", [&](const Target& target,
                                                                                      const lsp::RangeParams& params) {
    return semantic_tokens(services.documents, target, services.documents.span_of(target.file.buffer, params.range));
  });
}

/// These two requests have no null answer.
void add_swatches(const Services& services, lsp::Json& capabilities) {
  capabilities["colorProvider"] = true;
  const Documents& documents = services.documents;
  services.dispatcher.on_request<lsp::DocumentParams>(
      "textDocument/documentColor", [&](const lsp::DocumentParams& params) {
        std::vector<lsp::ColorInformation> colors;
        const auto target = documents.find(params.uri);
        if (!target) return colors;
        for (const Swatch& swatch : swatches_in(target->package(), target->file))
          colors.push_back({documents.range_of(target->file.buffer, swatch.span),
                            {swatch.color[0], swatch.color[1], swatch.color[2]}});
        return colors;
      });
  services.dispatcher.on_request<lsp::ColorPresentationParams>(
      "textDocument/colorPresentation", [&](const lsp::ColorPresentationParams& params) {
        const auto target = documents.find(params.uri);
        if (!target) return lsp::Json::array();
        const std::string text =
            color_text(target->package(), target->file, documents.span_of(target->file.buffer, params.range),
                       {params.color.red, params.color.green, params.color.blue});
        return lsp::Json::array({{{"label", text}, {"textEdit", lsp::TextEdit{params.range, text}}}});
      });
}

}  // namespace

void add_decorations(const Services& services, lsp::Json& capabilities) {
  add_inline_values(services, capabilities);
  add_semantic_tokens(services, capabilities);
  add_swatches(services, capabilities);
}

}  // namespace opengdd
