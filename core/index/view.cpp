#include "core/index/view.hpp"

#include <algorithm>
#include <utility>

#include "core/index/package.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool comes_before(const Declaration& a, const Declaration& b) {
  const Piece& first = *a.task->piece;
  const Piece& second = *b.task->piece;
  if (first.file != second.file) return first.file->path < second.file->path;
  // The head shares offset 0 with the first piece, and is the smaller.
  if (&first != &second) return std::pair(first.offset(), first.size) < std::pair(second.offset(), second.size);
  return a.task != b.task ? a.task < b.task : &a < &b;
}

}  // namespace

const Chain<Declaration>& declarations_of(const Symbol& symbol) {
  if (!std::exchange(symbol.is_in_order, true)) {
    std::vector<Declaration*> last_first;
    for (Declaration& declaration : symbol.declarations) last_first.push_back(&declaration);
    std::sort(last_first.begin(), last_first.end(), [](const auto* a, const auto* b) { return comes_before(*b, *a); });
    for (Declaration* declaration : last_first) {
      declaration->unlink();
      symbol.declarations.add(*declaration);
    }
  }
  return symbol.declarations;
}

const Symbol* View::read(const AnyKind& kind, std::string_view name, Aspect aspect) const {
  if (graph_ == nullptr) return package_.graph().find(kind, name);
  // A check often asks about the same few names in turn.
  constexpr std::size_t kRecentReads = 6;
  for (const Read& recent : std::span(*reads_).last(std::min(reads_->size(), kRecentReads))) {
    if (recent.aspect == aspect && recent.symbol->kind == &kind && recent.symbol->name == name) return recent.symbol;
  }
  reads_->push_back({{}, &graph_->intern(kind, name), nullptr, aspect});
  return reads_->back().symbol;
}

bool View::has(const AnyKind& kind, std::string_view name) const {
  const Symbol* symbol = read(kind, name, Aspect::Presence);
  return symbol != nullptr && !symbol->declarations.empty();
}

const Chain<Declaration>& View::declarations(const AnyKind& kind, std::string_view name, Aspect aspect) const {
  static const Chain<Declaration> kNone;
  const Symbol* symbol = read(kind, name, aspect);
  return symbol == nullptr ? kNone : declarations_of(*symbol);
}

const Declaration* View::last_declaration(const AnyKind& kind, std::string_view name, Aspect aspect) const {
  const Declaration* last = nullptr;
  for (const Declaration& declaration : declarations(kind, name, aspect)) last = &declaration;
  return last;
}

std::optional<Place> View::place_of(const AnyKind& kind, std::string_view name) const {
  const Declaration* last = last_declaration(kind, name, Aspect::Places);
  return last == nullptr ? std::nullopt : std::optional(last->place());
}

Place View::place_of(const Declaration& declaration) const {
  read(*declaration.symbol->kind, declaration.symbol->name, Aspect::Places);
  return declaration.place();
}

bool View::is_used(const AnyKind& kind, std::string_view name, std::initializer_list<Use> uses) const {
  const Symbol* symbol = read(kind, name, Aspect::Uses);
  return symbol != nullptr &&
         std::ranges::any_of(uses, [&](Use use) { return symbol->use_counts.at(static_cast<std::size_t>(use)) > 0; });
}

const NameList& View::names(const AnyKind& kind) const {
  read(kind, "", Aspect::NamesOfKind);
  return package_.graph().names(kind);
}

std::string_view View::nearest(const AnyKind& kind, std::string_view typed) const {
  return nearest_name(names(kind), typed);
}

const Entry* View::entry(std::string_view path) const {
  read(kFileEntry, path, Aspect::Facts);
  const File* file = package_.file(path);
  return file == nullptr ? nullptr : &file->entry;
}

const File* View::contents(std::string_view path) const {
  read(kFileText, path, Aspect::Facts);
  return package_.file(path);
}

std::vector<std::string_view> View::listing(std::string_view folder) const {
  read(kFolderListing, folder, Aspect::Facts);
  const std::string prefix = folder.empty() ? "" : std::string(folder) + '/';
  const Package::Files& files = package_.files();
  std::vector<std::string_view> paths;
  for (auto file = files.upper_bound(prefix); file != files.end() && file->first.starts_with(prefix);) {
    const std::size_t slash = file->first.find('/', prefix.size());
    if (slash == kNotFound) {
      paths.emplace_back((file++)->first);
    } else {
      file = files.lower_bound(file->first.substr(0, slash) + static_cast<char>('/' + 1));
    }
  }
  return paths;
}

}  // namespace opengdd
