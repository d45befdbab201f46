#pragma once

#include <emscripten/val.h>

#include <optional>
#include <string>
#include <vector>

#include "server/workspace/file_system.hpp"

namespace opengdd {

/// The `Files` of module.ts.
class ScriptFiles final : public FileSystem {
 public:
  explicit ScriptFiles(emscripten::val files);

  bool has_drives() const override { return has_drives_; }
  bool is_virtual() const override { return is_virtual_; }
  std::optional<FileStatus> status_of(const std::string& path) const override;
  std::optional<std::string> resolve(const std::string& path) const override;
  FolderListing list(const std::string& folder) const override;
  FileBytes read(const std::string& path, std::size_t most_bytes) const override;

  /// An editor tells of every change to its virtual files. A disk is polled.
  bool watch(const std::string& /*folder*/) override { return is_virtual_; }

  std::optional<std::vector<std::string>> await_changes() override;
  Result<> make_folder(const std::string& path) override;
  Result<> write(const std::string& path, std::string_view bytes) override;
  Result<> rename(const std::string& from, const std::string& to) override;
  Result<> remove(const std::string& path) override;

  std::int32_t process_id() const override;
  bool is_running(std::int32_t process) const override;
  void pause(int milliseconds) override;
  void hold_signals(bool is_held) override;

 private:
  emscripten::val files_;
  /// Undefined where no other command shares the files.
  emscripten::val processes_;
  bool has_drives_;
  bool is_virtual_;
};

}  // namespace opengdd
