#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/workspace/file_system.hpp"
#include "server/workspace/terminal.hpp"

namespace opengdd {

/// What git stores for a path.
struct GitEntry {
  enum class Type : std::uint8_t { File, Link, Submodule };
  /// Of an entry of the index. `Absent` is what a sparse checkout leaves out.
  enum class OnDisk : std::uint8_t { Unknown, Same, Absent };

  Type type = Type::File;
  /// Of its blob, or of a submodule's commit.
  std::string id;
  OnDisk on_disk = OnDisk::Unknown;
};

/// By path.
using GitEntries = std::map<std::string, GitEntry>;

/// A folder of a git work tree. Paths are relative to the folder. No call changes a ref, the index or the work tree,
/// though git may download what a partial clone or Git LFS lacks.
class GitFolder {
 public:
  /// `folder` is a real path. `files` and `terminal` must outlive the result.
  static Result<GitFolder> open(const FileSystem& files, Terminal& terminal, const std::string& folder);
  /// Whether it, or a folder above it, has a `.git`.
  static bool is_in_repository(const FileSystem& files, const std::string& folder);

  /// The real path of its work tree.
  const std::string& top() const { return top_; }
  /// The same folder, in the repository that has this one as a submodule.
  std::optional<GitFolder> in_superproject() const;
  /// Nothing when the submodule at `path` is not checked out.
  std::optional<GitFolder> submodule_at(const std::string& path) const;
  /// The folder that held this package at `commit`: another, if git finds that its tuning.json has moved since.
  GitFolder before_any_move(const std::string& commit) const;

  /// The id of the commit that a branch, a tag or the like names.
  std::optional<std::string> commit_of(const std::string& revision) const;
  /// The newest commit that `commit` and the work tree's history share.
  std::optional<std::string> merge_base_with(const std::string& commit) const;
  /// The commit that `commit` records for the submodule whose work tree is `top`, if it was a submodule then.
  std::optional<std::string> submodule_commit(const std::string& commit, const std::string& top) const;

  Result<GitEntries> entries_at(const std::string& commit) const;
  Result<GitEntries> index_entries() const;
  /// The untracked files and folders that git ignores. None when it ignores this folder as a whole.
  Result<std::set<std::string>> ignored_paths() const;

  /// In a partial clone, gets in one fetch what `commit` has at these glob patterns. git would get each file alone.
  void prefetch(const std::string& commit, const std::vector<std::string>& patterns) const;
  /// The contents that a checkout of `commit` gives, with the filters that its own `.gitattributes` name; in a partial
  /// clone, those of the work tree. Files that have the attribute `export-ignore` or `export-subst` are missing.
  Result<std::map<std::string, std::string>> check_out(const std::string& commit,
                                                       const std::vector<std::string>& paths) const;
  /// A blob as it is stored, or with the filters that the work tree has for a path.
  Result<std::string> blob(const std::string& id, const std::optional<std::string>& filtered_as = std::nullopt) const;

  /// Changes a setting of this clone.
  Result<> configure(const std::string& name, const std::string& value) const;

 private:
  GitFolder(const FileSystem& files, Terminal& terminal, std::string top, std::string prefix)
      : files_(&files), terminal_(&terminal), top_(std::move(top)), prefix_(std::move(prefix)) {}

  bool is_partial_clone() const;
  Result<ProgramRun> start(const std::vector<std::string>& arguments) const;
  /// What git prints, if it exits with 0.
  Result<std::string> run(const std::vector<std::string>& arguments) const;
  std::optional<std::string> first_line(const std::vector<std::string>& arguments) const;
  /// The entries of a listing of this folder that ends each with NUL.
  Result<std::vector<std::string>> list(std::vector<std::string> arguments) const;
  std::string path_in_folder(std::string_view path_from_top) const;

  const FileSystem* files_;
  Terminal* terminal_;
  std::string top_;
  /// The folder's path below `top_`.
  std::string prefix_;
  /// For a repository that only the environment names.
  std::vector<std::string> options_;
};

/// Git's own merge of three files, into `ours`. False when it has marked conflicts there.
Result<bool> git_merge_file(Terminal& terminal, const std::string& base, const std::string& ours,
                            const std::string& theirs, const std::string& marker_size);

}  // namespace opengdd
