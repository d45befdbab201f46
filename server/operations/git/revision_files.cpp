#include "server/operations/git/revision_files.hpp"

#include "core/export/export.hpp"
#include "core/index/paths.hpp"
#include "core/language/file_types.hpp"
#include "core/text/git_filters.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// They cover the design's files in a folder of the package.
std::vector<std::string> design_patterns_in(std::string_view folder) {
  if (!folder.empty()) return {"**"};
  return {"*.md", "*.json", join_path(kCollectionsFolder, "**"), join_path(kContractsFolder, "**")};
}

}  // namespace

RevisionFiles::RevisionFiles(const FileSystem& disk, std::string root) : disk_(disk), root_(std::move(root)) {
  nodes_.try_emplace("");
}

void RevisionFiles::add(Source new_source, const GitEntries& entries) {
  const Source& source = sources_.emplace_back(std::move(new_source));
  std::vector<std::string> wanted;
  for (const auto& [path_in_source, entry] : entries) {
    const std::string path = join_path(source.path, path_in_source);
    for (std::string_view inner = path; !inner.empty(); inner = before_last(inner, '/'))
      nodes_[std::string(before_last(inner, '/'))].names.emplace(after_last(inner, '/'));
    Node& node = nodes_[path];
    if (entry.type == GitEntry::Type::Submodule) continue;
    const bool is_link = entry.type == GitEntry::Type::Link;
    node = {{is_link ? Entry::Type::Special : Entry::Type::File, is_link, Stamp{}}, {}, entry, &source, path_in_source};
    const FileType& type = classify_file(path, Entry());
    const bool is_read = type.layout != Layout::Unread && !type.stands_alone;
    if (is_read && !is_link && entry.on_disk != GitEntry::OnDisk::Same) wanted.push_back(path_in_source);
  }
  if (wanted.empty() || source.commit.empty()) return;
  source.git.prefetch(source.commit, design_patterns_in(source.path));
  auto contents = source.git.check_out(source.commit, wanted);
  for (const std::string& path : wanted) {
    Node& node = nodes_[join_path(source.path, path)];
    if (!contents) {
      node.contents = Result<std::string>(contents.error());
    } else if (auto file = contents->extract(path)) {
      node.contents = std::move(file.mapped());
    }
  }
}

std::string_view RevisionFiles::id_of(const std::string& path_in_package) const {
  const auto found = nodes_.find(path_in_package);
  return found == nodes_.end() ? std::string_view() : found->second.entry.id;
}

std::optional<FileStatus> RevisionFiles::status_of(const std::string& path) const {
  const Node* node = find(path);
  return node == nullptr ? std::nullopt : std::optional(node->status);
}

std::optional<std::string> RevisionFiles::resolve(const std::string& path) const {
  constexpr int kMostLinks = 8;
  std::string followed = path;
  for (int links = 0; links <= kMostLinks; ++links) {
    const Node* node = find(followed);
    if (node == nullptr) break;
    if (!node->status.is_link) return followed;
    const std::string target = node->source->git.blob(node->entry.id).value_or("/");
    const auto inside = normalized_path(join_path(before_last(*path_below(root_, followed), '/'), target));
    if (!inside || target.starts_with('/')) break;
    followed = join_path(root_, *inside);
  }
  return std::nullopt;
}

FolderListing RevisionFiles::list(const std::string& folder) const {
  const Node* node = find(folder);
  if (node == nullptr) return {{}, Failure{"the revision has no such folder"}};
  FolderListing listing;
  for (const std::string& name : node->names) listing.entries.emplace_back(name, find(join_path(folder, name))->status);
  return listing;
}

FileBytes RevisionFiles::read(const std::string& path, std::size_t most_bytes) const {
  const Node* node = find(path);
  if (node == nullptr || node->status.type != Entry::Type::File) return {"", Failure{"the revision has no such file"}};
  auto contents = contents_of(*node, path, most_bytes);
  if (!contents) return {"", contents.error()};
  const auto filter = is_design_path(*path_below(root_, path)) ? unapplied_git_filter(*contents) : std::nullopt;
  if (filter) return {"", filter};
  if (contents->size() > most_bytes) return {"", too_large(most_bytes)};
  return {std::move(*contents)};
}

Result<std::string> RevisionFiles::contents_of(const Node& file, const std::string& path,
                                               std::size_t most_bytes) const {
  if (file.entry.on_disk == GitEntry::OnDisk::Same) {
    FileBytes same = disk_.read(path, most_bytes);
    return same.failure ? Result<std::string>(*same.failure) : std::move(same.bytes);
  }
  const GitFolder& git = file.source->git;
  if (!is_design_path(*path_below(root_, path))) {
    // Such a file is only compared, for which a pointer's hash does as well as a download.
    auto stored = git.blob(file.entry.id);
    if (!stored || is_lfs_pointer(*stored) || *stored == disk_.read(path, most_bytes).bytes) return stored;
    return git.blob(file.entry.id, file.path_in_source);
  }
  return file.contents ? *file.contents : git.blob(file.entry.id, file.path_in_source);
}

const RevisionFiles::Node* RevisionFiles::find(const std::string& path) const {
  const auto inside = path_below(root_, path);
  const auto found = inside ? nodes_.find(*inside) : nodes_.end();
  return found == nodes_.end() ? nullptr : &found->second;
}

}  // namespace opengdd
