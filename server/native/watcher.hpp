#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace opengdd {

/// Hears of changes inside folders, where the system can tell: inotify on Linux's local disks.
/// A folder that cannot be watched has to be polled.
class Watcher {
 public:
  Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  /// Watches the folder's own entries. False when that is not possible.
  bool watch(const std::string& folder);
  void keep_only(const std::function<bool(const std::string& folder)>& is_wanted);

  /// Becomes readable when there are changes; negative when there never will be any.
  int descriptor() const { return descriptor_; }
  /// Blocks until there are changes, or else for `most`, and says whether there are.
  bool await_event(std::chrono::milliseconds most) const;
  /// The paths that have changed. After lost events, every watched folder.
  std::vector<std::string> take_changes();

 private:
  int descriptor_ = -1;
  std::map<int, std::string> folders_;
};

}  // namespace opengdd
