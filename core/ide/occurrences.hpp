#pragma once

#include "core/index/file.hpp"

namespace opengdd {

/// A declaration or a use of a name. Spans count from the start of the file.
struct Occurrence {
  const Symbol* symbol = nullptr;
  const Piece* piece = nullptr;
  /// See Reference for the two spans. For a declaration they are the same.
  Span span;
  Span address;
  /// Nothing for a declaration.
  std::optional<Use> use;

  const File& file() const { return *piece->file; }
  bool is_of(const AnyKind& kind) const { return symbol->kind == &kind; }
  bool resolves() const { return !symbol->declarations.empty(); }
};

/// Those written in the pieces that touch `range`, in the order of the text.
std::vector<Occurrence> occurrences_in(const File& file, Span range);
/// Its declarations, then its uses by file and place.
std::vector<Occurrence> occurrences_of(const Symbol& symbol);

/// What the whole address under the cursor stands for.
std::optional<Occurrence> address_at(const File& file, std::size_t offset);
/// What the one part under the cursor stands for: the collection, say, at the `foes` of `collections.foes.slime`.
std::optional<Occurrence> part_at(const File& file, std::size_t offset);

}  // namespace opengdd
