#include "server/native/disk.hpp"

#include <cerrno>
#include <fstream>
#include <future>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::optional<Failure> failure_of(std::error_code error) {
  return error ? std::optional(Failure{ascii_lower(error.message())}) : std::nullopt;
}

}  // namespace

std::function<std::vector<FileBytes>()> Disk::read_ahead(Reads reads) const {
  const auto policy = reads.empty() ? std::launch::deferred : std::launch::async | std::launch::deferred;
  auto reading = std::make_shared<std::future<std::vector<FileBytes>>>(
      std::async(policy, FileSystem::read_ahead(std::move(reads))));
  return [reading] { return reading->get(); };
}

std::optional<std::vector<std::string>> Disk::await_changes() {
  using std::chrono::milliseconds;
  const auto now = std::chrono::steady_clock::now;
  // Polls less often when it is costly.
  const auto cost = std::chrono::duration_cast<milliseconds>(last_poll_ ? now() - *last_poll_ : milliseconds(0));
  std::vector<std::string> paths;
  // A save in several steps is read once, and whole, unless the steps never end.
  constexpr milliseconds kQuiet(2);
  const milliseconds patience = std::clamp(cost * 20, milliseconds(100), milliseconds(1000));
  const auto deadline = now() + patience;
  for (milliseconds wait = patience; watcher().await_event(wait); wait = kQuiet) {
    std::ranges::move(watcher().take_changes(), std::back_inserter(paths));
    if (now() > deadline) break;
  }
  last_poll_ = now();
  return paths;
}

std::optional<Failure> Disk::make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directory(filesystem_path(path), error);
  return failure_of(error);
}

std::optional<Failure> Disk::write(const std::string& path, std::string_view bytes) {
  errno = 0;
  std::ofstream file(filesystem_path(path), std::ios::binary);
  file << bytes;
  file.close();
  return file ? std::nullopt : failure_of({errno == 0 ? EIO : errno, std::generic_category()});
}

std::optional<Failure> Disk::replace(const std::string& path, const std::string& fresh) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (const fs::file_status old = fs::status(filesystem_path(path), error); fs::exists(old)) {
    // A rename would get past the mark, which is how version control says that a file is not checked out.
    if ((old.permissions() & fs::perms::owner_write) == fs::perms::none) return Failure{"it is read-only"};
    fs::permissions(filesystem_path(fresh), old.permissions(), error);
  }
  fs::rename(filesystem_path(fresh), filesystem_path(path), error);
  return failure_of(error);
}

std::optional<Failure> Disk::remove(const std::string& path) {
  std::error_code error;
  std::filesystem::remove(filesystem_path(path), error);
  return failure_of(error);
}

}  // namespace opengdd
