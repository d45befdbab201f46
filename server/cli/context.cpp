#include "server/cli/context.hpp"

#include "server/cli/git_comparison.hpp"
#include "server/workspace/write_lock.hpp"

namespace opengdd {

PackageFolder* CommandContext::load_package(const std::string& folder, Reach reach, CheckOptions options) {
  const auto root = resolve_path_to(files_, Entry::Type::Folder, folder);
  return root ? &load(files_, *root, reach, options) : nullptr;
}

PackageFolder& CommandContext::load(FileSystem& source, const std::string& root, Reach reach, CheckOptions options) {
  // A command that writes makes its work folder in the root, and so changes the root's stamp.
  const auto root_stamp = [&] { return files_.status_of(root).value_or(FileStatus()).stamp; };
  constexpr int kMostReadings = 4;
  for (int reading = 1;; ++reading) {
    await_writers_in(root);
    const auto stamp = root_stamp();
    loaded_.emplace_back(source, root, reach, options);
    if (reading == kMostReadings || (!is_being_written(files_, root) && root_stamp() == stamp)) break;
    loaded_.pop_back();
  }
  PackageFolder& package = loaded_.back();
  package.update(reach == Reach::Everything ? Effort::Everything : Effort::ErrorsOnly);
  return package;
}

PackageFolder& CommandContext::require_package(const std::string& folder, Reach reach) {
  PackageFolder* loaded = load_package(folder, reach);
  if (loaded == nullptr) throw UsageError(not_a_folder(folder));
  return *loaded;
}

ComparedPackages CommandContext::require_packages_since(const std::string& revision, const std::string& folder) {
  const auto root = resolve_path_to(files_, Entry::Type::Folder, folder);
  if (!root) throw UsageError(not_a_folder(folder));
  await_writers_in(*root);
  GitComparison comparison = or_usage_error(compare_with_revision(files_, terminal_, *root, revision));
  const PackageFolder& earlier = load(*revisions_.emplace_back(std::move(comparison.earlier)), *root, Reach::Design);
  const PackageFolder& present = load(*revisions_.emplace_back(std::move(comparison.present)), *root, Reach::Design);
  return {earlier, present, std::move(comparison.status)};
}

ComparedPackages CommandContext::require_packages(const std::string& earlier_folder, const std::string& folder) {
  ComparedPackages packages{require_package(earlier_folder), require_package(folder), {}};
  for (const PackageFolder* each : {&packages.earlier, &packages.present}) {
    for (const std::string& path : paths_ignored_in(files_, terminal_, each->root())) packages.git.ignored.insert(path);
  }
  return packages;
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
