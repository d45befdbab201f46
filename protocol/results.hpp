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
  WIRE(Hover, markup | named("contents/kind"), text | named("contents/value"), range);
};

struct CompletionItem {
  enum class Kind {
    Text = 1,
    Function = 3,
    Variable = 6,
    Property = 10,
    Keyword = 14,
    Snippet = 15,
    Color = 16,
    EnumMember = 20
  };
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
  WIRE(CompletionItem, label, kind, detail | kOptional, beside_label | named("labelDetails/description") | kOptional,
       documentation | kOptional, sort_text, filter_text | kOptional, edit | named("textEdit"),
       format | named("insertTextFormat") | kOptional);
};

struct InlayHint {
  Position position;
  std::string label;
  bool is_padded = true;
  WIRE(InlayHint, position, label, is_padded | named("paddingLeft"));
};

enum class SymbolKind {
  Module = 2,
  Namespace = 3,
  Field = 8,
  Function = 12,
  Variable = 13,
  Number = 16,
  Boolean = 17,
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
  WIRE(DocumentSymbol, name, detail | kOptional, kind, range, selection_range, children | kOptional);
};

struct SymbolInformation {
  std::string name;
  SymbolKind kind = SymbolKind::Variable;
  Location location;
  std::string container_name;
  WIRE(SymbolInformation, name, kind, location, container_name | kOptional);
};

struct DocumentHighlight {
  enum class Kind { Read = 2, Write };

  Range range;
  Kind kind = Kind::Read;
  WIRE(DocumentHighlight, range, kind);
};

struct ColorInformation {
  Range range;
  Color color;
  WIRE(ColorInformation, range, color);
};

/// `kind` if the client knows it, or else `plain`. `known` is as in ClientCapabilities.
template <typename Kind>
Kind known_kind(Kind kind, const std::vector<int>& known, Kind plain) {
  constexpr int kLastOfFirstVersion = 18;
  const int number = static_cast<int>(kind);
  return (known.empty() ? number <= kLastOfFirstVersion : std::ranges::count(known, number) > 0) ? kind : plain;
}

}  // namespace lsp
