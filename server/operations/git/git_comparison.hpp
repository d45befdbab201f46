#pragma once

#include <memory>
#include <string>

#include "server/operations/diff.hpp"
#include "server/workspace/terminal.hpp"

namespace opengdd {

/// The two states of a package's folder that `--since` compares, each as a read-only disk.
struct GitComparison {
  /// As a checkout of the revision would give it.
  std::unique_ptr<FileSystem> earlier;
  /// As it is on disk, without the design files that git ignores, and with the files that a sparse checkout leaves out.
  std::unique_ptr<FileSystem> present;
  GitStatus status;
};

/// `main`, `main...` and `main...HEAD` mean the commit where the work tree's history left `main`, and `main..` means
/// `main` itself. `root` is a real path. `disk` and `terminal` must outlive the result.
Result<GitComparison> compare_with_revision(const FileSystem& disk, Terminal& terminal, const std::string& root,
                                            const std::string& revision);

/// What git ignores in a folder. Nothing outside a repository, or without git.
std::set<std::string> paths_ignored_in(const FileSystem& disk, Terminal& terminal, const std::string& root);

}  // namespace opengdd
