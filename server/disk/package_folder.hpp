#pragma once

#include <map>
#include <set>

#include "core/index/package.hpp"
#include "server/platform/files.hpp"
#include "server/platform/watcher.hpp"

namespace opengdd {

/// Keeps a package's index in step with its folder on disk, and with the editor's buffers, which win over the disk.
/// Never reads outside the folder, and never writes. Paths are relative to it.
class PackageFolder {
 public:
  /// `root` is a real path. Without a watcher, the folder is read once and in full, as `validate` needs.
  /// With one, hidden and dependency folders are passed over, and the walk is bounded.
  PackageFolder(std::string root, CheckOptions options, Watcher* watcher = nullptr);

  const std::string& root() const { return root_; }
  Package& package() { return package_; }
  const Package& package() const { return package_; }

  /// Reads a path again, or for a folder, whatever has changed in it.
  void refresh(const std::string& path);
  /// Refreshes what the watcher does not cover.
  void poll();
  /// Runs the checks, fetching any file that one of them asks for.
  void update();

  /// `buffer` must stay alive until it is dropped or replaced.
  void use_buffer(const std::string& path, const TextBuffer& buffer);
  /// After `buffer` has had `span` replaced.
  void buffer_edited(const std::string& path, const TextBuffer& buffer, Span span, std::string_view replacement);
  void drop_buffer(const std::string& path);

 private:
  struct OnDisk {
    Entry entry;
    std::optional<Stamp> stamp;
    bool is_explored = false;
  };

  using NewFiles = std::vector<std::pair<std::string, FileStatus>>;

  void load(const std::string& path, const FileStatus& status);
  void load_file(const std::string& path, Entry entry, const std::string& source, std::optional<Stamp> stamp,
                 std::optional<FileBytes> read_ahead = std::nullopt);
  void load_new_files(const NewFiles& files);
  void load_link(const std::string& path);
  void load_folder(const std::string& path);
  void load_changes(const std::string& folder, const FolderListing& listing);
  void forget_inside(const std::string& folder);
  void forget(const std::string& path);
  bool should_explore(std::string_view folder) const;
  bool is_in_explored_folder(const std::string& path) const;
  bool has_buffer_inside(const std::string& folder) const;
  void show_buffer(const std::string& path, const TextBuffer& buffer);

  std::string root_;
  Watcher* watcher_;
  Package package_;
  std::map<std::string, OnDisk, std::less<>> disk_;
  std::map<std::string, const TextBuffer*> buffers_;
  /// Folders that could not be watched, and links and wanted files, which no watch covers.
  std::set<std::string> polled_;
  std::set<std::string, std::less<>> fetched_;
};

/// Hidden folders, and those that tools fill with dependencies or build products.
bool is_skipped_folder(std::string_view name);

}  // namespace opengdd
