#include "server/workspace/journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kJournalFile = "journal";
constexpr std::string_view kSpareFile = "spare";
/// In the order of FileStep::Kind.
constexpr std::string_view kStepLetters = "dcrxm";

/// A step is its letter and three fields, each of which is a size, a colon and that many bytes.
std::string journal_text(std::span<const FileStep> steps) {
  std::string text;
  for (const FileStep& step : steps) {
    text += kStepLetters[static_cast<std::size_t>(step.kind)];
    for (const std::string* field : {&step.path, &step.before, &step.after})
      text.append(std::to_string(field->size())).append(":").append(*field);
  }
  return text;
}

bool take_journal_field(std::string_view& text, std::string& field) {
  const std::size_t digits = skip_while(text, 0, is_digit);
  const std::size_t size = parse_unsigned(text.substr(0, digits)).value_or(UINT32_MAX);
  if (peek(text, digits) != ':' || size >= text.size() - digits) return false;
  field = text.substr(digits + 1, size);
  text.remove_prefix(digits + 1 + size);
  return true;
}

std::optional<std::vector<FileStep>> steps_in_journal(std::string_view text) {
  std::vector<FileStep> steps;
  while (!text.empty()) {
    const std::size_t kind = kStepLetters.find(text.front());
    if (kind == kNotFound) return std::nullopt;
    text.remove_prefix(1);
    FileStep& step = steps.emplace_back(FileStep{static_cast<FileStep::Kind>(kind)});
    for (std::string* field : {&step.path, &step.before, &step.after}) {
      if (!take_journal_field(text, *field)) return std::nullopt;
    }
  }
  return steps;
}

}  // namespace

Journal::Journal(FileSystem& files, std::string folder, std::string work_folder)
    : files_(files), folder_(std::move(folder)), work_folder_(std::move(work_folder)) {}

Result<> Journal::begin(std::span<const FileStep> steps) {
  if (auto hidden = files_.write(in_work_folder(".gitignore"), "*\n"); !hidden) return hidden;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const FileStep& step = steps[index];
    if (step.kind != FileStep::Kind::Create && step.kind != FileStep::Kind::Replace) continue;
    if (auto drafted = files_.write(slot_of(index), step.after); !drafted) return drafted;
  }
  // One rename is whole by itself.
  if (steps.size() == 1 && steps.front().kind != FileStep::Kind::Move) return {};
  return files_.write(in_work_folder(kSpareFile), journal_text(steps)).and_then([&] {
    return files_.rename(in_work_folder(kSpareFile), in_work_folder(kJournalFile));
  });
}

Result<> Journal::perform(const FileStep& step, std::size_t index) {
  const std::string path = join_path(folder_, step.path);
  switch (step.kind) {
    case FileStep::Kind::MakeFolder: return files_.make_folder(path);
    case FileStep::Kind::Create:
    case FileStep::Kind::Replace: return files_.rename(slot_of(index), path);
    case FileStep::Kind::Remove: return files_.rename(path, slot_of(index));
    case FileStep::Kind::Move: break;
  }
  return files_.rename(path, slot_of(index)).and_then([&] {
    return files_.rename(slot_of(index), join_path(folder_, step.after));
  });
}

Result<> Journal::commit() {
  // Without its work folder, the rename fails.
  if (!is_open() && files_.status_of(work_folder_)) return {};
  return files_.rename(in_work_folder(kJournalFile), in_work_folder("done"));
}

Result<> Journal::undo(std::span<const FileStep> steps) {
  if (!is_open()) return {};
  for (std::size_t index = steps.size(); index-- > 0;) {
    if (const auto undone = undo_step(steps[index], index); !undone)
      return Failure{fmt::format("{} cannot be put back: {}", steps[index].path, undone.error().reason)};
  }
  return commit();
}

bool Journal::is_open() const { return files_.status_of(in_work_folder(kJournalFile)).has_value(); }

Result<> Journal::recover() {
  if (!is_open()) return {};
  const FileBytes file = files_.read(in_work_folder(kJournalFile), kMostWrittenBytes);
  const auto steps = file.failure ? std::nullopt : steps_in_journal(file.bytes);
  if (!steps) return Failure{"its journal cannot be read"};
  for (std::size_t index = steps->size(); index-- > 0;) {
    const FileStep& step = (*steps)[index];
    // Asked anew for each step, since the one before may have moved a link into place.
    if (!is_at_home(step.path) || (step.kind == FileStep::Kind::Move && !is_at_home(step.after)))
      return Failure{fmt::format("{} is not a place that a command writes to", shortened(step.path))};
    if (const auto undone = undo_step(step, index); !undone)
      return Failure{fmt::format("{} cannot be put back: {}", step.path, undone.error().reason)};
  }
  return commit();
}

Result<> Journal::undo_step(const FileStep& step, std::size_t index) {
  const std::string path = join_path(folder_, step.path);
  const std::string slot = slot_of(index);
  const std::string spare = in_work_folder(kSpareFile);
  const bool is_in_slot = files_.status_of(slot).has_value();
  switch (step.kind) {
    case FileStep::Kind::MakeFolder:
      // It stays if somebody has put something into it.
      if (files_.status_of(path).value_or(FileStatus()).type == Entry::Type::Folder)
        static_cast<void>(files_.remove(path));
      return {};
    case FileStep::Kind::Create:
      return !is_in_slot && holds_bytes(files_, path, step.after) ? files_.rename(path, slot) : Result<>();
    case FileStep::Kind::Replace:
      if (is_in_slot || !holds_bytes(files_, path, step.after)) return {};
      // Whatever has that name, it is not written through.
      return files_.remove(spare).and_then([&] { return files_.write(spare, step.before); }).and_then([&] {
        return files_.rename(spare, path);
      });
    case FileStep::Kind::Remove:
      return is_in_slot && !files_.status_of(path) && files_.status_of(parent_path(path)) ? files_.rename(slot, path)
                                                                                          : Result<>();
    case FileStep::Kind::Move: break;
  }
  return undo_move(path, join_path(folder_, step.after), slot);
}

Result<> Journal::undo_move(const std::string& from, const std::string& to, const std::string& slot) {
  if (!files_.status_of(slot)) {
    const auto is_there = [&](const std::string& path) {
      return files_.status_of(path) && after_last(in_listed_case(files_, path), '/') == after_last(path, '/');
    };
    if (is_there(from) || !is_there(to)) return {};
    if (auto taken = files_.rename(to, slot); !taken) return taken;
  }
  if (files_.status_of(from)) return Failure{"something else has its name now"};
  return files_.rename(slot, from);
}

bool Journal::is_at_home(const std::string& path) const {
  const auto is_hidden = [](std::string_view name) { return name.starts_with('.'); };
  if (path.empty() || normalized_path(path) != path || (files_.has_drives() && path.find_first_of("\\:") != kNotFound))
    return false;
  if (path != kSettingsFile && std::ranges::any_of(split(path, '/'), is_hidden)) return false;
  const std::string whole = join_path(folder_, path);
  const std::string real = real_path(files_, whole);
  // A move may change only the case of a name.
  return parent_path(real) == parent_path(whole) && equals_ignoring_case(real, whole);
}

std::string Journal::slot_of(std::size_t index) const { return in_work_folder(std::to_string(index)); }

std::string Journal::in_work_folder(std::string_view name) const { return join_path(work_folder_, name); }

bool holds_bytes(const FileSystem& files, const std::string& path, std::string_view bytes) {
  if (files.status_of(path).value_or(FileStatus()).type != Entry::Type::File) return false;
  const FileBytes file = files.read(path, bytes.size());
  return !file.failure && file.bytes == bytes;
}

}  // namespace opengdd
