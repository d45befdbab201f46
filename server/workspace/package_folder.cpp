#include "server/workspace/package_folder.hpp"

#include <future>
#include <utility>

#include "core/index/paths.hpp"
#include "core/index/view.hpp"
#include "core/language/file_types.hpp"
#include "core/model/name.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Beyond this many entries, the server opens no further folders but the format's own.
constexpr std::size_t kMostExploredEntries = 20'000;
constexpr std::size_t kDeepestFolder = 64;

bool is_format_folder(std::string_view path) {
  const auto depth = std::ranges::count(path, '/');
  return path.empty() || path == kContractsFolder || (before(path, '/') == kCollectionsFolder && depth <= 1);
}

template <typename Map>
auto first_inside(Map& map, const std::string& folder) {
  return folder.empty() ? map.upper_bound(folder) : map.lower_bound(folder + '/');
}

/// For a file of a type that stands alone.
bool has_findings_alone(const std::string& path, const Entry& entry, const std::string& text) {
  Package alone(classify_file);
  alone.set_file(path, entry, text);
  alone.update();
  return !alone.file(path)->findings.empty();
}

}  // namespace

PackageFolder::PackageFolder(FileSystem& files, std::string root, Reach reach, CheckOptions options)
    : files_(files),
      root_(std::move(root)),
      identity_(files.status_of(root_).value_or(FileStatus()).identity),
      reach_(reach),
      package_(classify_file, options) {
  load_folder("");
}

void PackageFolder::refresh(const std::string& path) {
  if (is_passed_over(path)) return;
  if (!path.empty() && !is_in_explored_folder(path)) {
    // A change deep inside a new folder is a change of that folder.
    if (!disk_.contains(parent_path(path))) refresh(parent_path(path));
    if (!fetched_.contains(path)) return;
    return load_link(path);
  }
  if (const auto status = files_.status_of(join_path(root_, path))) {
    load(path, *status);
  } else if (path.empty()) {
    forget_inside(path);
  } else {
    forget(path);
  }
}

void PackageFolder::poll() {
  for (const std::string& path : std::set(polled_)) refresh(path);
}

void PackageFolder::follow_replacement() {
  const auto status = files_.status_of(root_);
  // A new folder may be given the identity of one that has gone.
  const std::uint64_t identity = status ? status->identity : 0;
  if (std::exchange(identity_, identity) != identity) refresh("");
}

bool PackageFolder::is_current(const std::string& path) const {
  const auto known = disk_.find(path);
  if (has_buffer(path) || known == disk_.end()) return true;
  const std::string source = real_path(files_, join_path(root_, path));
  if (files_.status_of(source).value_or(FileStatus()).stamp == known->second.stamp) return true;
  const File& file = *package_.file(path);
  return decode_text(files_.read(source, file.type->most_bytes).bytes).text == file.text();
}

void PackageFolder::update(Effort effort) {
  scan_withheld_files(effort);
  package_.update(effort);
  fetch_wanted_files();
  package_.update(effort == Effort::OneSlice ? Effort::OneEdit : effort);
}

/// A game can hold far more text than its design does. Only a file with a finding has its text kept.
void PackageFolder::scan_withheld_files(Effort effort) {
  constexpr std::size_t kBytesAtOnce = std::size_t{256} * 1024;
  constexpr std::size_t kBytesForAnyFile = 1024;
  // Only the change that brings files in makes a start on them, so that typing never does.
  if (effort == Effort::ErrorsOnly || (effort == Effort::OneEdit && !std::exchange(has_new_unscanned_, false))) return;
  for (std::size_t bytes = 0; !unscanned_.empty() && (bytes < kBytesAtOnce || effort == Effort::Everything);) {
    const std::string path = std::move(unscanned_.extract(unscanned_.begin()).value());
    Entry entry;
    FileBytes file = files_.read(join_path(root_, path), package_.type_of(path, entry).most_bytes);
    if (file.failure && !files_.status_of(join_path(root_, path))) continue;
    disk_.at(path).stamp = file.stamp;
    std::string text = text_of(std::move(file), entry);
    bytes += kBytesForAnyFile + text.size();
    if (!has_buffer(path) && has_findings_alone(path, entry, text))
      package_.set_file(path, std::move(entry), std::move(text));
  }
}

void PackageFolder::fetch_wanted_files() {
  const NameList& wanted = full_ids(View(package_), kKindOf<names::File>);
  std::vector<std::string> stale;
  for (const std::string& path : fetched_) {
    if (!wanted.contains(path)) stale.push_back(path);
  }
  std::vector<std::string> missing;
  for (const std::string_view path : wanted) {
    if (!fetched_.contains(path)) missing.emplace_back(path);
  }
  for (const std::string& path : stale) {
    fetched_.erase(path);
    if (!is_in_explored_folder(path) && !path.empty()) forget(path);
  }
  for (const std::string& path : missing) {
    fetched_.insert(path);
    if (!is_in_explored_folder(path) && !path.empty()) load_link(path);
  }
}

void PackageFolder::use_buffer(const std::string& path, const TextBuffer& buffer) {
  for (std::string folder = parent_path(path); !folder.empty(); folder = parent_path(folder)) {
    if (!should_explore(folder)) return;
  }
  refresh(path);
  buffers_[path] = &buffer;
  show_buffer(path, buffer);
}

void PackageFolder::buffer_edited(const std::string& path, const TextBuffer& buffer, Span span,
                                  std::string_view replacement) {
  const auto known = buffers_.find(path);
  if (known == buffers_.end()) return;
  const File* file = package_.file(path);
  const bool mirrors_buffer = std::exchange(known->second, &buffer) == &buffer && file != nullptr &&
                              !file->entry.failure && file->type->layout != Layout::Unread &&
                              buffer.text().size() <= file->type->most_bytes;
  if (mirrors_buffer) return package_.edit_file(path, span, replacement);
  show_buffer(path, buffer);
}

void PackageFolder::drop_buffer(const std::string& path) {
  if (buffers_.erase(path) == 0) return;
  disk_.erase(path);
  unscanned_.erase(path);
  refresh(path);
  for (std::string gone = path; !gone.empty() && !disk_.contains(gone) && !has_buffer_inside(gone);
       gone = parent_path(gone)) {
    package_.remove_file(gone);
  }
}

/// The buffer keeps what the disk says of its encoding, since that is how the file will be saved.
void PackageFolder::show_buffer(const std::string& path, const TextBuffer& buffer) {
  for (std::string folder = parent_path(path); package_.file(folder) == nullptr; folder = parent_path(folder)) {
    package_.set_file(folder, Entry{Entry::Type::Folder});
  }
  const auto on_disk = disk_.find(path);
  Entry entry = on_disk != disk_.end() && on_disk->second.entry.is_file() ? on_disk->second.entry : Entry();
  entry.is_withheld = false;
  const FileType& type = package_.type_of(path, entry);
  const bool is_read = type.layout != Layout::Unread;
  entry.failure =
      is_read && buffer.text().size() > type.most_bytes ? std::optional(too_large(type.most_bytes)) : std::nullopt;
  const std::string_view text = is_read && !entry.failure ? buffer.text() : "";
  package_.set_file(path, std::move(entry), std::string(text));
}

void PackageFolder::load(const std::string& path, const FileStatus& status) {
  if (status.type == Entry::Type::Folder) return load_folder(path);
  forget_inside(path);
  if (status.is_link) return load_link(path);
  polled_.erase(path);
  load_file(path, Entry{status.type}, join_path(root_, path), status.stamp);
}

void PackageFolder::load_file(const std::string& path, Entry entry, const std::string& source,
                              std::optional<Stamp> stamp, std::optional<FileBytes> read_ahead) {
  std::string text;
  const FileType& type = package_.type_of(path, entry);
  unscanned_.erase(path);
  if (type.stands_alone) {
    entry.is_withheld = true;
    if (reach_ != Reach::Design) unscanned_.insert(path);
    has_new_unscanned_ = true;
  } else if (type.layout != Layout::Unread && entry.is_file()) {
    FileBytes file = read_ahead ? std::move(*read_ahead) : files_.read(source, type.most_bytes);
    if (file.failure && !files_.status_of(source)) return forget(path);
    stamp = file.stamp;
    text = text_of(std::move(file), entry);
  } else if (entry.type == Entry::Type::Special && !entry.failure) {
    entry.failure = {"it is not an ordinary file"};
  }
  disk_[path] = {entry, stamp};
  if (const auto buffer = buffers_.find(path); buffer != buffers_.end()) return show_buffer(path, *buffer->second);
  package_.set_file(path, std::move(entry), std::move(text));
}

/// Thousands of small records cost more in system calls than in parsing, so the host may read half of them meanwhile.
void PackageFolder::load_new_files(const NewFiles& files) {
  constexpr std::size_t kFewestToShare = 200;
  const std::size_t first_shared = files.size() < kFewestToShare ? files.size() : files.size() / 2;
  NewFiles shared;
  FileSystem::Reads reads;
  std::vector<const NewFiles::value_type*> own;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const FileType* type = i < first_shared ? nullptr : &package_.type_of(files[i].first, Entry());
    if (type == nullptr || type->layout == Layout::Unread || type->stands_alone) {
      own.push_back(&files[i]);
    } else {
      shared.push_back(files[i]);
      reads.emplace_back(join_path(root_, files[i].first), type->most_bytes);
    }
  }
  const auto fetch = files_.read_ahead(std::move(reads));
  for (const auto* file : own) load_file(file->first, Entry(), join_path(root_, file->first), file->second.stamp);
  std::vector<FileBytes> contents = fetch();
  for (std::size_t i = 0; i < shared.size(); ++i) {
    const auto& [path, status] = shared[i];
    load_file(path, Entry(), join_path(root_, path), status.stamp, std::move(contents[i]));
  }
}

/// For a path that is or may pass through a link. A linked folder is never walked, so no loop can hold the walk.
void PackageFolder::load_link(const std::string& path) {
  const auto target = files_.resolve(join_path(root_, path));
  const auto status = target && path_below(root_, *target) ? files_.status_of(*target) : std::nullopt;
  const auto known = disk_.find(path);
  if (!target && !is_in_explored_folder(path)) {
    forget(path);
  } else if (!status || known == disk_.end() || !known->second.entry.is_link || known->second.stamp != status->stamp) {
    Entry entry = status ? Entry{status->type}
                         : Entry{.type = Entry::Type::Special,
                                 .failure = Failure{"it is a link that does not lead to anything inside the package"}};
    if (entry.is_folder()) entry.failure = {"it is a link to a folder, and those are not followed"};
    entry.is_link = true;
    load_file(path, std::move(entry), target.value_or(""), status ? status->stamp : std::nullopt);
  }
  polled_.insert(path);
}

void PackageFolder::load_folder(const std::string& path) {
  const auto known = disk_.find(path);
  const bool is_explored = (known != disk_.end() && known->second.is_explored) || should_explore(path);
  FolderListing listing;
  if (is_explored) {
    // Watch first, so that nothing falls between the listing and the watch.
    if (reach_ == Reach::Live && !files_.watch(join_path(root_, path))) polled_.insert(path);
    listing = list_in_order(files_, join_path(root_, path));
  }
  const Entry entry{.type = Entry::Type::Folder, .failure = listing.failure};
  disk_[path] = {entry, std::nullopt, is_explored};
  package_.set_file(path, entry);
  if (is_explored) load_changes(path, listing);
}

void PackageFolder::load_changes(const std::string& folder, const FolderListing& listing) {
  std::set<std::string> gone;
  for (auto known = first_inside(disk_, folder); known != disk_.end() && path_below(folder, known->first); ++known) {
    if (parent_path(known->first) == folder) gone.insert(known->first);
  }
  NewFiles new_files;
  for (const auto& [name, listed] : listing.entries) {
    const std::string path = join_path(folder, name);
    if (is_passed_over(path)) continue;
    if (gone.erase(path) == 0) {
      if (listed.type == Entry::Type::File) {
        new_files.emplace_back(path, listed);
      } else {
        load(path, listed);
      }
      continue;
    }
    const auto status = listed.stamp ? listed : files_.status_of(join_path(root_, path));
    const OnDisk& known = disk_.at(path);
    // A polled folder gets its own turn.
    const bool is_same = status && (status->type == Entry::Type::Folder
                                        ? known.entry.is_folder() && !known.entry.is_link && polled_.contains(path)
                                        : status->stamp == known.stamp);
    if (!is_same) refresh(path);
  }
  load_new_files(new_files);
  for (const std::string& path : gone) forget(path);
}

void PackageFolder::forget_inside(const std::string& folder) {
  for (auto inside = first_inside(disk_, folder); inside != disk_.end() && path_below(folder, inside->first);
       inside = first_inside(disk_, folder)) {
    forget(std::string(inside->first));
  }
}

void PackageFolder::forget(const std::string& path) {
  disk_.erase(path);
  unscanned_.erase(path);
  forget_inside(path);
  if (!fetched_.contains(path) || is_in_explored_folder(path)) polled_.erase(path);
  if (const auto buffer = buffers_.find(path); buffer != buffers_.end()) return show_buffer(path, *buffer->second);
  if (!has_buffer_inside(path)) package_.remove_file(path);
}

bool PackageFolder::should_explore(std::string_view folder) const {
  if (is_format_folder(folder)) return true;
  if (reach_ == Reach::Design || std::cmp_greater_equal(std::ranges::count(folder, '/'), kDeepestFolder)) return false;
  const std::string_view name = after_last(folder, '/');
  return reach_ == Reach::Everything ? name != ".git" : !is_skipped_folder(name) && disk_.size() < kMostExploredEntries;
}

bool PackageFolder::is_passed_over(std::string_view path) const {
  const std::string_view name = after_last(path, '/');
  return process_of_work_folder(name).has_value() || (reach_ != Reach::Everything && is_editor_scratch_file(name));
}

bool PackageFolder::is_in_explored_folder(const std::string& path) const {
  const auto folder = disk_.find(before_last(path, '/'));
  return folder != disk_.end() && folder->second.is_explored;
}

bool PackageFolder::has_buffer_inside(const std::string& folder) const {
  const auto inside = first_inside(buffers_, folder);
  return inside != buffers_.end() && path_below(folder, inside->first);
}

}  // namespace opengdd
