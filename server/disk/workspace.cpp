#include "server/disk/workspace.hpp"

#include <utility>

#include "core/format/layout.hpp"
#include "core/format/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Calls `visit` with each package that holds `path`, and the path within it.
template <typename Visit>
void for_each_holder(const Workspace::Packages& packages, std::string_view path, Visit visit) {
  for (const auto& [root, folder] : packages) {
    if (const auto relative = path_below(root, path)) visit(*folder, std::string(*relative));
  }
}

}  // namespace

void Workspace::set_options(CheckOptions options) {
  options_ = options;
  for (const auto& [root, folder] : packages_) folder->package().set_options(options);
}

void Workspace::open(const OpenDocument& document) {
  documents_.push_back(&document);
  for_each_holder(packages_, document.path,
                  [&](PackageFolder& folder, const std::string& path) { folder.use_buffer(path, document.buffer); });
  look_above(document.path);
}

void Workspace::edit(OpenDocument& document, Span span, std::string_view replacement) {
  document.buffer.replace(span, replacement);
  for_each_holder(packages_, document.path, [&](PackageFolder& folder, const std::string& path) {
    folder.buffer_edited(path, document.buffer, span, replacement);
  });
  if (after_last(document.path, '/') == kManifestFile) candidates_.insert(parent_path(document.path));
}

void Workspace::close(const OpenDocument& document) {
  std::erase(documents_, &document);
  const auto twin = std::ranges::find(documents_, document.path, &OpenDocument::path);
  for_each_holder(packages_, document.path, [&](PackageFolder& folder, const std::string& path) {
    folder.drop_buffer(path);
    if (twin != documents_.end()) folder.use_buffer(path, (*twin)->buffer);
    candidates_.insert(folder.root());
  });
  if (after_last(document.path, '/') == kManifestFile) candidates_.insert(parent_path(document.path));
}

void Workspace::disk_changed(const std::string& path) {
  search_.notice(path);
  for_each_holder(packages_, path, [&](PackageFolder& folder, const std::string& relative) {
    folder.refresh(relative);
    if (relative.empty() || is_package_file_name(relative)) candidates_.insert(folder.root());
  });
}

void Workspace::poll() {
  search_.poll();
  for (const auto& [root, folder] : packages_) {
    folder->poll();
    // No watch tells of a folder above the package being renamed.
    const bool has_files =
        folder->package().file(kManifestFile) != nullptr && folder->package().file(kTuningFile) != nullptr;
    if (!has_files || !status_of(root)) candidates_.insert(root);
  }
  for (const OpenDocument* document : documents_) {
    if (package_of(document->path) == nullptr && is_package_file_name(after_last(document->path, '/')))
      candidates_.insert(parent_path(document->path));
  }
}

bool Workspace::may_load() {
  candidates_.merge(search_.take_candidates());
  return std::ranges::any_of(candidates_, [&](const std::string& folder) { return !packages_.contains(folder); });
}

bool Workspace::update() {
  candidates_.merge(search_.take_candidates());
  bool has_changed = false;
  for (const std::string& folder : std::exchange(candidates_, {})) has_changed = reconsider(folder) || has_changed;
  if (has_changed)
    watcher_.keep_only(
        [&](const std::string& folder) { return search_.covers(folder) || package_of(folder) != nullptr; });
  for (const auto& [root, folder] : packages_) folder->update();
  return has_changed;
}

PackageFolder* Workspace::package_of(std::string_view path) const {
  PackageFolder* innermost = nullptr;
  for (const auto& [root, folder] : packages_) {
    if (path_below(root, path)) innermost = folder.get();
  }
  return innermost;
}

bool Workspace::is_package_folder(const std::string& folder) const {
  const std::string manifest_path = join_path(folder, kManifestFile);
  std::vector<std::string> names;
  std::optional<std::string> manifest;
  for (const OpenDocument* document : documents_) {
    if (parent_path(document->path) == folder) names.emplace_back(after_last(document->path, '/'));
    if (document->path == manifest_path) manifest = document->buffer.text();
  }
  if (is_among(kTuningFile, names) || status_of(join_path(folder, kTuningFile))) {
    for (auto& [name, status] : list_folder(folder).entries) names.push_back(std::move(name));
  }
  return is_package(names, manifest ? *manifest : decode_text(read_file(manifest_path, kMebibyte).bytes).text);
}

bool Workspace::reconsider(const std::string& folder) {
  const bool is_in_view = search_.covers(folder) || std::ranges::any_of(documents_, [&](const OpenDocument* document) {
                            return path_below(folder, document->path).has_value();
                          });
  if (!is_in_view || !is_package_folder(folder)) return packages_.erase(folder) > 0;
  if (packages_.contains(folder)) return false;

  auto& added = packages_[folder] = std::make_unique<PackageFolder>(folder, options_, &watcher_);
  for (const OpenDocument* document : documents_) {
    if (const auto path = path_below(folder, document->path)) added->use_buffer(std::string(*path), document->buffer);
  }
  return true;
}

void Workspace::look_above(const std::string& path) {
  for (std::string folder = parent_path(path); !folder.empty() && !packages_.contains(folder);
       folder = parent_path(folder)) {
    if (!is_package_folder(folder)) continue;
    candidates_.insert(folder);
    return;
  }
}

}  // namespace opengdd
