#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/result.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

/// One part of a change to a folder. Its paths are relative to that folder.
struct FileStep {
  enum class Kind : std::uint8_t { MakeFolder, Create, Replace, Remove, Move };

  Kind kind = Kind::Create;
  std::string path;
  /// For Replace and Remove: the bytes that the file was read with.
  std::string before;
  /// For Create and Replace: the new bytes. For Move: the new path, of a file or a folder.
  std::string after;
};

/// Makes a change to `folder` in steps that can be undone at any point, by this process or by a later one.
///
/// Every file comes and goes by a rename from or to `work_folder`, which also holds the list of steps until the change
/// is complete. So a process whose work folder has been taken from it can change no more files.
class Journal {
 public:
  Journal(FileSystem& files, std::string folder, std::string work_folder);

  /// Writes the new contents and the list of steps into the work folder, and changes nothing else.
  Result<> begin(std::span<const FileStep> steps);
  Result<> perform(const FileStep& step, std::size_t index);
  /// From here on the change stays.
  Result<> commit();
  /// Takes back those of the steps that were performed, and may itself be cut short and repeated. A file that somebody
  /// has changed since stays as it is.
  Result<> undo(std::span<const FileStep> steps);

  /// Whether the work folder holds a change that is neither committed nor undone.
  bool is_open() const;
  /// Undoes that change. The work folder may have come with the package, from anywhere, so this refuses a step that
  /// leads out of the folder, through a link or into a hidden place.
  Result<> recover();

 private:
  Result<> undo_step(const FileStep& step, std::size_t index);
  Result<> undo_move(const std::string& from, const std::string& to, const std::string& slot);
  bool is_at_home(const std::string& path) const;
  /// Where a step's file is while it is not in the folder.
  std::string slot_of(std::size_t index) const;
  std::string in_work_folder(std::string_view name) const;

  FileSystem& files_;
  std::string folder_;
  std::string work_folder_;
};

/// Whether the file at `path` is an ordinary one with exactly these bytes.
bool holds_bytes(const FileSystem& files, const std::string& path, std::string_view bytes);

}  // namespace opengdd
