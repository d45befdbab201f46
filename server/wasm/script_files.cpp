#include "server/wasm/script_files.hpp"

#include <bit>
#include <utility>
#include <vector>

#include "server/wasm/bytes.hpp"

namespace opengdd {
namespace {

using emscripten::val;

std::optional<Failure> failure_in(const val& result) {
  const val reason = result["failure"];
  return reason.isUndefined() ? std::nullopt : std::optional(Failure{reason.as<std::string>()});
}

Result<> outcome_in(const val& result) {
  if (auto failure = failure_in(result)) return *failure;
  return {};
}

/// Stamps and identities are only ever compared, so a number's bits will do.
std::uint64_t bits_of(const val& number) { return std::bit_cast<std::uint64_t>(number.as<double>()); }

Stamp stamp_of(const val& numbers) {
  return {bits_of(numbers[0]), bits_of(numbers[1]), bits_of(numbers[2]), bits_of(numbers[3])};
}

FileStatus status_of_type(const val& type) {
  const auto name = type.as<std::string>();
  if (name == "file") return {Entry::Type::File};
  return {name == "folder" ? Entry::Type::Folder : Entry::Type::Special, name == "link"};
}

}  // namespace

ScriptFiles::ScriptFiles(val files)
    : files_(std::move(files)),
      processes_(files_["processes"]),
      has_drives_(files_["hasDrives"].as<bool>()),
      is_virtual_(files_["isVirtual"].as<bool>()) {}

std::optional<FileStatus> ScriptFiles::status_of(const std::string& path) const {
  const auto found = files_.call<val>("statusOf", path);
  if (found.isUndefined()) return std::nullopt;
  FileStatus status = status_of_type(found["type"]);
  status.stamp = stamp_of(found["stamp"]);
  status.identity = bits_of(found["identity"]);
  status.is_read_only = found["isReadOnly"].isTrue();
  return status;
}

std::optional<std::string> ScriptFiles::resolve(const std::string& path) const {
  const auto resolved = files_.call<val>("resolve", path);
  return resolved.isUndefined() ? std::nullopt : std::optional(resolved.as<std::string>());
}

FolderListing ScriptFiles::list(const std::string& folder) const {
  const auto result = files_.call<val>("list", folder);
  FolderListing listing{{}, failure_in(result)};
  if (listing.failure) return listing;
  for (const val& entry : emscripten::vecFromJSArray<val>(result["entries"])) {
    listing.entries.emplace_back(entry[0].as<std::string>(), status_of_type(entry[1]));
  }
  return listing;
}

FileBytes ScriptFiles::read(const std::string& path, std::size_t most_bytes) const {
  const auto result = files_.call<val>("read", path, most_bytes);
  const Stamp stamp = stamp_of(result["stamp"]);
  if (const val bytes = result["bytes"]; !bytes.isUndefined()) return {bytes_of(bytes), std::nullopt, stamp};
  return {"", failure_in(result).value_or(too_large(most_bytes)), stamp};
}

std::optional<std::vector<std::string>> ScriptFiles::await_changes() {
  if (files_["awaitPoll"].isUndefined()) return std::nullopt;
  files_.call<void>("awaitPoll");
  return std::vector<std::string>();
}

Result<> ScriptFiles::make_folder(const std::string& path) { return outcome_in(files_.call<val>("makeFolder", path)); }

Result<> ScriptFiles::write(const std::string& path, std::string_view bytes) {
  return outcome_in(files_.call<val>("write", path, view_of(bytes)));
}

Result<> ScriptFiles::rename(const std::string& from, const std::string& to) {
  return outcome_in(files_.call<val>("replace", to, from));
}

Result<> ScriptFiles::remove(const std::string& path) { return outcome_in(files_.call<val>("remove", path)); }

std::int32_t ScriptFiles::process_id() const {
  return processes_.isUndefined() ? FileSystem::process_id() : processes_["id"].as<std::int32_t>();
}

bool ScriptFiles::is_running(std::int32_t process) const {
  return !processes_.isUndefined() && processes_.call<bool>("isRunning", process);
}

void ScriptFiles::pause(int milliseconds) {
  if (!processes_.isUndefined()) processes_.call<void>("pause", milliseconds);
}

void ScriptFiles::hold_signals(bool is_held) {
  if (!processes_.isUndefined()) processes_.call<void>("holdSignals", is_held);
}

}  // namespace opengdd
