#include "core/ide/rename/rename.hpp"

#include "core/format/collections/records.hpp"
#include "core/format/paths.hpp"
#include "core/ide/name_search.hpp"
#include "core/ide/occurrences.hpp"
#include "core/ide/rename/new_names.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> why, Args&&... args) {
  throw RenameRefused(fmt::format(why, std::forward<Args>(args)...));
}

/// The path of a name that is a file or a folder, or nothing.
std::string path_of_name(const AnyKind* kind, std::string_view name) {
  if (kind == &kCollection) return collection_path(name);
  if (kind == &kRecord) return record_path(name);
  return kind == &kAdoption ? adoption_path(name) : "";
}

/// The part of the name that a rename replaces.
std::string own_part(const View& view, const Symbol& symbol) {
  if (symbol.kind == &kSection) return *view.find(kSection, symbol.name);
  if (symbol.kind == &kOption) {
    const Place place = symbol.declarations.in_order().front()->place();
    return std::string(place.in_file().in(place.file().text()));
  }
  return std::string(symbol.kind->has_owner ? after_last(symbol.name, '.') : symbol.name);
}

/// A file that is not read in full may hold a use that the index does not know of.
void require_every_file_read(const View& view) {
  for (const std::string_view path : view.names(kBrokenFile)) {
    if (path != kManifestFile)
      refuse("{} cannot be read in full, so a rename could miss a name in it. Mend its error first.", path);
  }
}

void require_renameable(const Symbol& symbol, FileMoves moves) {
  const std::string address = shortened(address_of(*symbol.kind, symbol.name));
  if (symbol.kind == &kTest) refuse("A test keeps its number for good, because build records name it.");
  if (symbol.kind == &kWantedFile) refuse("Rename the file itself, and then correct the link.");
  if (!can_be_renamed(*symbol.kind))
    refuse("`{}` is named by its contract's definition, which a rename must not change.", address);
  if (!exists(symbol)) refuse("`{}` does not exist, so there is nothing to rename.", address);
  const std::string path = path_of_name(symbol.kind, symbol.name);
  if (!path.empty() && moves == FileMoves::Impossible)
    refuse("Renaming `{}` moves {}, and this editor does not let the server move files.", address, path);
}

/// A mode tag keeps its style: `[RAID]`, `[Raid]` or `[raid]`.
std::string in_case_of(std::string_view written, std::string_view mode) {
  if (std::ranges::none_of(written, is_lower)) return ascii_upper(mode);
  return is_upper(written.front()) ? ascii_upper(mode.substr(0, 1)).append(mode.substr(1)) : std::string(mode);
}

void rewrite_occurrences(const Symbol& symbol, std::string_view part, Change& change) {
  std::set<std::pair<const File*, Span>> done;
  for (const Occurrence& occurrence : occurrences_of(symbol)) {
    const File& file = occurrence.file();
    if (occurrence.span.empty() || !done.emplace(&file, occurrence.span).second) continue;
    const std::string_view written = occurrence.span.in(file.text());
    if (occurrence.use && !symbol.kind->prefix.empty() && contains(written, "\\")) {
      refuse("{} writes this name with a backslash escape. Write it plainly there first.", file.path);
    }
    std::string text(part);
    if (symbol.kind == &kMode && occurrence.use == Use::Prose) text = in_case_of(written, part);
    if (symbol.kind == &kSection && occurrence.use) text = anchor_of(part);
    if (text != written) change.add(file.path, {occurrence.span, std::move(text)});
  }
}

std::string renamed(const View& view, const Symbol& symbol, std::string_view part) {
  if (symbol.kind == &kSection) return fmt::format("{}#{}", before_last(symbol.name, '#'), anchor_of(part));
  return symbol.name.substr(0, symbol.name.size() - std::min(symbol.name.size(), own_part(view, symbol).size()))
      .append(part);
}

/// Leaves out the move of a file.
Change rename_symbol(const View& view, const Symbol& symbol, std::string_view part) {
  const std::string name = renamed(view, symbol, part);
  if (const std::string fault = name_fault(*symbol.kind, part); !fault.empty())
    refuse("`{}` cannot be the new name. {}", shortened(part), fault);
  const std::string path = path_of_name(symbol.kind, name);
  if (name != symbol.name && (is_taken(view, symbol, name) || (!path.empty() && view.entry(path) != nullptr))) {
    refuse("`{}` is taken. Choose another name.", shortened(address_of(*symbol.kind, name)));
  }
  Change change;
  rewrite_occurrences(symbol, part, change);
  return change;
}

/// `family` replaces as many of the key's first parts as it has itself, but never the last.
Change rename_family(const View& view, const Symbol& key, std::string_view family) {
  std::string_view old_family = before_last(key.name, '.');
  while (std::ranges::count(old_family, '.') > std::ranges::count(family, '.'))
    old_family = before_last(old_family, '.');
  Change change;
  if (old_family == family) return change;
  for (const std::string_view part : parts_of(view, kKey, old_family)) {
    const Symbol& member = *view.package().graph().find(kKey, owned_name(old_family, part));
    for (const auto& [path, edits] : rename_symbol(view, member, owned_name(family, part)).edits) {
      for (const TextEdit& edit : edits) change.add(path, edit);
    }
  }
  return change;
}

/// People also type the whole address where only its last part is asked for.
std::string wanted_part(const View& view, const Symbol& symbol, std::string_view typed) {
  typed = trim(typed);
  if (symbol.kind == &kSection) return std::string(typed);
  const std::string lead = address_of(*symbol.kind, renamed(view, symbol, ""));
  if (typed.starts_with(lead)) typed.remove_prefix(lead.size());
  return symbol.kind == &kMode ? ascii_lower(typed) : std::string(typed);
}

}  // namespace

std::optional<RenameOffer> prepare_rename(const Package& package, const File& file, std::size_t offset,
                                          FileMoves moves) {
  const auto name = part_at(file, offset);
  if (!name) return std::nullopt;
  require_renameable(*name->symbol, moves);
  require_every_file_read(View(package));
  return RenameOffer{name->span, own_part(View(package), *name->symbol)};
}

Change rename_at(const Package& package, const File& file, std::size_t offset, std::string_view new_name,
                 FileMoves moves) {
  const auto name = prepare_rename(package, file, offset, moves) ? part_at(file, offset) : std::nullopt;
  if (!name) refuse("There is no name here to rename.");
  const View view(package);
  const Symbol& symbol = *name->symbol;
  const std::string part = wanted_part(view, symbol, new_name);
  if (symbol.kind == &kKey && part.ends_with(".*")) return rename_family(view, symbol, before_last(part, '.'));

  Change change = rename_symbol(view, symbol, part);
  const std::string from = path_of_name(symbol.kind, symbol.name);
  const std::string to = path_of_name(symbol.kind, renamed(view, symbol, part));
  if (from != to) change.moves[from] = to;
  return change;
}

Change follow_move(const Package& package, std::string_view from, std::string_view to) {
  const View view(package);
  const std::array<std::tuple<const AnyKind*, std::string, std::string_view>, 3> readings{{
      {&kCollection, std::string(collection_of(from)), collection_of(to)},
      {&kRecord, record_name_of(from), stem_of(to)},
      {&kAdoption, std::string(stem_of(from)), stem_of(to)},
  }};
  for (const auto& [kind, name, part] : readings) {
    const Symbol* symbol = package.graph().find(*kind, name);
    if (symbol == nullptr || !exists(*symbol) || symbol->references.empty() || path_of_name(kind, name) != from)
      continue;
    if (path_of_name(kind, renamed(view, *symbol, part)) != to) continue;
    require_every_file_read(view);
    return rename_symbol(view, *symbol, part);
  }
  return {};
}

}  // namespace opengdd
