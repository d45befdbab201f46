#pragma once

// Every path in the server is UTF-8 with forward slashes. Nothing here throws.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/index/file.hpp"

namespace opengdd {

#ifdef _WIN32
constexpr bool kPathsHaveDrives = true;
#else
constexpr bool kPathsHaveDrives = false;
#endif

/// Differs whenever a file has been written or replaced.
using Stamp = std::array<std::uint64_t, 4>;

/// Of the path itself: a link is not followed, and has the type Special.
struct FileStatus {
  Entry::Type type = Entry::Type::Special;
  bool is_link = false;
  /// Empty in a listing on systems where it would cost a further call.
  std::optional<Stamp> stamp;
};

std::optional<FileStatus> status_of(const std::string& path);

struct FolderListing {
  std::vector<std::pair<std::string, FileStatus>> entries;
  std::string problem;
};

/// In the system's own order.
FolderListing list_folder_unsorted(const std::string& path);
/// In byte order, like the index's maps, which a large folder then fills from one end.
FolderListing list_folder(const std::string& path);

struct FileBytes {
  std::string bytes;
  std::string problem;
  Stamp stamp{};
};

/// Reads a regular file of at most `most_bytes`. Never blocks on a pipe or a device.
FileBytes read_file(const std::string& path, std::size_t most_bytes);
/// Decodes what was read, and notes its encoding or its problem in `entry`.
std::string text_of(FileBytes file, Entry& entry);

/// The absolute path with every link resolved. What does not exist of it is kept as written.
std::string real_path(const std::string& path);
/// The same for a path that exists; nothing for one that does not.
std::optional<std::string> resolve_existing_path(const std::string& path);

/// The same, provided that it leads to this type of thing.
std::optional<std::string> resolve_path_to(Entry::Type type, const std::string& path);

/// For the standard library's streams, which on Windows do not take UTF-8 names.
std::filesystem::path filesystem_path(const std::string& path);

/// The Entry::problem of a file over its limit.
std::string too_large_problem(std::size_t most_bytes);

std::string join_path(std::string_view folder, std::string_view name);
/// Empty above the root.
std::string parent_path(std::string_view path);
/// The part of `path` below `folder`, which is empty for the folder itself; nothing when it lies elsewhere.
std::optional<std::string_view> path_below(std::string_view folder, std::string_view path);

}  // namespace opengdd
