#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/native/process.hpp"
#include "server/native/watcher.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

/// The machine's own files. disk_posix.cpp and disk_windows.cpp each hold the reading half for one system.
class Disk final : public FileSystem {
 public:
  bool has_drives() const override;
  std::optional<FileStatus> status_of(const std::string& path) const override;
  std::optional<std::string> resolve(const std::string& path) const override;
  FolderListing list(const std::string& folder) const override;
  FileBytes read(const std::string& path, std::size_t most_bytes) const override;
  std::function<std::vector<FileBytes>()> read_ahead(Reads reads) const override;

  bool watch(const std::string& folder) override { return watcher().watch(folder); }
  void keep_watches(const std::function<bool(const std::string&)>& is_wanted) override {
    watcher().keep_only(is_wanted);
  }
  std::optional<std::vector<std::string>> await_changes() override;
  Watcher& watcher() { return watcher_ ? *watcher_ : watcher_.emplace(); }

  Result<> make_folder(const std::string& path) override;
  Result<> write(const std::string& path, std::string_view bytes) override;
  Result<> rename(const std::string& from, const std::string& to) override;
  Result<> remove(const std::string& path) override;

  std::int32_t process_id() const override { return own_process_id(); }
  bool is_running(std::int32_t process) const override { return is_process_alive(process); }
  void pause(int milliseconds) override;
  void hold_signals(bool is_held) override { hold_ending_signals(is_held); }

 private:
  /// A system has few of these to give, and most commands need none.
  std::optional<Watcher> watcher_;
  std::optional<std::chrono::steady_clock::time_point> last_poll_;
};

/// For the standard library, which on Windows does not take UTF-8 names.
std::filesystem::path filesystem_path(const std::string& path);

}  // namespace opengdd
