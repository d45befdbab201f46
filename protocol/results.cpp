#include "protocol/results.hpp"

#include <nlohmann/json.hpp>

namespace lsp {

void to_json(Json& json, const Hover& hover) { json = {{"contents", hover.contents}, {"range", hover.range}}; }

void to_json(Json& json, const CompletionItem& item) {
  json = {{"label", item.label},
          {"kind", static_cast<int>(item.kind)},
          {"sortText", item.sort_text},
          {"textEdit", item.edit}};
  if (!item.detail.empty()) json["detail"] = item.detail;
  if (!item.detail.empty() && item.has_label_details) json["labelDetails"]["description"] = item.detail;
  if (!item.documentation.empty()) json["documentation"] = item.documentation;
  if (!item.filter_text.empty()) json["filterText"] = item.filter_text;
  if (item.is_snippet) json["insertTextFormat"] = 2;
  if (item.is_preselected) json["preselect"] = true;
}

void to_json(Json& json, const InlayHint& hint) {
  json = {{"position", hint.position}, {"label", hint.label}, {"paddingLeft", true}};
}

void to_json(Json& json, const DocumentSymbol& symbol) {
  json = {{"name", symbol.name},
          {"kind", static_cast<int>(symbol.kind)},
          {"range", symbol.range},
          {"selectionRange", symbol.selection_range}};
  if (!symbol.detail.empty()) json["detail"] = symbol.detail;
  if (!symbol.children.empty()) json["children"] = symbol.children;
}

void to_json(Json& json, const SymbolInformation& symbol) {
  json = {{"name", symbol.name}, {"kind", static_cast<int>(symbol.kind)}, {"location", symbol.location}};
  if (!symbol.container_name.empty()) json["containerName"] = symbol.container_name;
}

void to_json(Json& json, const DocumentHighlight& highlight) {
  json = {{"range", highlight.range}, {"kind", highlight.is_write ? 3 : 2}};
}

void to_json(Json& json, const ColorInformation& information) {
  const auto& [red, green, blue] = information.color;
  json = {{"range", information.range}, {"color", {{"red", red}, {"green", green}, {"blue", blue}, {"alpha", 1}}}};
}

}  // namespace lsp
