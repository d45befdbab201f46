#include "core/ide/navigation.hpp"

#include "core/format/kinds.hpp"
#include "core/format/paths.hpp"
#include "core/index/view.hpp"

namespace opengdd {
namespace {

/// An owner when the cursor is on its part of an address, and otherwise what the whole address stands for.
std::optional<Occurrence> subject_at(const File& file, std::size_t offset) {
  const auto whole = address_at(file, offset);
  const auto part = part_at(file, offset);
  if (!whole || !part) return whole;
  const bool is_on_owner = part->span.touches(offset) && part->span != whole->span;
  return is_on_owner || (!whole->resolves() && part->span == whole->span) ? part : whole;
}

std::optional<FileSpan> start_of_file(const Package& package, std::string_view path) {
  const File* file = package.file(path);
  return file != nullptr && file->entry.is_file() ? std::optional(FileSpan{file, {}}) : std::nullopt;
}

/// Each use of a runtime value or a ruleset declares it. One of them stands for all: the clock's, or the first.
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

std::optional<FileSpan> home_of(const Package& package, const Symbol& symbol) {
  if (symbol.kind == &kWantedFile) return start_of_file(package, symbol.name);
  if (symbol.kind == &kCollection) {
    if (const auto schema = start_of_file(package, schema_path(symbol.name))) return schema;
    const auto records = View(package).listing(collection_path(symbol.name));
    return records.empty() ? std::nullopt : start_of_file(package, records.front());
  }
  const Declaration* chief = chief_declaration(symbol);
  return chief == nullptr ? std::nullopt : std::optional(FileSpan{&chief->place().file(), chief->place().in_file()});
}

std::optional<FileSpan> definition_at(const Package& package, const File& file, std::size_t offset) {
  auto subject = subject_at(file, offset);
  if (subject && subject->is_of(kFieldValue) && !subject->use) {
    if (const auto field = part_at(file, offset); field && field->resolves()) subject = field;
  }
  return subject ? home_of(package, *subject->symbol) : std::nullopt;
}

std::vector<Mention> mentions_at(const File& file, std::size_t offset) {
  const auto subject = subject_at(file, offset);
  if (!subject) return {};
  const Symbol& symbol = *subject->symbol;
  const Declaration* chief =
      symbol.kind == &kRuntimeValue || symbol.kind == &kRuleset ? chief_declaration(symbol) : nullptr;
  std::vector<Mention> mentions;
  for (const Occurrence& occurrence : occurrences_of(symbol)) {
    const bool is_chief =
        chief == nullptr || (chief->task->piece == occurrence.piece && chief->place().in_file() == occurrence.span);
    if (occurrence.file().entry.is_file())
      mentions.push_back({{&occurrence.file(), occurrence.span}, !occurrence.use && is_chief});
  }
  return mentions;
}

}  // namespace opengdd
