#include "core/ide/name_search.hpp"
#include "core/ide/navigation.hpp"
#include "core/ide/symbols.hpp"
#include "core/model/name.hpp"
#include "core/text/strings.hpp"
#include "protocol/results.hpp"
#include "server/lsp/handlers.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostWorkspaceSymbols = 200;

lsp::SymbolKind symbol_kind(std::optional<NameKind> kind, const std::vector<int>& known) {
  using Shown = lsp::SymbolKind;
  static const std::vector<std::pair<std::optional<NameKind>, Shown>> kKinds{
      {std::nullopt, Shown::Namespace},
      {kKindOf<names::Key>, Shown::Number},
      {kKindOf<names::ContractValue>, Shown::Number},
      {kKindOf<names::Rule>, Shown::Function},
      {kKindOf<names::Figure>, Shown::Number},
      {kKindOf<names::Function>, Shown::Function},
      {kKindOf<names::Check>, Shown::Boolean},
      {kKindOf<names::Column>, Shown::Field},
      {kKindOf<names::Collection>, Shown::Module},
      {kKindOf<names::Record>, Shown::Object},
      {kKindOf<names::Field>, Shown::Field},
      {kKindOf<names::Clock>, Shown::Event},
      {kKindOf<names::Mode>, Shown::EnumMember},
      {kKindOf<names::RuntimeValue>, Shown::Variable},
      {kKindOf<names::Option>, Shown::EnumMember},
      {kKindOf<names::Contract>, Shown::Module},
  };
  const auto found = std::ranges::find_if(kKinds, [&](const auto& entry) { return entry.first == kind; });
  return lsp::known_kind(found == kKinds.end() ? Shown::Key : found->second, known, Shown::Variable);
}

std::vector<lsp::DocumentSymbol> symbol_tree(const Services& services, const File& file,
                                             const std::vector<OutlineItem>& items) {
  std::vector<lsp::DocumentSymbol> symbols;
  symbols.reserve(items.size());
  for (const OutlineItem& item : items) {
    symbols.push_back({item.name, item.detail, symbol_kind(item.kind, services.client.supports.document_symbol_kinds),
                       services.documents.range_of(file.buffer, item.span),
                       services.documents.range_of(file.buffer, item.name_span),
                       symbol_tree(services, file, item.children)});
  }
  return symbols;
}

lsp::Json document_symbols(const Services& services, const Target& target) {
  const std::vector<OutlineItem> outline = outline_of(target.package(), target.file);
  if (services.client.supports.symbol_hierarchy) return symbol_tree(services, target.file, outline);
  std::vector<lsp::SymbolInformation> flat;
  for (const OutlineItem& top : outline) {
    for (const OutlineItem& item : !top.kind ? std::span(top.children) : std::span(&top, 1)) {
      flat.push_back({item.name, symbol_kind(item.kind, services.client.supports.document_symbol_kinds),
                      services.documents.location_of(target.folder, {&target.file, item.span}),
                      &item == &top ? "" : top.name});
    }
  }
  return flat;
}

std::vector<lsp::SymbolInformation> workspace_symbols(const Services& services, std::string_view query) {
  struct Ranked {
    int rank;
    lsp::SymbolInformation symbol;
  };
  std::vector<Ranked> found;
  for (const auto& [root, folder] : services.workspace.packages()) {
    for (const FoundName& name : find_names(folder->package(), query, kMostWorkspaceSymbols)) {
      found.push_back({name.rank,
                       {name.address, symbol_kind(name.kind, services.client.supports.workspace_symbol_kinds),
                        services.documents.location_of(*folder, name.home), std::string(after_last(root, '/'))}});
    }
  }
  keep_best(found, kMostWorkspaceSymbols);
  std::vector<lsp::SymbolInformation> symbols;
  symbols.reserve(found.size());
  for (Ranked& ranked : found) symbols.push_back(std::move(ranked.symbol));
  return symbols;
}

}  // namespace

void add_navigation(const Services& services, lsp::Json& capabilities) {
  for (const char* provider :
       {"definitionProvider", "referencesProvider", "documentHighlightProvider", "workspaceSymbolProvider"})
    capabilities[provider] = true;
  capabilities["documentSymbolProvider"]["label"] = "OpenGDD";
  const Documents& documents = services.documents;

  services.on_position_request("textDocument/definition", [&](const Target& target, std::size_t offset) {
    const auto home = definition_at(target.package(), target.file, offset);
    return home ? lsp::Json::array({services.documents.location_of(target.folder, *home)}) : lsp::Json();
  });
  services.on_file_request<lsp::ReferenceParams>(
      "textDocument/references", [&](const Target& target, const lsp::ReferenceParams& params) {
        std::vector<lsp::Location> locations;
        for (const Mention& mention :
             mentions_at(target.package(), target.file, documents.offset_of(target.file.buffer, params.position))) {
          if (params.include_declaration || !mention.is_declaration)
            locations.push_back(services.documents.location_of(target.folder, mention.place));
        }
        return locations;
      });
  services.on_position_request("textDocument/documentHighlight", [&](const Target& target, std::size_t offset) {
    using Access = lsp::DocumentHighlight::Kind;
    std::vector<lsp::DocumentHighlight> highlights;
    for (const Mention& mention : mentions_at(target.package(), target.file, offset)) {
      if (mention.place.file != &target.file || mention.place.span.empty()) continue;
      highlights.push_back({documents.range_of(target.file.buffer, mention.place.span),
                            mention.is_declaration ? Access::Write : Access::Read});
    }
    return wire::write(highlights);
  });
  services.on_file_request<lsp::DocumentParams>(
      "textDocument/documentSymbol",
      [&](const Target& target, const lsp::DocumentParams& /*params*/) { return document_symbols(services, target); });
  services.dispatcher.on_request<lsp::WorkspaceSymbolParams>(
      "workspace/symbol",
      [&](const lsp::WorkspaceSymbolParams& params) { return workspace_symbols(services, params.query); });
}

}  // namespace opengdd
