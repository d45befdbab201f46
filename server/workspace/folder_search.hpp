#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "server/workspace/file_system.hpp"

namespace opengdd {

/// Looks through the workspace's folders for places where a package might be, and keeps looking as they change.
/// The search is breadth first and bounded, follows no link, and skips hidden and dependency folders.
class FolderSearch {
 public:
  explicit FolderSearch(FileSystem& files) : files_(files) {}

  void add_root(const std::string& root);
  void remove_root(const std::string& root);
  /// Something changed at `path`.
  void notice(const std::string& path);
  /// Looks again at the folders that no watch covers, and at the roots, whose place another folder can take unheard.
  void poll();

  bool covers(const std::string& folder) const { return folders_.contains(folder); }
  /// The folders that may have become, or stopped being, packages since the last call.
  std::set<std::string> take_candidates();

 private:
  struct Folder {
    std::size_t depth = 0;
    std::uint64_t identity = 0;
    /// Set while it has to be polled.
    std::optional<Stamp> stamp;
    bool has_package_files = false;
  };

  void search(const std::string& start, std::size_t depth);
  void forget(const std::string& folder);

  FileSystem& files_;
  std::set<std::string> roots_;
  std::map<std::string, Folder> folders_;
  std::set<std::string> candidates_;
};

/// Whether a file of this name has a say in whether its folder is a package.
bool is_package_file_name(std::string_view name);

}  // namespace opengdd
