#include "core/ide/occurrences.hpp"

#include <algorithm>

#include "core/format/kinds.hpp"

namespace opengdd {
namespace {

Occurrence occurrence_of(const Declaration& declaration) {
  const Span span = declaration.place().in_file();
  return {declaration.symbol, declaration.task->piece, span, span, std::nullopt};
}

Occurrence occurrence_of(const Reference& reference) {
  const Piece* piece = reference.task->piece;
  const Span address = reference.address.empty() ? Span() : reference.address.shifted(piece->offset());
  return {reference.symbol, piece, reference.place().in_file(), address, reference.use};
}

/// Prose declares a runtime value by citing it, so there the address starts before the declared name.
Occurrence with_runtime_prefix(Occurrence occurrence) {
  if (occurrence.is_of(kRuntimeValue) && !occurrence.use)
    occurrence.address.begin -= static_cast<std::uint32_t>(kRuntimeValue.prefix.size());
  return occurrence;
}

void add_occurrences(const Results& results, std::vector<Occurrence>& found) {
  for (const Declaration& declaration : results.declarations) {
    if (declaration.symbol->kind->is_name() && !declaration.span.empty())
      found.push_back(with_runtime_prefix(occurrence_of(declaration)));
  }
  for (const Reference& reference : results.references) {
    if (reference.symbol->kind->is_name()) found.push_back(occurrence_of(reference));
  }
}

}  // namespace

std::vector<Occurrence> occurrences_in(const File& file, Span range) {
  std::vector<Occurrence> found;
  for (std::size_t index = file.piece_index_at(range.begin);
       index < file.pieces.size() && file.pieces[index]->offset() <= range.end; ++index) {
    for (const Task& task : file.pieces[index]->tasks) {
      if (task.results) add_occurrences(*task.results, found);
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Occurrence& a, const Occurrence& b) { return a.span < b.span; });
  return found;
}

std::vector<Occurrence> occurrences_of(const Symbol& symbol) {
  std::vector<Occurrence> found;
  for (const Declaration* declaration : symbol.declarations.in_order())
    found.push_back(with_runtime_prefix(occurrence_of(*declaration)));
  const auto declarations = static_cast<std::ptrdiff_t>(found.size());
  for (const Reference& reference : symbol.references) found.push_back(occurrence_of(reference));
  std::sort(found.begin() + declarations, found.end(), [](const Occurrence& a, const Occurrence& b) {
    return std::tie(a.file().path, a.span) < std::tie(b.file().path, b.span);
  });
  return found;
}

std::optional<Occurrence> address_at(const File& file, std::size_t offset) {
  std::optional<Occurrence> best;
  for (const Occurrence& occurrence : occurrences_in(file, Span::at(offset))) {
    const bool is_under_cursor = !occurrence.address.empty() && occurrence.address.touches(offset);
    // A heading is a name only once something cites it.
    if (occurrence.is_of(kSection) && occurrence.symbol->references.empty()) continue;
    // The narrowest wins, as a citation does over the heading that holds it.
    if (is_under_cursor && (!best || occurrence.address.size() < best->address.size())) best = occurrence;
  }
  return best;
}

std::optional<Occurrence> part_at(const File& file, std::size_t offset) {
  const auto whole = address_at(file, offset);
  if (!whole || (whole->address == whole->span && !whole->is_of(kFieldValue))) return whole;
  // On a prefix such as `collections.`, this finds the part that follows it.
  for (const Occurrence& part : occurrences_in(file, Span::at(offset))) {
    if (whole->address.covers(part.span) && offset <= part.span.end && !part.is_of(kFieldValue)) return part;
  }
  return whole;
}

}  // namespace opengdd
