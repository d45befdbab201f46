#include "server/operations/package_loader.hpp"

#include "core/index/paths.hpp"
#include "server/operations/git/git_comparison.hpp"
#include "server/workspace/write_lock.hpp"

namespace opengdd {
namespace {

/// A command that writes makes its work folder in the root, and so changes this.
std::optional<Stamp> stamp_of_root(const FileSystem& files, const std::string& root) {
  return files.status_of(root).value_or(FileStatus()).stamp;
}

}  // namespace

Result<std::string> PackageLoader::root_of(const std::string& folder) const {
  if (auto root = resolve_path_to(files_, Entry::Type::Folder, folder)) return *std::move(root);
  return Failure{folder + " is not a folder. Name the folder that holds manifest.json."};
}

Result<PackageFolder*> PackageLoader::load_package(const std::string& folder, Reach reach, CheckOptions options) {
  return root_of(folder).and_then([&](const std::string& root) { return load(files_, root, reach, options); });
}

Result<PackageFolder*> PackageLoader::load(FileSystem& source, const std::string& root, Reach reach,
                                           CheckOptions options) {
  constexpr int kMostReadings = 4;
  for (int reading = 1;; ++reading) {
    if (const auto awaited = await_writers_in(root); !awaited) return awaited.error();
    const auto stamp = stamp_of_root(files_, root);
    loaded_.emplace_back(source, root, reach, options);
    if (reading == kMostReadings || (!is_being_written(files_, root) && stamp_of_root(files_, root) == stamp)) break;
    loaded_.pop_back();
  }
  loaded_.back().update(reach == Reach::Everything ? Effort::Everything : Effort::ErrorsOnly);
  return &loaded_.back();
}

Result<ComparedPackages> PackageLoader::load_since(const std::string& revision, const std::string& folder) {
  const auto root = root_of(folder);
  if (!root) return root.error();
  auto git =
      await_writers_in(*root).and_then([&] { return compare_with_revision(files_, terminal_, *root, revision); });
  if (!git) return git.error();
  const auto earlier = load(*revisions_.emplace_back(std::move(git->earlier)), *root, Reach::Design);
  const auto present = load(*revisions_.emplace_back(std::move(git->present)), *root, Reach::Design);
  if (!earlier || !present) return (earlier ? present : earlier).error();
  return ComparedPackages{**earlier, **present, std::move(git->status), folder + " at " + revision, folder, true};
}

Result<ComparedPackages> PackageLoader::load_both(const std::string& earlier_folder, const std::string& folder) {
  const auto earlier = load_package(earlier_folder, Reach::Design);
  const auto present = earlier ? load_package(folder, Reach::Design) : earlier;
  if (!present) return present.error();
  GitStatus git;
  for (const PackageFolder* each : {*earlier, *present})
    git.ignored.merge(paths_ignored_in(files_, terminal_, each->root()));
  return ComparedPackages{**earlier, **present, std::move(git), earlier_folder, folder};
}

bool PackageLoader::catch_up(PackageFolder& package) const {
  const auto stamp = stamp_of_root(files_, package.root());
  if (is_being_written(files_, package.root())) return false;
  package.refresh("");
  package.poll();
  package.update(Effort::ErrorsOnly);
  return stamp_of_root(files_, package.root()) == stamp;
}

Result<> PackageLoader::await_writers_in(const std::string& root) const {
  return await_writers(files_, root).map([&](bool has_undone) {
    if (has_undone)
      terminal_.write_error(
          fmt::format("opengdd-lsp: note: an earlier command was cut short, so its change to {} has been undone.\n",
                      one_line(root)));
  });
}

Result<> check_holds_design(const PackageFolder& folder) {
  if (folder.package().file(kManifestFile) != nullptr || folder.package().file(kTuningFile) != nullptr) return {};
  return Failure{folder.root() + " holds no game design. Name the folder that holds manifest.json."};
}

}  // namespace opengdd
