#include "server/workspace/write_lock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

// In milliseconds.
constexpr int kLockPause = 20;
constexpr int kLongestStandstill = 10'000;

class HeldSignals {
 public:
  explicit HeldSignals(FileSystem& files) : files_(files) { files_.hold_signals(true); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { files_.hold_signals(false); }

 private:
  FileSystem& files_;
};

/// The processes that have a work folder in `folder`.
std::vector<std::int32_t> writers_in(const FileSystem& files, const std::string& folder) {
  std::vector<std::int32_t> writers;
  for (const auto& [name, status] : files.list(folder).entries) {
    const auto process = process_of_work_folder(name);
    if (process && status.type == Entry::Type::Folder) writers.push_back(*process);
  }
  return writers;
}

class WriteLock {
 public:
  WriteLock(FileSystem& files, const std::string& folder)
      : files_(files), folder_(folder), own_(work_folder_of(files.process_id())), journal_(files, folder, own_) {}

  Result<bool> await_others() {
    bool has_undone = false;
    for (auto writers = rivals(); !writers.empty(); writers = rivals()) {
      // A folder under our own name is an earlier process's, and is in the way of taking over any other.
      const std::int32_t writer = is_among(files_.process_id(), writers) ? files_.process_id() : writers.front();
      if (!is_abandoned(writer)) continue;
      const auto undone = take_over(writer);
      if (!undone) return undone.error();
      has_undone = has_undone || *undone;
    }
    return has_undone;
  }

  Result<> run(const std::function<Result<>(Journal&)>& write) {
    while (true) {
      if (const auto awaited = await_others(); !awaited) return awaited.error();
      if (auto outcome = try_to_run(write)) return *std::move(outcome);
      // Two that met wait for different times.
      constexpr std::int32_t kSpread = 29;
      files_.pause(1 + (files_.process_id() % kSpread));
    }
  }

 private:
  std::string work_folder_of(std::int32_t process) const { return join_path(folder_, work_folder_name(process)); }

  std::vector<std::int32_t> rivals() const {
    std::vector<std::int32_t> writers = writers_in(files_, folder_);
    std::erase_if(writers, [&](std::int32_t writer) { return leftovers_.contains(writer); });
    return writers;
  }

  /// Nothing when another command asked for the lock at the same moment.
  std::optional<Result<>> try_to_run(const std::function<Result<>(Journal&)>& write) {
    const HeldSignals held(files_);
    if (const auto made = files_.make_folder(own_); !made)
      return Result<>(Failure{fmt::format("cannot write in {}: {}", folder_, made.error().reason)});
    std::optional<Result<>> outcome;
    if (std::ranges::all_of(rivals(), [&](std::int32_t writer) { return writer == files_.process_id(); }))
      outcome = write(journal_);
    if (!journal_.is_open()) discard_own();
    return outcome;
  }

  /// Waits for as long as the writer is at work. False when it has finished.
  bool is_abandoned(std::int32_t writer) {
    std::optional<Stamp> stamp;
    for (int still = 0; still < kLongestStandstill; still += kLockPause) {
      const auto status = files_.status_of(work_folder_of(writer));
      if (writer == files_.process_id() || !files_.is_running(writer)) return true;
      if (!status) return false;
      if (std::exchange(stamp, status->stamp) != status->stamp) still = 0;
      files_.pause(kLockPause);
    }
    return true;
  }

  /// True if a change was undone. Of all who try, the rename succeeds for one.
  Result<bool> take_over(std::int32_t writer) {
    const HeldSignals held(files_);
    const std::string theirs = work_folder_of(writer);
    if (const auto taken = theirs == own_ ? Result<>() : files_.rename(theirs, own_); !taken) {
      if (Journal(files_, folder_, theirs).is_open()) return cannot_undo(theirs, taken.error());
      leftovers_.insert(writer);
      return false;
    }
    const bool was_open = journal_.is_open();
    if (const auto undone = journal_.recover(); !undone) return cannot_undo(own_, undone.error());
    discard_own();
    if (files_.status_of(own_)) leftovers_.insert(files_.process_id());
    return was_open;
  }

  static Failure cannot_undo(const std::string& work_folder, const Failure& cause) {
    return {fmt::format(
        "an earlier command was cut short, and its change cannot be undone: {}. Put that right and try again, or "
        "move {} away to keep the files as they are.",
        cause.reason, work_folder)};
  }

  /// What cannot be removed is harmless, and is left to a later command.
  void discard_own() {
    for (const auto& [name, status] : files_.list(own_).entries)
      static_cast<void>(files_.remove(join_path(own_, name)));
    static_cast<void>(files_.remove(own_));
  }

  FileSystem& files_;
  std::string folder_;
  std::string own_;
  Journal journal_;
  /// Abandoned work folders that hold no change, and cannot be removed.
  std::set<std::int32_t> leftovers_;
};

}  // namespace

bool is_being_written(const FileSystem& files, const std::string& folder) { return !writers_in(files, folder).empty(); }

Result<bool> await_writers(FileSystem& files, const std::string& folder) {
  return WriteLock(files, folder).await_others();
}

Result<> with_write_lock(FileSystem& files, const std::string& folder, const std::function<Result<>(Journal&)>& write) {
  return WriteLock(files, folder).run(write);
}

}  // namespace opengdd
