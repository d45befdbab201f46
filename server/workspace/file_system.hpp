#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/index/file.hpp"
#include "core/text/result.hpp"

namespace opengdd {

/// Differs whenever a file has been written or replaced.
using Stamp = std::array<std::uint64_t, 4>;

/// Of the path itself: a link is not followed, and has the type Special.
struct FileStatus {
  Entry::Type type = Entry::Type::Special;
  bool is_link = false;
  /// Empty in a listing on systems where it would cost a further call.
  std::optional<Stamp> stamp;
  /// Stays the same while a folder is changed or moved, and differs for another that takes its place.
  std::uint64_t identity = 0;
  /// Not known in a listing.
  bool is_read_only = false;
};

struct FolderListing {
  std::vector<std::pair<std::string, FileStatus>> entries;
  std::optional<Failure> failure;
};

struct FileBytes {
  std::string bytes;
  std::optional<Failure> failure;
  Stamp stamp{};
};

/// Of a file that is replaced, and of a journal.
constexpr std::size_t kMostWrittenBytes = 1024 * kMebibyte;

/// All that the server and the commands know of a disk. Nothing here throws.
/// A failure's reason completes "it cannot be read: ..." or "it cannot be written: ...".
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// Whether paths start with a drive or a network share, as on Windows.
  virtual bool has_drives() const { return false; }
  /// Whether these are an editor's virtual files, whose paths start with a URI's scheme and authority.
  virtual bool is_virtual() const { return false; }
  virtual std::optional<FileStatus> status_of(const std::string& path) const = 0;
  /// The absolute path with every link resolved. Nothing when it does not exist.
  virtual std::optional<std::string> resolve(const std::string& path) const = 0;
  /// In any order.
  virtual FolderListing list(const std::string& folder) const = 0;
  /// Reads a regular file of at most `most_bytes`. Never blocks on a pipe or a device.
  virtual FileBytes read(const std::string& path, std::size_t most_bytes) const = 0;

  /// Each is a path, and the most bytes to read of it.
  using Reads = std::vector<std::pair<std::string, std::size_t>>;
  /// Returns what fetches the files, in their order. A host may start on them meanwhile.
  virtual std::function<std::vector<FileBytes>()> read_ahead(Reads reads) const;

  /// Asks to hear of changes to the folder's own entries. False when it has to be polled instead.
  virtual bool watch(const std::string& /*folder*/) { return false; }
  virtual void keep_watches(const std::function<bool(const std::string& folder)>& /*is_wanted*/) {}

  /// For a command that keeps running, as `export --watch` does. Blocks until a watched folder changes, and returns the
  /// paths. Returns no paths when it is time to poll, so a host without watches only sleeps, for 100 ms or so.
  /// Nothing ends the command: the host cannot wait, or wants no more.
  virtual std::optional<std::vector<std::string>> await_changes() = 0;

  // Only commands write, and only through write_steps. Unless a host says otherwise, its files cannot be written.
  /// The folder above it exists. Fails when the name is taken.
  virtual Result<> make_folder(const std::string& /*path*/) { return cannot_write(); }
  /// A new file.
  virtual Result<> write(const std::string& /*path*/, std::string_view /*bytes*/) { return cannot_write(); }
  /// Moves a file or a folder in one step, and follows no link at either name. A file that it replaces hands on its
  /// permissions.
  virtual Result<> rename(const std::string& /*from*/, const std::string& /*to*/) { return cannot_write(); }
  /// A file, a link or an empty folder, if there is one.
  virtual Result<> remove(const std::string& /*path*/) { return cannot_write(); }

  // What the lock needs to know of the commands that share the disk. Unless a host says otherwise, there is only one.
  virtual std::int32_t process_id() const { return 1; }
  virtual bool is_running(std::int32_t /*process*/) const { return false; }
  virtual void pause(int /*milliseconds*/) {}
  /// While this is on, Ctrl+C and its like do not end the process.
  virtual void hold_signals(bool /*is_held*/) {}

 private:
  static Failure cannot_write() { return {"these files can only be read"}; }
};

/// In byte order, like the index's maps, which a large folder then fills from one end.
FolderListing list_in_order(const FileSystem& files, const std::string& folder);

/// The absolute path with every link resolved. What does not exist of it is kept as written.
std::string real_path(const FileSystem& files, const std::string& path);
/// The same for a path that leads to this type of thing. Nothing for any other.
std::optional<std::string> resolve_path_to(const FileSystem& files, Entry::Type type, const std::string& path);
/// An absolute path in the letter case that its folders list, which differs only on a disk that ignores case.
std::string in_listed_case(const FileSystem& files, const std::string& path);

/// Decodes what was read, and notes its encoding or its failure in `entry`.
std::string text_of(FileBytes file, Entry& entry);
Failure too_large(std::size_t most_bytes);

}  // namespace opengdd
