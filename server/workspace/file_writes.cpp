#include "server/workspace/file_writes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"
#include "server/workspace/write_lock.hpp"

namespace opengdd {
namespace {

bool holds_read_only_file(const FileSystem& files, const std::string& path) {
  const FileStatus status = files.status_of(path).value_or(FileStatus());
  if (status.type != Entry::Type::Folder) return status.is_read_only;
  return std::ranges::any_of(files.list(path).entries, [&](const auto& entry) {
    return holds_read_only_file(files, join_path(path, entry.first));
  });
}

/// The work of `write_steps` once it has the lock.
class Transaction {
 public:
  Transaction(FileSystem& files, std::string folder) : files_(files), folder_(std::move(folder)) {}

  Result<> run(Journal& journal, std::vector<FileStep> wanted) {
    for (FileStep& step : wanted) {
      if (const auto admitted = admit(step); !admitted) return blame(step, admitted.error());
      steps_.push_back(std::move(step));
    }
    if (const auto begun = journal.begin(steps_); !begun) return blame(steps_.back(), begun.error());
    auto outcome = perform_all(journal);
    if (outcome) return outcome;
    if (const auto undone = journal.undo(steps_); !undone)
      outcome.error().reason += fmt::format(". {}, so the next command will try that again.", undone.error().reason);
    return outcome;
  }

 private:
  std::string on_disk(std::string_view path) const { return join_path(folder_, path); }

  Failure blame(const FileStep& step, const Failure& cause) const {
    const std::string_view verb = step.kind == FileStep::Kind::Move ? "move" : "write";
    return {fmt::format("cannot {} {}: {}", step.kind == FileStep::Kind::Remove ? "remove" : verb, on_disk(step.path),
                        cause.reason)};
  }

  static Failure changed_meanwhile() { return {"it has changed since it was read. Try again."}; }

  /// Finds all that can be known to fail before any file is touched.
  Result<> admit(const FileStep& step) {
    if (auto ready = prepare_way_to(step.path); !ready) return ready;
    const std::string path = on_disk(step.path);
    const auto status = files_.status_of(path);
    if (status && status->is_link) return Failure{"it is a link. Put the file itself in its place."};
    if (step.kind == FileStep::Kind::Create) return claim(step.path);
    // A rename would get past the mark, which is how version control says that a file is not checked out.
    if (holds_read_only_file(files_, path)) return Failure{"it is read-only"};
    if (!status) return changed_meanwhile();
    if (step.kind == FileStep::Kind::Move) return prepare_way_to(step.after).and_then([&] { return claim_for(step); });
    stamps_[step.path] = status->stamp;
    return holds_bytes(files_, path, step.before) ? Result<>() : Result<>(changed_meanwhile());
  }

  /// Adds a step for each folder that is missing.
  Result<> prepare_way_to(const std::string& path) {
    if (path.empty() || path.starts_with('/') || is_among("..", split(path, '/')))
      return Failure{"it lies outside the folder"};
    const std::string folder = parent_path(path);
    if (folder.empty() || !known_folders_.insert(folder).second) return {};
    if (auto ready = prepare_way_to(folder); !ready) return ready;
    const auto status = files_.status_of(on_disk(folder));
    if (!status) steps_.push_back({FileStep::Kind::MakeFolder, folder});
    if (!status || status->type == Entry::Type::Folder) return {};
    return Failure{folder + (status->is_link ? " is a link. Put the folder itself in its place." : " is not a folder")};
  }

  Result<> claim(const std::string& path) {
    if (files_.status_of(on_disk(path)) || !claimed_.insert(path).second)
      return Failure{fmt::format("the name {} is taken", after_last(path, '/'))};
    return {};
  }

  /// On a disk that ignores case, a file's own name in another case looks taken.
  Result<> claim_for(const FileStep& move) {
    const bool is_same_file = equals_ignoring_case(move.path, move.after) &&
                              in_listed_case(files_, on_disk(move.path)) == in_listed_case(files_, on_disk(move.after));
    return is_same_file ? Result<>() : claim(move.after);
  }

  /// An editor takes no lock, and may have saved while the earlier steps were made.
  bool is_still_as_admitted(const FileStep& step) const {
    if (step.kind == FileStep::Kind::MakeFolder) return true;
    if (step.kind == FileStep::Kind::Move)
      return !claimed_.contains(step.after) || !files_.status_of(on_disk(step.after));
    const auto status = files_.status_of(on_disk(step.path));
    if (step.kind == FileStep::Kind::Create) return !status;
    // The stamp also changes when a second name of the same file is replaced.
    return status && (status->stamp == stamps_.at(step.path) || holds_bytes(files_, on_disk(step.path), step.before));
  }

  Result<> perform_all(Journal& journal) {
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      const FileStep& step = steps_[index];
      if (!is_still_as_admitted(step)) return blame(step, changed_meanwhile());
      if (const auto done = journal.perform(step, index); !done) return blame(step, done.error());
    }
    return journal.commit().map_error([&](const Failure& cause) { return blame(steps_.back(), cause); });
  }

  FileSystem& files_;
  std::string folder_;
  std::vector<FileStep> steps_;
  std::map<std::string, std::optional<Stamp>> stamps_;
  std::set<std::string> known_folders_;
  std::set<std::string> claimed_;
};

/// Adds the folders that it makes to `made`, the outermost first.
Result<> make_folders(FileSystem& files, const std::string& folder, std::vector<std::string>& made) {
  if (folder.empty() || files.status_of(folder)) return {};
  if (auto above = make_folders(files, parent_path(folder), made); !above) return above;
  if (const auto outcome = files.make_folder(folder); outcome) {
    made.push_back(folder);
  } else if (!files.status_of(folder)) {
    return Failure{fmt::format("cannot write {}: {}", folder, outcome.error().reason)};
  }
  return {};
}

}  // namespace

Result<> write_steps(FileSystem& files, const std::string& folder, std::vector<FileStep> steps) {
  if (steps.empty()) return {};
  std::vector<std::string> made;
  auto outcome = make_folders(files, folder, made).and_then([&] {
    return with_write_lock(files, folder,
                           [&](Journal& journal) { return Transaction(files, folder).run(journal, std::move(steps)); });
  });
  for (; !outcome && !made.empty(); made.pop_back()) static_cast<void>(files.remove(made.back()));
  return outcome;
}

Result<> write_files(FileSystem& files, std::vector<FileWrite> writes) {
  if (writes.empty()) return {};
  const std::string folder = parent_path(real_path(files, writes.front().path));
  // What is there now must be whole before it is read.
  if (const auto awaited = await_writers(files, folder); !awaited) return awaited.error();
  std::vector<FileStep> steps;
  for (FileWrite& write : writes) {
    const std::string path = real_path(files, write.path);
    if (parent_path(path) != folder)
      return Failure{fmt::format("cannot write {}: it leads out of {}", write.path, folder)};
    const bool exists = files.status_of(path).has_value();
    FileBytes old = exists ? files.read(path, kMostWrittenBytes) : FileBytes();
    if (old.failure) return Failure{fmt::format("cannot write {}: {}", write.path, old.failure->reason)};
    steps.push_back({exists ? FileStep::Kind::Replace : FileStep::Kind::Create, std::string(after_last(path, '/')),
                     std::move(old.bytes), std::move(write.bytes)});
  }
  return write_steps(files, folder, std::move(steps));
}

}  // namespace opengdd
