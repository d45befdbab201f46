#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <system_error>

#include "core/text/strings.hpp"
#include "server/native/disk.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

Failure last_posix_error() { return {ascii_lower(std::generic_category().message(errno))}; }

Stamp stamp_of(const struct stat& info) {
#ifdef __APPLE__
  const timespec changed = info.st_ctimespec;
#else
  const timespec changed = info.st_ctim;
#endif
  return {static_cast<std::uint64_t>(changed.tv_sec), static_cast<std::uint64_t>(changed.tv_nsec),
          static_cast<std::uint64_t>(info.st_size), info.st_ino};
}

FileStatus status_of_mode(unsigned mode) {
  if (S_ISREG(mode)) return {Entry::Type::File};
  return {S_ISDIR(mode) ? Entry::Type::Folder : Entry::Type::Special, S_ISLNK(mode)};
}

FileBytes read_open_file(int descriptor, std::size_t most_bytes) {
  struct stat info {};
  if (fstat(descriptor, &info) != 0) return {"", last_posix_error()};
  FileBytes file{"", std::nullopt, stamp_of(info)};
  const auto size = static_cast<std::size_t>(info.st_size);
  if (!S_ISREG(info.st_mode)) return {"", Failure{"it is not an ordinary file"}, file.stamp};
  if (size > most_bytes) return {"", too_large(most_bytes), file.stamp};

  // A file that changes meanwhile gets a new stamp, and is read again.
  file.bytes.resize(size);
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t count = read(descriptor, &file.bytes[filled], size - filled);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return {"", last_posix_error(), file.stamp};
    if (count == 0) break;
    filled += static_cast<std::size_t>(count);
  }
  file.bytes.resize(filled);
  return file;
}

}  // namespace

std::filesystem::path filesystem_path(const std::string& path) { return path; }

bool Disk::has_drives() const { return false; }

std::optional<FileStatus> Disk::status_of(const std::string& path) const {
  struct stat info {};
  if (lstat(path.c_str(), &info) != 0) return std::nullopt;
  FileStatus status = status_of_mode(info.st_mode);
  status.stamp = stamp_of(info);
  status.identity = info.st_ino;
  status.is_read_only = (info.st_mode & S_IWUSR) == 0;
  return status;
}

FolderListing Disk::list(const std::string& folder) const {
  // Through the dot, so that a folder which can be listed but not entered fails here instead of looking empty.
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(join_path(folder, ".").c_str()), closedir);
  if (!stream) return {{}, last_posix_error()};
  FolderListing listing;
  while (const dirent* entry = readdir(stream.get())) {
    std::string name = static_cast<const char*>(entry->d_name);
    if (name == "." || name == "..") continue;
    const auto status = entry->d_type == DT_UNKNOWN ? status_of(join_path(folder, name))
                                                    : status_of_mode(DTTOIF(static_cast<unsigned>(entry->d_type)));
    if (status) listing.entries.emplace_back(std::move(name), *status);
  }
  return listing;
}

FileBytes Disk::read(const std::string& path, std::size_t most_bytes) const {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return {"", last_posix_error()};
  FileBytes file = read_open_file(descriptor, most_bytes);
  close(descriptor);
  return file;
}

std::optional<std::string> Disk::resolve(const std::string& path) const {
  std::array<char, PATH_MAX> resolved{};
  return realpath(path.c_str(), resolved.data()) == nullptr ? std::nullopt
                                                            : std::optional<std::string>(resolved.data());
}

}  // namespace opengdd

#endif
