#pragma once

#include <optional>

#include "core/text/text_buffer.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

/// A file that the editor has open.
class OpenDocument {
 public:
  OpenDocument(std::string real_path, std::string text, std::int64_t first_version)
      : path(std::move(real_path)), buffer(std::move(text)), version(first_version) {}

  /// Call when its file may have changed, or gone.
  void compare_with_disk(const FileSystem& files);
  /// The editor has moved its file away, so whatever this still holds lives on under another name.
  void note_moved_away() { is_moved_away_ = true; }
  /// False for a tab that has only outlived its file. A draft counts, whether or not it has a file.
  bool counts() const;

  std::string path;
  TextBuffer buffer;
  std::int64_t version = 0;
  /// Whether it holds unsaved changes, if the editor says so. Otherwise that is inferred from what the disk has held.
  std::optional<bool> is_draft;

 private:
  std::optional<Stamp> stamp_;
  bool is_moved_away_ = false;
  // Fingerprints of the last text on disk, and of the last that the buffer shared with the disk. The second stands
  // for a tab that the editor has not reloaded.
  std::optional<std::size_t> last_on_disk_;
  std::optional<std::size_t> last_shared_;
};

}  // namespace opengdd
