#pragma once

#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/operations/git/git.hpp"

namespace opengdd {

/// A read-only disk that holds nothing but a package's folder, with files that git stores.
class RevisionFiles final : public FileSystem {
 public:
  /// Where files come from: a folder as one commit has it.
  struct Source {
    GitFolder git;
    /// Empty for files that only the index has.
    std::string commit;
    /// The folder's path in the package.
    std::string path;
  };

  /// `disk` holds the work tree, in which `root` is the package's real path.
  RevisionFiles(const FileSystem& disk, std::string root);

  /// A file that is the same on disk is read from there. git is asked for the rest of the design at once, since
  /// starting it for each of thousands of records would take seconds.
  void add(Source source, const GitEntries& entries);
  /// Empty when there is no such file.
  std::string_view id_of(const std::string& path_in_package) const;

  std::optional<FileStatus> status_of(const std::string& path) const override;
  std::optional<std::string> resolve(const std::string& path) const override;
  FolderListing list(const std::string& folder) const override;
  FileBytes read(const std::string& path, std::size_t most_bytes) const override;
  std::optional<std::vector<std::string>> await_changes() override { return std::nullopt; }

 private:
  struct Node {
    FileStatus status{Entry::Type::Folder};
    /// Of a folder's entries.
    std::set<std::string> names;
    // Of a file or a link.
    GitEntry entry;
    const Source* source = nullptr;
    std::string path_in_source;
    std::optional<Result<std::string>> contents;
  };

  const Node* find(const std::string& path) const;
  Result<std::string> contents_of(const Node& file, const std::string& path, std::size_t most_bytes) const;

  const FileSystem& disk_;
  std::string root_;
  std::list<Source> sources_;
  /// By their paths in the package.
  std::map<std::string, Node, std::less<>> nodes_;
};

}  // namespace opengdd
