#include "core/model/occurrences.hpp"

#include "core/index/paths.hpp"

namespace opengdd {
namespace {

const Symbol* symbol_of(const Design& design, const Name& name) {
  return design.package().graph().find(kind_of(name).in_index(), full_id_of(name));
}

Occurrence occurrence_at(const Symbol& symbol, const Place& place, Span address, std::optional<Use> use) {
  return {NameKind(*symbol.kind).name(symbol.name),
          &place.file(),
          place.in_file(),
          address,
          use,
          !symbol.declarations.empty(),
          !symbol.references.empty()};
}

Occurrence occurrence_of(const Declaration& declaration) {
  Span address = declaration.place().in_file();
  // Prose declares a runtime value by citing it, so there the address starts before the declared name.
  if (declaration.symbol->kind == &kRuntimeValue)
    address.begin -= static_cast<std::uint32_t>(kRuntimeValue.prefix.size());
  return occurrence_at(*declaration.symbol, declaration.place(), address, std::nullopt);
}

Occurrence occurrence_of(const Reference& reference) {
  const Place place = reference.place();
  return occurrence_at(*reference.symbol, place,
                       reference.address.empty() ? Span() : place.with(reference.address).in_file(), reference.use);
}

void add_occurrences(KeptResults& results, std::vector<Occurrence>& found) {
  for (const Declaration& declaration : results.declarations()) {
    if (declaration.symbol->kind->naming != nullptr && !declaration.span.empty())
      found.push_back(occurrence_of(declaration));
  }
  for (const Reference& reference : results.references()) {
    if (reference.symbol->kind->naming != nullptr) found.push_back(occurrence_of(reference));
  }
}

std::optional<FileSpan> start_of_file(const View& view, std::string_view path) {
  const File* file = view.contents(path);
  return file != nullptr && file->entry.is_file() ? std::optional(FileSpan{file, {}}) : std::nullopt;
}

/// Of several declarations, the one that stands for all.
const Declaration* chief_declaration(const Symbol& symbol) {
  const Declaration* chief = nullptr;
  for (const Declaration* declaration : symbol.declarations.in_order()) {
    const bool is_clock = symbol.kind == &kRuntimeValue && !Declared<std::string>(*declaration)->empty();
    const bool is_initial = symbol.kind == &kRuleset && *Declared<bool>(*declaration);
    const bool is_overriding = symbol.kind == &kKey || symbol.kind == &kRule;
    if (chief == nullptr || is_clock || is_initial || is_overriding) chief = declaration;
  }
  return chief;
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

std::vector<Occurrence> occurrences_of(const Design& design, const Name& name) {
  std::vector<Occurrence> found;
  const Symbol* symbol = symbol_of(design, name);
  if (symbol == nullptr) return found;
  for (const Declaration* declaration : symbol->declarations.in_order()) found.push_back(occurrence_of(*declaration));
  std::vector<const Reference*> uses;
  for (const Reference& reference : symbol->references) uses.push_back(&reference);
  std::ranges::sort(uses, [](const Reference* a, const Reference* b) { return a->place().is_before(b->place()); });
  for (const Reference* use : uses) found.push_back(occurrence_of(*use));
  return found;
}

std::size_t count_uses(const Design& design, const Name& name, Use use) {
  const Symbol* symbol = symbol_of(design, name);
  return symbol == nullptr ? 0 : symbol->use_count(use);
}

std::optional<Occurrence> address_at(const File& file, std::size_t offset) {
  std::optional<Occurrence> best;
  for (const Occurrence& occurrence : occurrences_in(file, Span::at(offset))) {
    const bool is_under_cursor = !occurrence.address.empty() && occurrence.address.touches(offset);
    // A heading is a name only once something cites it.
    if (occurrence.is<names::Section>() && !occurrence.is_used) continue;
    // The narrowest wins, as a citation does over the heading that holds it.
    if (is_under_cursor && (!best || occurrence.address.size() < best->address.size())) best = occurrence;
  }
  return best;
}

std::optional<Occurrence> part_at(const File& file, std::size_t offset) {
  auto whole = address_at(file, offset);
  if (!whole || (whole->address == whole->span && !whole->is<names::FieldValue>())) return whole;
  // On a prefix such as `collections.`, this finds the part that follows it.
  for (const Occurrence& part : occurrences_in(file, Span::at(offset))) {
    if (whole->address.covers(part.span) && offset <= part.span.end && !part.is<names::FieldValue>()) return part;
  }
  return whole;
}

bool is_declared_by_use(const Name& name) { return kind_of(name).naming().home == nullptr; }

std::optional<FileSpan> home_of(const Design& design, const Name& name) {
  if (const auto* file = std::get_if<names::File>(&name)) return start_of_file(design, file->id);
  if (const auto* collection = std::get_if<names::Collection>(&name)) {
    if (const auto schema = start_of_file(design, schema_path(collection->id))) return schema;
    const auto records = design.listing(collection_path(collection->id), 1);
    return records.empty() ? std::nullopt : start_of_file(design, records.front());
  }
  const Symbol* symbol = symbol_of(design, name);
  const Declaration* chief = symbol == nullptr ? nullptr : chief_declaration(*symbol);
  return chief == nullptr ? std::nullopt : std::optional(FileSpan::of(chief->place()));
}

}  // namespace opengdd
