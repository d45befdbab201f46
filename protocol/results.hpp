#pragma once

// What the server answers.

#include <algorithm>

#include "protocol/structures.hpp"

namespace lsp {

struct Hover {
  /// "markdown" or "plaintext"
  std::string_view markup;
  std::string text;
  Range range;
  static constexpr auto kWire = object("Hover", field("contents/kind", &Hover::markup),
                                       field("contents/value", &Hover::text), field("range", &Hover::range));
};

struct CompletionItem {
  enum class Kind { Text = 1, Function = 3, Variable = 6, Property = 10, Snippet = 15, Color = 16, EnumMember = 20 };
  enum class Format { Snippet = 2 };

  std::string label;
  Kind kind = Kind::Variable;
  std::string detail;
  std::string beside_label;
  std::string documentation;
  std::string sort_text;
  std::string filter_text;
  TextEdit edit;
  std::optional<Format> format;
  static constexpr auto kWire =
      object("CompletionItem", field("label", &CompletionItem::label), field("kind", &CompletionItem::kind),
             optional_field("detail", &CompletionItem::detail),
             optional_field("labelDetails/description", &CompletionItem::beside_label),
             optional_field("documentation", &CompletionItem::documentation),
             field("sortText", &CompletionItem::sort_text), optional_field("filterText", &CompletionItem::filter_text),
             field("textEdit", &CompletionItem::edit), optional_field("insertTextFormat", &CompletionItem::format));
};

struct InlayHint {
  Position position;
  std::string label;
  bool is_padded = true;
  static constexpr auto kWire = object("InlayHint", field("position", &InlayHint::position),
                                       field("label", &InlayHint::label), field("paddingLeft", &InlayHint::is_padded));
};

enum class SymbolKind {
  Module = 2,
  Namespace = 3,
  Field = 8,
  Function = 12,
  Variable = 13,
  Number = 16,
  Object = 19,
  Key = 20,
  EnumMember = 22,
  Event = 24
};

struct DocumentSymbol {
  std::string name;
  std::string detail;
  SymbolKind kind = SymbolKind::Variable;
  Range range;
  Range selection_range;
  std::vector<DocumentSymbol> children;
  static constexpr auto kWire = object(
      "DocumentSymbol", field("name", &DocumentSymbol::name), optional_field("detail", &DocumentSymbol::detail),
      field("kind", &DocumentSymbol::kind), field("range", &DocumentSymbol::range),
      field("selectionRange", &DocumentSymbol::selection_range), optional_field("children", &DocumentSymbol::children));
};

struct SymbolInformation {
  std::string name;
  SymbolKind kind = SymbolKind::Variable;
  Location location;
  std::string container_name;
  static constexpr auto kWire =
      object("SymbolInformation", field("name", &SymbolInformation::name), field("kind", &SymbolInformation::kind),
             field("location", &SymbolInformation::location),
             optional_field("containerName", &SymbolInformation::container_name));
};

struct DocumentHighlight {
  enum class Kind { Read = 2, Write };

  Range range;
  Kind kind = Kind::Read;
  static constexpr auto kWire =
      object("DocumentHighlight", field("range", &DocumentHighlight::range), field("kind", &DocumentHighlight::kind));
};

struct ColorInformation {
  Range range;
  Color color;
  static constexpr auto kWire =
      object("ColorInformation", field("range", &ColorInformation::range), field("color", &ColorInformation::color));
};

/// `kind` if the client knows it, or else `plain`. `known` is as in ClientCapabilities.
template <typename Kind>
Kind known_kind(Kind kind, const std::vector<int>& known, Kind plain) {
  constexpr int kLastOfFirstVersion = 18;
  const int number = static_cast<int>(kind);
  return (known.empty() ? number <= kLastOfFirstVersion : std::ranges::count(known, number) > 0) ? kind : plain;
}

}  // namespace lsp
