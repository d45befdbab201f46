#include "tests/support/memory_files.hpp"

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd::testing {
namespace {

std::string from_root(const std::string& path) { return '/' + normalized_path("./" + path).value_or(""); }

}  // namespace

const MemoryFiles::Node* MemoryFiles::find(const std::string& path) const {
  const std::string wanted = from_root(path);
  const auto found =
      ignores_case
          ? std::ranges::find_if(nodes_, [&](const auto& node) { return equals_ignoring_case(node.first, wanted); })
          : nodes_.find(wanted);
  return found == nodes_.end() ? nullptr : &found->second;
}

void MemoryFiles::add(const std::string& path, std::optional<std::string> bytes) {
  if (!nodes_.contains(parent_path(path))) add(parent_path(path), std::nullopt);
  nodes_[parent_path(path)].changed = ++changes_;
  nodes_[path] = {std::move(bytes), changes_, changes_};
}

void MemoryFiles::put(const std::string& path, std::string bytes) { add(from_root(path), std::move(bytes)); }

void MemoryFiles::put_all(const std::string& folder, const Files& files) {
  for (const auto& [path, bytes] : files) put(join_path(folder, path), bytes);
}

void MemoryFiles::erase(const std::string& path) {
  const std::string whole = from_root(path);
  std::erase_if(nodes_, [&](const auto& node) { return path_below(whole, node.first).has_value(); });
  nodes_[parent_path(whole)].changed = ++changes_;
}

void MemoryFiles::move(const std::string& from, const std::string& to) {
  add(to, std::nullopt);
  std::map<std::string, Node> moved;
  for (auto node = nodes_.lower_bound(from); node != nodes_.end() && node->first.starts_with(from); ++node) {
    if (const auto inside = path_below(from, node->first)) moved[join_path(to, *inside)] = node->second;
  }
  for (auto& [path, node] : moved) nodes_[path] = std::move(node);
  erase(from);
}

Files MemoryFiles::files_in(const std::string& folder) const {
  Files files;
  for (const auto& [path, node] : nodes_) {
    if (const auto inside = path_below(folder, path); inside && node.bytes) files.emplace(*inside, *node.bytes);
  }
  return files;
}

std::set<std::string> MemoryFiles::paths() const {
  std::set<std::string> paths;
  for (const auto& [path, node] : nodes_) paths.insert(path);
  return paths;
}

std::optional<FileStatus> MemoryFiles::status_of(const std::string& path) const {
  const Node* node = find(path);
  if (node == nullptr) return std::nullopt;
  return FileStatus{node->bytes ? Entry::Type::File : Entry::Type::Folder, false, Stamp{node->changed}, node->identity,
                    read_only.contains(from_root(path))};
}

std::optional<std::string> MemoryFiles::resolve(const std::string& path) const {
  return find(path) == nullptr ? std::nullopt : std::optional(from_root(path));
}

FolderListing MemoryFiles::list(const std::string& folder) const {
  if (find(folder) == nullptr) return {{}, Failure{"no such folder"}};
  FolderListing listing;
  for (const auto& [path, node] : nodes_) {
    if (parent_path(path) == from_root(folder)) listing.entries.emplace_back(after_last(path, '/'), *status_of(path));
  }
  return listing;
}

FileBytes MemoryFiles::read(const std::string& path, std::size_t most_bytes) const {
  const Node* node = find(path);
  if (node == nullptr || !node->bytes) return {"", Failure{"no such file"}};
  if (node->bytes->size() > most_bytes) return {"", too_large(most_bytes), {node->changed}};
  bytes_read += node->bytes->size();
  return {*node->bytes, std::nullopt, {node->changed}};
}

Result<> MemoryFiles::make_folder(const std::string& path) {
  if (auto allowed = before_change(); !allowed) return allowed;
  if (find(path) != nullptr) return Failure{"it exists"};
  add(from_root(path), std::nullopt);
  return {};
}

Result<> MemoryFiles::write(const std::string& path, std::string_view bytes) {
  if (auto allowed = before_change(); !allowed) return allowed;
  if (find(parent_path(path)) == nullptr) return Failure{"no such folder"};
  put(path, std::string(bytes));
  return {};
}

Result<> MemoryFiles::rename(const std::string& from, const std::string& to) {
  if (auto allowed = before_change(); !allowed) return allowed;
  if (find(from) == nullptr || find(parent_path(to)) == nullptr) return Failure{"no such file"};
  move(from, to);
  return {};
}

Result<> MemoryFiles::remove(const std::string& path) {
  if (auto allowed = before_change(); !allowed) return allowed;
  if (!list(path).entries.empty()) return Failure{"it is not empty"};
  if (find(path) != nullptr) erase(path);
  return {};
}

std::optional<std::vector<std::string>> MemoryFiles::await_changes() {
  if (while_waiting.empty()) return std::nullopt;
  while_waiting.front()();
  while_waiting.pop_front();
  return std::vector<std::string>();
}

}  // namespace opengdd::testing
