#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/workspace/file_system.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {

/// A disk in memory. Its current folder is its root. Nothing on it can be watched, so a session polls it.
class MemoryFiles final : public FileSystem {
 public:
  /// With the folders above it.
  void put(const std::string& path, std::string bytes);
  void put_all(const std::string& folder, const Files& files);
  /// A file, or a folder with all in it.
  void erase(const std::string& path);
  void move(const std::string& from, const std::string& to);
  /// By their paths below `folder`.
  Files files_in(const std::string& folder) const;
  /// Of every file and folder.
  std::set<std::string> paths() const;

  std::optional<FileStatus> status_of(const std::string& path) const override;
  std::optional<std::string> resolve(const std::string& path) const override;
  FolderListing list(const std::string& folder) const override;
  FileBytes read(const std::string& path, std::size_t most_bytes) const override;
  bool watch(const std::string& /*folder*/) override { return pretends_to_watch; }
  std::optional<std::vector<std::string>> await_changes() override;
  Result<> make_folder(const std::string& path) override;
  Result<> write(const std::string& path, std::string_view bytes) override;
  Result<> rename(const std::string& from, const std::string& to) override;
  Result<> remove(const std::string& path) override;
  std::int32_t process_id() const override { return process; }
  bool is_running(std::int32_t other) const override { return running.contains(other); }
  void pause(int /*milliseconds*/) override { while_paused(); }
  void hold_signals(bool is_held) override { holds_signals = is_held; }

  /// One runs each time that a command waits for changes. After the last, the command is ended.
  std::deque<std::function<void()>> while_waiting;
  bool ignores_case = false;
  /// Accepts watches and never reports, as a watch does when a folder above it is moved.
  bool pretends_to_watch = false;
  std::set<std::string> read_only;
  mutable std::size_t bytes_read = 0;

  /// Runs before each change that a command makes to the disk, and may make it fail.
  std::function<Result<>()> before_change = [] { return Result<>(); };
  std::function<void()> while_paused = [] {};
  std::int32_t process = 1;
  /// The other processes.
  std::set<std::int32_t> running;
  bool holds_signals = false;

 private:
  struct Node {
    /// Nothing for a folder.
    std::optional<std::string> bytes;
    std::uint64_t identity = 0;
    std::uint64_t changed = 0;
  };

  const Node* find(const std::string& path) const;
  void add(const std::string& path, std::optional<std::string> bytes);

  std::map<std::string, Node> nodes_{{"/", {}}};
  std::uint64_t changes_ = 0;
};

}  // namespace opengdd::testing
