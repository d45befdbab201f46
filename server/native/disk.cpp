#include "server/native/disk.hpp"

#include <cerrno>
#include <fstream>
#include <future>
#include <thread>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Result<> outcome_of_error(std::error_code error) {
  if (error) return Failure{ascii_lower(error.message())};
  return {};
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

Result<> Disk::make_folder(const std::string& path) {
  std::error_code error;
  const bool is_new = std::filesystem::create_directory(filesystem_path(path), error);
  return outcome_of_error(is_new || error ? error : std::make_error_code(std::errc::file_exists));
}

Result<> Disk::write(const std::string& path, std::string_view bytes) {
  errno = 0;
  std::ofstream file(filesystem_path(path), std::ios::binary);
  file << bytes;
  file.close();
  return file ? Result<>() : outcome_of_error({errno == 0 ? EIO : errno, std::generic_category()});
}

Result<> Disk::rename(const std::string& from, const std::string& to) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status old = fs::symlink_status(filesystem_path(to), error);
  if (fs::is_regular_file(old)) fs::permissions(filesystem_path(from), old.permissions(), error);
  fs::rename(filesystem_path(from), filesystem_path(to), error);
  return outcome_of_error(error);
}

Result<> Disk::remove(const std::string& path) {
  std::error_code error;
  std::filesystem::remove(filesystem_path(path), error);
  return outcome_of_error(error);
}

void Disk::pause(int milliseconds) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }

}  // namespace opengdd
