#pragma once

#include "server/workspace/folder_search.hpp"
#include "server/workspace/open_document.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// Every package that the editor can see: those found under its folders, and those around its open files.
/// Knows real paths only, and nothing of URIs.
class Workspace {
 public:
  using Packages = std::map<std::string, std::unique_ptr<PackageFolder>, std::less<>>;

  explicit Workspace(FileSystem& files) : files_(files), search_(files) {}

  const FileSystem& files() const { return files_; }
  void add_root(const std::string& root) { search_.add_root(root); }
  void remove_root(const std::string& root) { search_.remove_root(root); }
  void set_options(CheckOptions options);

  /// The document must stay where it is until it is closed.
  void open(OpenDocument& document);
  void edit(OpenDocument& document, Span span, std::string_view replacement);
  void close(const OpenDocument& document);
  void set_draft(OpenDocument& document, bool is_draft);

  void disk_changed(const std::string& path);
  /// The editor has moved a file or a folder from here.
  void moved_away(const std::string& path);
  /// The editor may be about to move or delete what is here, or to move something here. For the next few polls,
  /// each `update` looks, so that a disk without watches does not show the editor's change half made.
  void expect_change(const std::string& path);
  void poll();

  /// Whether `update` has a package to load, which can take a while.
  bool has_package_to_load();
  /// Loads and drops packages, and runs the checks. True when the set of packages has changed.
  bool update();

  const Packages& packages() const { return packages_; }
  /// The innermost package that holds `path`, or null.
  PackageFolder* package_of(std::string_view path) const;

 private:
  struct ExpectedChange {
    bool existed = false;
    std::uint64_t last_poll = 0;
  };

  void notice_expected_changes();
  void follow_file(OpenDocument& document);
  void show(const OpenDocument& document);
  void hide(const OpenDocument& document);
  bool is_package_folder(const std::string& folder) const;
  void reconsider(const std::string& folder);
  void look_above(const std::string& path);

  FileSystem& files_;
  FolderSearch search_;
  CheckOptions options_;
  Packages packages_;
  std::vector<OpenDocument*> documents_;
  /// Those that count. The latest comes last: two have one path when the editor knows the file under two names.
  std::vector<const OpenDocument*> shown_;
  std::set<std::string> candidates_;
  std::set<std::string> unloaded_;
  std::map<std::string, ExpectedChange> expected_;
  std::uint64_t polls_ = 0;
  bool has_dropped_package_ = false;
};

}  // namespace opengdd
