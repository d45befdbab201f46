#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/index/package.hpp"
#include "core/model/design.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

/// How much of a package's folder is read.
enum class Reach : std::uint8_t {
  /// Once, and only what the design is made of. There is no safety scan of the other files.
  Design,
  /// Once and in full, as `validate` needs. Only this one sees editors' lock and swap files.
  Everything,
  /// For an editor: watched, bounded, and without hidden folders and dependencies.
  Live,
};

/// Keeps a package's index in step with its folder on disk, and with the editor's buffers, which win over the disk.
/// Never reads outside the folder, and never writes. Paths are relative to it.
class PackageFolder {
 public:
  /// `root` is a real path.
  PackageFolder(FileSystem& files, std::string root, Reach reach, CheckOptions options = {});

  const FileSystem& files() const { return files_; }
  const std::string& root() const { return root_; }
  Package& package() { return package_; }
  const Package& package() const { return package_; }

  /// The design under the answers that the user is trying out. Whatever an editor shows of a build reads this one.
  Design shown() const { return {package_, &chosen_answers_}; }
  void choose(TypedPairs answers) { chosen_answers_ = std::move(answers); }

  /// Reads a path again, or for a folder, whatever has changed in it.
  void refresh(const std::string& path);
  /// Refreshes what no watch covers.
  void poll();
  /// Reads everything again if another folder now stands at the root, which no watch on it tells.
  void follow_replacement();
  /// False when the file has changed on disk since it was read, so that an edit to it would land in the wrong place.
  bool is_current(const std::string& path) const;

  /// Runs the checks, fetching any file that one of them asks for.
  void update(Effort effort);
  bool has_postponed_work() const { return !unscanned_.empty() || package_.has_postponed_advice(); }

  /// `buffer` must stay alive until it is dropped or replaced.
  void use_buffer(const std::string& path, const TextBuffer& buffer);
  /// After `buffer` has had `span` replaced.
  void buffer_edited(const std::string& path, const TextBuffer& buffer, Span span, std::string_view replacement);
  void drop_buffer(const std::string& path);
  bool has_buffer(const std::string& path) const { return buffers_.contains(path); }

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
  void fetch_wanted_files();
  void scan_withheld_files(Effort effort);
  void forget_inside(const std::string& folder);
  void forget(const std::string& path);
  bool should_explore(std::string_view folder) const;
  bool is_passed_over(std::string_view path) const;
  bool is_in_explored_folder(const std::string& path) const;
  bool has_buffer_inside(const std::string& folder) const;
  void show_buffer(const std::string& path, const TextBuffer& buffer);

  FileSystem& files_;
  std::string root_;
  std::uint64_t identity_ = 0;
  Reach reach_;
  Package package_;
  TypedPairs chosen_answers_;
  std::map<std::string, OnDisk, std::less<>> disk_;
  std::map<std::string, const TextBuffer*> buffers_;
  /// Folders that could not be watched, and links and wanted files, which no watch covers.
  std::set<std::string> polled_;
  std::set<std::string, std::less<>> fetched_;
  /// Withheld files that have yet to be looked at.
  std::set<std::string> unscanned_;
  bool has_new_unscanned_ = false;
};

}  // namespace opengdd
