#pragma once

// What the server answers.

#include <algorithm>
#include <array>

#include "protocol/structures.hpp"

namespace lsp {

struct Hover {
  MarkupContent contents;
  Range range;
};

struct CompletionItem {
  enum class Kind { Text = 1, Function = 3, Variable = 6, Property = 10, Snippet = 15, Color = 16, EnumMember = 20 };

  std::string label;
  Kind kind = Kind::Variable;
  std::string detail;
  /// Also show the detail beside the label.
  bool has_label_details = false;
  std::string documentation;
  std::string sort_text;
  std::string filter_text;
  TextEdit edit;
  bool is_snippet = false;
  bool is_preselected = false;
};

struct InlayHint {
  Position position;
  std::string label;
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
};

struct SymbolInformation {
  std::string name;
  SymbolKind kind = SymbolKind::Variable;
  Location location;
  std::string container_name;
};

struct DocumentHighlight {
  Range range;
  bool is_write = false;
};

struct ColorInformation {
  Range range;
  std::array<double, 3> color{};
};

/// `kind` if the client knows it, or else `plain`. `known` is as in ClientCapabilities.
template <typename Kind>
Kind known_kind(Kind kind, const std::vector<int>& known, Kind plain) {
  constexpr int kLastOfFirstVersion = 18;
  const int number = static_cast<int>(kind);
  return (known.empty() ? number <= kLastOfFirstVersion : std::ranges::count(known, number) > 0) ? kind : plain;
}

void to_json(Json& json, const Hover& hover);
void to_json(Json& json, const CompletionItem& item);
void to_json(Json& json, const InlayHint& hint);
void to_json(Json& json, const DocumentSymbol& symbol);
void to_json(Json& json, const SymbolInformation& symbol);
void to_json(Json& json, const DocumentHighlight& highlight);
void to_json(Json& json, const ColorInformation& information);

}  // namespace lsp
