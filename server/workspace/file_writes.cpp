#include "server/workspace/file_writes.hpp"

#include <limits>

#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Undoes what it has done unless it is told to keep it.
class Transaction {
 public:
  explicit Transaction(FileSystem& files) : files_(files) {}
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    for (auto step = undo_steps_.rbegin(); step != undo_steps_.rend(); ++step) (*step)();
  }

  /// Does all that can fail for want of room or of permission, and changes no file yet.
  std::optional<Failure> prepare(const std::string& path, const std::string& bytes) {
    if (auto failure = make_folders(parent_path(path))) return failure;
    undo_steps_.emplace_back([this, path] { files_.remove(draft_of(path)); });
    return files_.write(draft_of(path), bytes);
  }

  std::optional<Failure> perform(const std::string& path, bool is_removal) {
    std::optional<std::string> old;
    if (files_.status_of(path)) {
      FileBytes file = files_.read(path, std::numeric_limits<std::uint32_t>::max());
      if (file.failure) return file.failure;
      old = std::move(file.bytes);
    }
    if (auto failure = is_removal ? files_.remove(path) : files_.replace(path, draft_of(path))) return failure;
    undo_steps_.emplace_back([this, path, old = std::move(old)] {
      if (!old) {
        files_.remove(path);
      } else if (!files_.write(draft_of(path), *old)) {
        files_.replace(path, draft_of(path));
      }
    });
    return std::nullopt;
  }

  void keep() { undo_steps_.clear(); }

 private:
  /// Named like a swap file, so that a running server passes over it.
  static std::string draft_of(const std::string& path) {
    return join_path(parent_path(path), fmt::format(".{}.opengdd.swp", after_last(path, '/')));
  }

  std::optional<Failure> make_folders(const std::string& folder) {
    if (folder.empty() || files_.status_of(folder)) return std::nullopt;
    if (auto failure = make_folders(parent_path(folder))) return failure;
    undo_steps_.emplace_back([this, folder] { files_.remove(folder); });
    return files_.make_folder(folder);
  }

  FileSystem& files_;
  std::vector<std::function<void()>> undo_steps_;
};

}  // namespace

std::optional<Failure> write_files(FileSystem& files, const std::vector<FileWrite>& writes) {
  const auto blame = [](const FileWrite& write, const Failure& failure) {
    return Failure{fmt::format("cannot {} {}: {}", write.bytes ? "write" : "remove", write.path, failure.reason)};
  };
  Transaction transaction(files);
  for (const FileWrite& write : writes) {
    if (!write.bytes) continue;
    if (const auto failure = transaction.prepare(real_path(files, write.path), *write.bytes))
      return blame(write, *failure);
  }
  for (const FileWrite& write : writes) {
    const std::string path = write.bytes ? real_path(files, write.path) : write.path;
    if (const auto failure = transaction.perform(path, !write.bytes)) return blame(write, *failure);
  }
  transaction.keep();
  return std::nullopt;
}

}  // namespace opengdd
