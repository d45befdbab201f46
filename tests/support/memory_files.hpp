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

  std::optional<FileStatus> status_of(const std::string& path) const override;
  std::optional<std::string> resolve(const std::string& path) const override;
  FolderListing list(const std::string& folder) const override;
  FileBytes read(const std::string& path, std::size_t most_bytes) const override;
  bool watch(const std::string& /*folder*/) override { return pretends_to_watch; }
  std::optional<std::vector<std::string>> await_changes() override;
  std::optional<Failure> make_folder(const std::string& path) override;
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override;
  std::optional<Failure> replace(const std::string& path, const std::string& fresh) override;
  std::optional<Failure> remove(const std::string& path) override;

  /// One runs each time that a command waits for changes. After the last, the command is ended.
  std::deque<std::function<void()>> while_waiting;
  bool ignores_case = false;
  /// Accepts watches and never reports, as a watch does when a folder above it is moved.
  bool pretends_to_watch = false;
  /// No file can take the place of these.
  std::set<std::string> read_only;
  mutable std::size_t bytes_read = 0;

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
