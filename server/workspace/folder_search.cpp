#include "server/workspace/folder_search.hpp"

#include <deque>
#include <utility>

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kDeepestSearch = 10;
constexpr std::size_t kMostSearchedFolders = 4000;

std::optional<std::uint64_t> identity_of_folder(const FileSystem& files, const std::string& path) {
  const auto status = files.status_of(path);
  return status && status->type == Entry::Type::Folder ? std::optional(status->identity) : std::nullopt;
}

}  // namespace

bool is_package_file_name(std::string_view name) {
  return name == kManifestFile || name == kTuningFile || is_chapter_path(name);
}

void FolderSearch::add_root(const std::string& root) {
  roots_.insert(root);
  if (identity_of_folder(files_, root)) search(root, 0);
}

void FolderSearch::remove_root(const std::string& root) {
  roots_.erase(root);
  forget(root);
  for (const std::string& other : roots_) {
    if (path_below(root, other)) search(other, 0);
    if (path_below(other, root)) notice(root);
  }
}

void FolderSearch::notice(const std::string& path) {
  const auto known = folders_.find(path);
  const auto parent = folders_.find(parent_path(path));
  if (known == folders_.end() && parent == folders_.end()) return;
  const std::string_view name = after_last(path, '/');
  const auto identity = identity_of_folder(files_, path);
  if (!identity) {
    if (parent != folders_.end() && is_package_file_name(name)) {
      parent->second.has_package_files = true;
      candidates_.insert(parent->first);
    }
    forget(path);
  } else if (known != folders_.end()) {
    const std::size_t depth = known->second.depth;
    if (*identity != known->second.identity) forget(path);
    search(path, depth);
  } else if (!is_skipped_folder(name) && parent->second.depth < kDeepestSearch &&
             folders_.size() < kMostSearchedFolders * roots_.size()) {
    search(path, parent->second.depth + 1);
  }
}

void FolderSearch::poll() {
  std::vector<std::string> changed;
  for (const auto& [path, folder] : folders_) {
    if (!folder.stamp && !roots_.contains(path)) continue;
    const auto status = files_.status_of(path);
    if (!status || status->identity != folder.identity || (folder.stamp && status->stamp != folder.stamp))
      changed.push_back(path);
  }
  for (const std::string& path : changed) notice(path);
  for (const std::string& root : roots_) {
    if (!covers(root)) add_root(root);
  }
}

std::set<std::string> FolderSearch::take_candidates() { return std::exchange(candidates_, {}); }

void FolderSearch::search(const std::string& start, std::size_t depth) {
  const std::size_t budget = kMostSearchedFolders * roots_.size();
  for (std::deque<std::pair<std::string, std::size_t>> waiting{{start, depth}}; !waiting.empty(); waiting.pop_front()) {
    const auto& [path, level] = waiting.front();
    Folder& folder = folders_[path];
    folder.depth = level;
    const bool is_watched = files_.watch(path);
    const FileStatus own = files_.status_of(path).value_or(FileStatus());
    folder.identity = own.identity;
    folder.stamp = is_watched ? std::nullopt : own.stamp;
    if (std::exchange(folder.has_package_files, false)) candidates_.insert(path);

    const FolderListing listing = list_in_order(files_, path);
    for (const auto& [name, status] : listing.entries) {
      if (name == kManifestFile || name == kTuningFile) folder.has_package_files = true;
      const bool is_wanted = status.type == Entry::Type::Folder && !is_skipped_folder(name) && level < kDeepestSearch;
      if (is_wanted && folders_.size() + waiting.size() < budget && !covers(join_path(path, name)))
        waiting.emplace_back(join_path(path, name), level + 1);
    }
    if (folder.has_package_files) candidates_.insert(path);
  }
}

void FolderSearch::forget(const std::string& folder) {
  for (auto known = folders_.lower_bound(folder); known != folders_.end() && known->first.starts_with(folder);) {
    if (!path_below(folder, known->first)) {
      ++known;
      continue;
    }
    if (known->second.has_package_files) candidates_.insert(known->first);
    known = folders_.erase(known);
  }
}

}  // namespace opengdd
