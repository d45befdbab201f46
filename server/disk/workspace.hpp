#pragma once

#include <functional>
#include <memory>

#include "server/disk/folder_search.hpp"
#include "server/disk/package_folder.hpp"

namespace opengdd {

/// A file that the editor has open.
struct OpenDocument {
  /// A real path.
  std::string path;
  TextBuffer buffer;
  std::int64_t version = 0;
};

/// Every package that the editor can see: those found under its folders, and those around its open files.
/// Knows real paths only, and nothing of URIs.
class Workspace {
 public:
  using Packages = std::map<std::string, std::unique_ptr<PackageFolder>, std::less<>>;

  explicit Workspace(Watcher& watcher) : watcher_(watcher), search_(watcher) {}

  void add_root(const std::string& root) { search_.add_root(root); }
  void remove_root(const std::string& root) { search_.remove_root(root); }
  void set_options(CheckOptions options);

  /// The document must stay where it is until it is closed.
  void open(const OpenDocument& document);
  void edit(OpenDocument& document, Span span, std::string_view replacement);
  void close(const OpenDocument& document);

  void disk_changed(const std::string& path);
  void poll();

  /// Whether `update` may have a package to load, which can take a while.
  bool may_load();
  /// Loads and drops packages, and runs the checks. True when the set of packages has changed.
  bool update();

  const Packages& packages() const { return packages_; }
  /// The innermost package that holds `path`, or null.
  PackageFolder* package_of(std::string_view path) const;

 private:
  bool is_package_folder(const std::string& folder) const;
  bool reconsider(const std::string& folder);
  void look_above(const std::string& path);

  Watcher& watcher_;
  FolderSearch search_;
  CheckOptions options_;
  Packages packages_;
  /// The latest comes last. Two can have one path, when the editor knows the file under two names.
  std::vector<const OpenDocument*> documents_;
  std::set<std::string> candidates_;
};

}  // namespace opengdd
