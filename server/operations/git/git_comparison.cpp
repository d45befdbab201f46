#include "server/operations/git/git_comparison.hpp"

#include <algorithm>

#include "core/export/export.hpp"
#include "core/text/strings.hpp"
#include "server/operations/git/revision_files.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

Failure unknown_revision(std::string_view revision) {
  return {fmt::format(
      "git knows no revision `{}` here. Name a branch, a tag or a commit, and fetch it first if the clone is shallow.",
      revision)};
}

Failure missing_submodule_commit(const std::string& folder, const std::string& commit) {
  return {
      fmt::format("The design was then in the submodule {}, whose commit {} is not here. Run `git submodule update "
                  "--init`, and `git fetch` in the submodule.",
                  folder, commit)};
}

/// What `--since` was given.
struct RevisionRange {
  std::string start;
  std::string end;
  bool is_exact = false;

  static RevisionRange of(const std::string& text) {
    const std::size_t dots = text.find("..");
    if (dots == kNotFound) return {text};
    const bool is_exact = peek(text, dots + 2) != '.';
    return {dots == 0 ? "HEAD" : text.substr(0, dots), text.substr(dots + (is_exact ? 2 : 3)), is_exact};
  }
};

Result<std::string> base_commit(const GitFolder& git, const RevisionRange& range, const std::string& start) {
  if (!range.end.empty() && git.commit_of(range.end) != git.commit_of("HEAD")) {
    return Failure{
        fmt::format("--since compares with the files on disk, and `{}` is not checked out. Check it out "
                    "first, or leave it out.",
                    range.end)};
  }
  if (range.is_exact) return start;
  if (auto base = git.merge_base_with(start)) return *std::move(base);
  return Failure{
      fmt::format("git finds no commit that this branch shares with `{0}`. If the clone is shallow, run `git "
                  "fetch --unshallow`. To compare with `{0}` as it is, write `{0}..`.",
                  range.start)};
}

/// A package in a submodule is in several repositories. The revision is looked for first in the one that the command
/// runs in, and then followed down through the commits that each records for its submodule.
Result<RevisionFiles::Source> source_at_revision(const FileSystem& disk, const GitFolder& innermost,
                                                 const std::string& revision) {
  std::vector<GitFolder> repositories{innermost};
  while (auto outer = repositories.back().in_superproject()) repositories.push_back(std::move(*outer));
  const std::string current = real_path(disk, ".");
  const auto own = std::ranges::find_if(
      repositories, [&](const GitFolder& each) { return path_below(each.top(), current).has_value(); });
  const RevisionRange range = RevisionRange::of(revision);
  for (std::size_t step = 0; step < repositories.size(); ++step) {
    std::size_t level = (static_cast<std::size_t>(own - repositories.begin()) + step) % repositories.size();
    const auto start = repositories[level].commit_of(range.start);
    if (!start) continue;
    auto commit = base_commit(repositories[level], range, *start);
    if (!commit) return commit.error();
    for (; level > 0; --level) {
      const GitFolder& inner = repositories[level - 1];
      const auto recorded = repositories[level].submodule_commit(*commit, inner.top());
      if (!recorded) break;
      if (!inner.commit_of(*recorded)) return missing_submodule_commit(inner.top(), *recorded);
      commit = *recorded;
    }
    return RevisionFiles::Source{repositories[level].before_any_move(*commit), *commit, ""};
  }
  return unknown_revision(range.start);
}

/// The disk, with what git says that it should and should not hold.
class PresentFiles final : public FileSystem {
 public:
  PresentFiles(const FileSystem& disk, const std::string& root) : disk_(disk), root_(root), absent_(disk, root) {}

  const GitEntries& index() const { return index_; }
  const GitStatus& status() const { return status_; }

  /// `path` is the folder's own, in the package.
  Result<> add_work_tree(const GitFolder& git, const std::string& path) {
    const auto entries = git.index_entries();
    if (!entries) return entries.error();
    const auto ignored = git.ignored_paths();
    if (!ignored) return ignored.error();
    for (const std::string& each : *ignored) status_.ignored.insert(join_path(path, each));
    for (const auto& [each, entry] : *entries) {
      index_[join_path(path, each)] = entry;
      const auto submodule = entry.type == GitEntry::Type::Submodule ? git.submodule_at(each) : std::nullopt;
      if (auto added = submodule ? add_work_tree(*submodule, join_path(path, each)) : Result<>(); !added) return added;
    }
    add_absent_files(git, path, *entries);
    return {};
  }

  std::optional<FileStatus> status_of(const std::string& path) const override {
    return is_hidden(path) ? std::nullopt : holder_of(path).status_of(path);
  }
  std::optional<std::string> resolve(const std::string& path) const override {
    return is_hidden(path) ? std::nullopt : holder_of(path).resolve(path);
  }
  FileBytes read(const std::string& path, std::size_t most_bytes) const override {
    return holder_of(path).read(path, most_bytes);
  }
  FolderListing list(const std::string& folder) const override {
    const FileSystem& holder = holder_of(folder);
    FolderListing listing = holder.list(folder);
    if (&holder == &absent_) return listing;
    std::erase_if(listing.entries, [&](const auto& entry) { return is_hidden(join_path(folder, entry.first)); });
    for (auto& entry : absent_.list(folder).entries) {
      if (!disk_.status_of(join_path(folder, entry.first))) listing.entries.push_back(std::move(entry));
    }
    return listing;
  }
  std::optional<std::vector<std::string>> await_changes() override { return std::nullopt; }

 private:
  void add_absent_files(const GitFolder& git, const std::string& path, GitEntries absent) {
    std::erase_if(absent, [](const auto& each) { return each.second.on_disk != GitEntry::OnDisk::Absent; });
    if (absent.empty()) return;
    GitEntries committed;
    for (const auto& [each, entry] : git.entries_at("HEAD").value_or(GitEntries())) {
      if (absent.contains(each) && absent.at(each).id == entry.id) committed.insert(absent.extract(each));
    }
    absent_.add({git, "HEAD", path}, committed);
    absent_.add({git, "", path}, absent);
  }

  /// Any other ignored file stays, since a chapter may link to it.
  bool is_hidden(const std::string& path) const {
    const std::string_view inside = path_below(root_, path).value_or("");
    return status_.is_ignored(inside) && is_design_path(inside) && !absent_.status_of(path);
  }

  const FileSystem& holder_of(const std::string& path) const {
    return absent_.status_of(path) && !disk_.status_of(path) ? static_cast<const FileSystem&>(absent_) : disk_;
  }

  const FileSystem& disk_;
  std::string root_;
  RevisionFiles absent_;
  GitEntries index_;
  GitStatus status_;
};

/// With the files of its submodules.
Result<> add_revision(RevisionFiles& files, const RevisionFiles::Source& source, const GitEntries& index) {
  auto entries = source.git.entries_at(source.commit);
  if (!entries) return entries.error();
  for (auto& [each, entry] : *entries) {
    const std::string path = join_path(source.path, each);
    const auto present = index.find(path);
    if (present != index.end() && present->second.id == entry.id && present->second.on_disk == GitEntry::OnDisk::Same)
      entry.on_disk = GitEntry::OnDisk::Same;
    if (entry.type != GitEntry::Type::Submodule) continue;
    const auto submodule = source.git.submodule_at(each);
    if (submodule && submodule->commit_of(entry.id)) {
      if (auto added = add_revision(files, {*submodule, entry.id, path}, index); !added) return added;
    } else if (is_design_path(path)) {
      return missing_submodule_commit(path, entry.id);
    }
  }
  files.add(source, *entries);
  return {};
}

}  // namespace

Result<GitComparison> compare_with_revision(const FileSystem& disk, Terminal& terminal, const std::string& root,
                                            const std::string& revision) {
  const auto git = GitFolder::open(disk, terminal, root);
  if (!git) return git.error();
  const auto source = source_at_revision(disk, *git, revision);
  if (!source) return source.error();
  auto present = std::make_unique<PresentFiles>(disk, root);
  if (const auto added = present->add_work_tree(*git, ""); !added) return added.error();
  auto earlier = std::make_unique<RevisionFiles>(disk, root);
  if (const auto added = add_revision(*earlier, *source, present->index()); !added) return added.error();

  GitStatus status = present->status();
  for (const auto& [path, entry] : present->index()) {
    if (entry.on_disk != GitEntry::OnDisk::Unknown) status.is_unchanged[path] = entry.id == earlier->id_of(path);
  }
  return GitComparison{std::move(earlier), std::move(present), std::move(status)};
}

std::set<std::string> paths_ignored_in(const FileSystem& disk, Terminal& terminal, const std::string& root) {
  if (!GitFolder::is_in_repository(disk, root)) return {};
  const auto git = GitFolder::open(disk, terminal, root);
  return git ? git->ignored_paths().value_or(std::set<std::string>()) : std::set<std::string>();
}

}  // namespace opengdd
