#include "server/cli/context.hpp"

#include "server/cli/revision_files.hpp"
#include "server/workspace/write_lock.hpp"

namespace opengdd {

PackageFolder* CommandContext::load_package(const std::string& folder, Reach reach, CheckOptions options) {
  const auto root = resolve_path_to(files_, Entry::Type::Folder, folder);
  if (!root) return nullptr;
  // A command that writes makes its work folder in the root, and so changes the root's stamp.
  const auto root_stamp = [&] { return files_.status_of(*root).value_or(FileStatus()).stamp; };
  constexpr int kMostReadings = 4;
  for (int reading = 1;; ++reading) {
    await_writers_in(*root);
    const auto stamp = root_stamp();
    loaded_.emplace_back(files_, *root, reach, options);
    if (reading == kMostReadings || (!is_being_written(files_, *root) && root_stamp() == stamp)) break;
    loaded_.pop_back();
  }
  PackageFolder& package = loaded_.back();
  package.update(reach == Reach::Everything ? Effort::Everything : Effort::ErrorsOnly);
  return &package;
}

PackageFolder& CommandContext::require_package(const std::string& folder, Reach reach) {
  PackageFolder* loaded = load_package(folder, reach);
  if (loaded == nullptr) throw UsageError(not_a_folder(folder));
  return *loaded;
}

PackageFolder& CommandContext::require_package_at(const std::string& revision, const std::string& folder) {
  const auto root = resolve_path_to(files_, Entry::Type::Folder, folder);
  if (!root) throw UsageError(not_a_folder(folder));
  FileSystem& committed = *revisions_.emplace_back(files_at_revision(terminal_, *root, revision));
  PackageFolder& package = loaded_.emplace_back(committed, *root, Reach::Design);
  package.update(Effort::ErrorsOnly);
  return package;
}

void CommandContext::await_writers_in(const std::string& root) const {
  if (or_usage_error(await_writers(files_, root)))
    print_error(fmt::format("note: an earlier command was cut short, so its change to {} has been undone.", root));
}

void CommandContext::print(std::string_view text) const {
  if (!terminal_.write(text)) throw UsageError("cannot write the output: the disk is full, or its reader has gone.");
}

void CommandContext::print_error(const Explanation& explanation) const {
  terminal_.write_error("opengdd-lsp: " + explanation.text() + '\n');
}

int CommandContext::refuse(const std::vector<Failure>& failures) const {
  for (const Failure& failure : failures) print_error(failure.reason);
  return kExitFailure;
}

std::string not_a_folder(const std::string& path) {
  return path + " is not a folder. Name the folder that holds manifest.json.";
}

}  // namespace opengdd
