#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "core/index/declared.hpp"
#include "core/index/file.hpp"
#include "core/index/name_list.hpp"
#include "core/index/symbol.hpp"

namespace opengdd {

class Graph;
class Package;
struct CheckOptions;

// Stand for what a check can read of the files themselves. Each is named by a path.
inline constexpr Kind<> kFileEntry{};
inline constexpr Kind<> kFileText{};
inline constexpr Kind<> kFolderListing{};
/// Stands for all the JSON files, and for which files there are. It has no name.
inline constexpr Kind<> kAllData{};

/// Reads the index. Inside a check it records each question, misses included, which is all the invalidation
/// there is. What it returns is valid until the check ends or, outside one, until the package changes.
class View {
 public:
  explicit View(const Package& package) : package_(package) {}

  bool has(const AnyKind& kind, std::string_view name) const;

  /// The fact of the last declaration, as the last of repeated JSON keys wins; null when there is none.
  template <typename Fact>
  const Fact* find(const Kind<Fact>& kind, std::string_view name) const {
    const Declarations<Fact> found = all(kind, name);
    return found.empty() ? nullptr : &*found.back();
  }

  template <typename Fact>
  Declarations<Fact> all(const Kind<Fact>& kind, std::string_view name) const {
    return Declarations<Fact>(declarations(kind, name, Aspect::Facts));
  }

  /// Where the last declaration is. Ask only in order to report, since a place changes more often than a fact.
  std::optional<Place> place_of(const AnyKind& kind, std::string_view name) const;
  template <typename Fact>
  Place place_of(const Declared<Fact>& declared) const {
    return place_of(*declared.declaration_);
  }

  bool is_used(const AnyKind& kind, std::string_view name, std::initializer_list<Use> uses) const;
  /// For kinds with a noun.
  const NameList& names(const AnyKind& kind) const;
  std::string_view nearest(const AnyKind& kind, std::string_view typed) const;

  /// Null when there is nothing at `path`.
  const Entry* entry(std::string_view path) const;
  /// Null when there is nothing at `path`. A check that calls this runs again on every edit of that file.
  const File* contents(std::string_view path) const;
  /// The paths directly inside a folder, in byte order. It stops after `most`.
  std::vector<std::string_view> listing(std::string_view folder, std::size_t most = SIZE_MAX) const;

 protected:
  View(const Package& package, Graph& graph, std::vector<Read>& reads)
      : package_(package), graph_(&graph), reads_(&reads) {}

  /// What is read through this is not recorded.
  const Package& package() const { return package_; }
  const Symbol* read(const AnyKind& kind, std::string_view name, Aspect aspect) const;

 private:
  std::span<Declaration* const> declarations(const AnyKind& kind, std::string_view name, Aspect aspect) const;
  Place place_of(const Declaration& declaration) const;

  const Package& package_;
  Graph* graph_ = nullptr;
  std::vector<Read>* reads_ = nullptr;
};

}  // namespace opengdd
