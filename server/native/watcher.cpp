#include "server/native/watcher.hpp"

#ifdef __linux__

#include <linux/magic.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <cstring>

#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// On any other disk, be it a network's, a container host's or behind FUSE, inotify accepts a watch but never hears
/// what is changed from the other side.
bool is_on_local_disk(const std::string& folder) {
  constexpr auto kLocalTypes = std::to_array<std::uint32_t>(
      {EXT4_SUPER_MAGIC, BTRFS_SUPER_MAGIC, XFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC,
       MSDOS_SUPER_MAGIC, 0x2FC12FC1 /* ZFS */, 0xCA451A4E /* bcachefs */});
  struct statfs disk {};
  return statfs(folder.c_str(), &disk) == 0 && is_among(static_cast<std::uint32_t>(disk.f_type), kLocalTypes);
}

}  // namespace

Watcher::Watcher() : descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

Watcher::~Watcher() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool Watcher::watch(const std::string& folder) {
  constexpr std::uint32_t kEvents =
      IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
  const int watch = is_on_local_disk(folder) ? inotify_add_watch(descriptor_, folder.c_str(), kEvents) : -1;
  if (watch >= 0) folders_[watch] = folder;
  return watch >= 0;
}

void Watcher::keep_only(const std::function<bool(const std::string&)>& is_wanted) {
  std::erase_if(folders_, [&](const auto& watch) {
    if (is_wanted(watch.second)) return false;
    inotify_rm_watch(descriptor_, watch.first);
    return true;
  });
}

bool Watcher::await_event(std::chrono::milliseconds most) const {
  pollfd events{descriptor_, POLLIN, 0};
  return poll(&events, 1, static_cast<int>(most.count())) > 0;
}

std::vector<std::string> Watcher::take_changes() {
  std::vector<std::string> paths;
  std::array<char, 65536> events{};
  for (std::size_t offset = 0, size = 0;;) {
    if (offset == size) {
      offset = 0;
      size = static_cast<std::size_t>(std::max<ssize_t>(0, read(descriptor_, events.data(), events.size())));
      if (size == 0) return paths;
    }
    inotify_event event{};
    std::memcpy(&event, &events.at(offset), sizeof event);
    if ((event.mask & IN_Q_OVERFLOW) != 0) {
      for (const auto& [watch, folder] : folders_) paths.push_back(folder);
    } else if (const auto folder = folders_.find(event.wd); folder != folders_.end()) {
      paths.push_back(join_path(folder->second, event.len == 0 ? "" : &events.at(offset + sizeof event)));
      if ((event.mask & IN_IGNORED) != 0) folders_.erase(folder);
    }
    offset += sizeof event + event.len;
  }
}

}  // namespace opengdd

#else

#include <thread>

namespace opengdd {

Watcher::Watcher() = default;
Watcher::~Watcher() = default;
bool Watcher::watch(const std::string& /*folder*/) { return false; }
void Watcher::keep_only(const std::function<bool(const std::string&)>& /*is_wanted*/) {}
std::vector<std::string> Watcher::take_changes() { return {}; }

bool Watcher::await_event(std::chrono::milliseconds most) const {
  std::this_thread::sleep_for(most);
  return false;
}

}  // namespace opengdd

#endif
