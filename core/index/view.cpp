#include "core/index/view.hpp"

#include <algorithm>

#include "core/index/package.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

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

std::span<Declaration* const> View::declarations(const AnyKind& kind, std::string_view name, Aspect aspect) const {
  const Symbol* symbol = read(kind, name, aspect);
  return symbol == nullptr ? std::span<Declaration* const>() : symbol->declarations.in_order();
}

std::optional<Place> View::place_of(const AnyKind& kind, std::string_view name) const {
  const auto found = declarations(kind, name, Aspect::Places);
  return found.empty() ? std::nullopt : std::optional(found.back()->place());
}

Place View::place_of(const Declaration& declaration) const {
  read(*declaration.symbol->kind, declaration.symbol->name, Aspect::Places);
  return declaration.place();
}

bool View::is_used(const AnyKind& kind, std::string_view name, std::initializer_list<Use> uses) const {
  const Symbol* symbol = read(kind, name, Aspect::Uses);
  return symbol != nullptr && std::ranges::any_of(uses, [&](Use use) { return symbol->use_count(use) > 0; });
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

std::vector<std::string_view> View::listing(std::string_view folder, std::size_t most) const {
  read(kFolderListing, folder, Aspect::Facts);
  const std::string prefix = folder.empty() ? "" : std::string(folder) + '/';
  const Package::Files& files = package_.files();
  std::vector<std::string_view> paths;
  for (auto file = files.upper_bound(prefix);
       paths.size() < most && file != files.end() && file->first.starts_with(prefix);) {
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
