#include "server/workspace/workspace.hpp"

#include <utility>

#include "core/index/paths.hpp"
#include "core/model/identity.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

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

void Workspace::open(OpenDocument& document) {
  documents_.push_back(&document);
  follow_file(document);
}

void Workspace::edit(OpenDocument& document, Span span, std::string_view replacement) {
  document.buffer.replace(span, replacement);
  if (!document.counts()) return hide(document);
  if (!is_among(&document, shown_)) return show(document);
  for_each_holder(packages_, document.path, [&](PackageFolder& folder, const std::string& path) {
    folder.buffer_edited(path, document.buffer, span, replacement);
  });
  if (after_last(document.path, '/') == kManifestFile) candidates_.insert(parent_path(document.path));
}

void Workspace::close(const OpenDocument& document) {
  std::erase(documents_, &document);
  hide(document);
}

void Workspace::set_draft(OpenDocument& document, bool is_draft) {
  if (std::exchange(document.is_draft, is_draft) != is_draft) follow_file(document);
}

void Workspace::follow_file(OpenDocument& document) {
  document.compare_with_disk(files_);
  document.counts() ? show(document) : hide(document);
}

void Workspace::show(const OpenDocument& document) {
  if (is_among(&document, shown_)) return;
  shown_.push_back(&document);
  for_each_holder(packages_, document.path,
                  [&](PackageFolder& folder, const std::string& path) { folder.use_buffer(path, document.buffer); });
  look_above(document.path);
}

void Workspace::hide(const OpenDocument& document) {
  if (std::erase(shown_, &document) == 0) return;
  const auto twin = std::ranges::find(shown_, document.path, &OpenDocument::path);
  for_each_holder(packages_, document.path, [&](PackageFolder& folder, const std::string& path) {
    folder.drop_buffer(path);
    if (twin != shown_.end()) folder.use_buffer(path, (*twin)->buffer);
    candidates_.insert(folder.root());
  });
  if (after_last(document.path, '/') == kManifestFile) candidates_.insert(parent_path(document.path));
}

void Workspace::disk_changed(const std::string& path) {
  search_.notice(path);
  for (OpenDocument* document : documents_) {
    if (path_below(path, document->path)) follow_file(*document);
  }
  for (const auto& [root, folder] : packages_) {
    const auto relative = path_below(root, path);
    if (path_below(path, root)) folder->follow_replacement();
    if (relative) folder->refresh(std::string(*relative));
    if (path_below(path, root) || (relative && is_package_file_name(*relative))) candidates_.insert(root);
  }
}

void Workspace::moved_away(const std::string& path) {
  for (OpenDocument* document : documents_) {
    if (path_below(path, document->path) && !files_.status_of(document->path)) document->note_moved_away();
  }
  disk_changed(path);
}

void Workspace::expect_change(const std::string& path) {
  constexpr std::uint64_t kPollsOfPatience = 10;
  expected_[path] = {.existed = files_.status_of(path).has_value(), .last_poll = polls_ + kPollsOfPatience};
}

void Workspace::notice_expected_changes() {
  std::erase_if(expected_, [this](const auto& entry) {
    const auto& [path, expected] = entry;
    const bool has_happened = files_.status_of(path).has_value() != expected.existed;
    if (has_happened) disk_changed(path);
    return has_happened || polls_ > expected.last_poll;
  });
}

void Workspace::poll() {
  ++polls_;
  search_.poll();
  for (OpenDocument* document : documents_) follow_file(*document);
  for (const auto& [root, folder] : packages_) {
    folder->follow_replacement();
    folder->poll();
    // No watch tells of a folder above the package being renamed.
    const bool has_files =
        folder->package().file(kManifestFile) != nullptr && folder->package().file(kTuningFile) != nullptr;
    if (!has_files || !files_.status_of(root)) candidates_.insert(root);
  }
  for (const OpenDocument* document : shown_) {
    if (package_of(document->path) == nullptr && is_package_file_name(after_last(document->path, '/')))
      candidates_.insert(parent_path(document->path));
  }
}

bool Workspace::has_package_to_load() {
  candidates_.merge(search_.take_candidates());
  for (const std::string& folder : std::exchange(candidates_, {})) reconsider(folder);
  return !unloaded_.empty();
}

bool Workspace::update() {
  notice_expected_changes();
  const bool has_new_package = has_package_to_load();
  for (const std::string& root : std::exchange(unloaded_, {})) {
    auto added = std::make_unique<PackageFolder>(files_, root, Reach::Live, options_);
    for (const OpenDocument* document : shown_) {
      if (const auto path = path_below(root, document->path)) added->use_buffer(std::string(*path), document->buffer);
    }
    packages_[root] = std::move(added);
  }
  const bool has_changed = std::exchange(has_dropped_package_, false) || has_new_package;
  if (has_changed) {
    files_.keep_watches(
        [&](const std::string& folder) { return search_.covers(folder) || package_of(folder) != nullptr; });
  }
  for (const auto& [root, folder] : packages_) folder->update(Effort::OneEdit);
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
  for (const OpenDocument* document : shown_) {
    if (parent_path(document->path) == folder) names.emplace_back(after_last(document->path, '/'));
    if (document->path == manifest_path) manifest = document->buffer.text();
  }
  // Drafts that were left behind when a folder went do not bring its package back.
  if (!names.empty() && !files_.status_of(folder)) return false;
  if (is_among(kTuningFile, names) || files_.status_of(join_path(folder, kTuningFile))) {
    for (auto& [name, status] : files_.list(folder).entries) names.push_back(std::move(name));
  }
  return is_package(names, manifest ? *manifest : decode_text(files_.read(manifest_path, kMebibyte).bytes).text);
}

void Workspace::reconsider(const std::string& folder) {
  const bool is_in_view = search_.covers(folder) || std::ranges::any_of(shown_, [&](const OpenDocument* document) {
                            return path_below(folder, document->path).has_value();
                          });
  if (!is_in_view || !is_package_folder(folder)) {
    unloaded_.erase(folder);
    has_dropped_package_ = packages_.erase(folder) > 0 || has_dropped_package_;
  } else if (!packages_.contains(folder)) {
    unloaded_.insert(folder);
  }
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
