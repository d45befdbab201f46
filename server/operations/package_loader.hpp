#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "server/operations/diff.hpp"
#include "server/workspace/terminal.hpp"

namespace opengdd {

/// Reads and checks packages, which live until `drop_packages`. Another command's change is in each in full or not at
/// all.
class PackageLoader {
 public:
  PackageLoader(FileSystem& files, Terminal& terminal) : files_(files), terminal_(terminal) {}

  FileSystem& files() const { return files_; }
  Terminal& terminal() const { return terminal_; }

  /// The real path of a folder.
  Result<std::string> root_of(const std::string& folder) const;
  /// Costly advice is given only with Reach::Everything.
  Result<PackageFolder*> load_package(const std::string& folder, Reach reach, CheckOptions options = {});
  /// The design in `folder`, and what it was at a git revision: see compare_with_revision.
  Result<ComparedPackages> load_since(const std::string& revision, const std::string& folder);
  Result<ComparedPackages> load_both(const std::string& earlier_folder, const std::string& folder);
  /// Reads again whatever has changed on disk. False when a command was writing meanwhile: load it anew then.
  bool catch_up(PackageFolder& package) const;
  /// Waits for the commands that are changing the folder `root`, and undoes a change that was cut short.
  Result<> await_writers_in(const std::string& root) const;
  void drop_packages() { loaded_.clear(); }

 private:
  /// `source` is the disk, or a view of it.
  Result<PackageFolder*> load(FileSystem& source, const std::string& root, Reach reach, CheckOptions options = {});

  FileSystem& files_;
  Terminal& terminal_;
  std::vector<std::unique_ptr<FileSystem>> revisions_;
  std::list<PackageFolder> loaded_;
};

/// Fails for a folder that has neither a manifest nor tuning.json.
Result<> check_holds_design(const PackageFolder& folder);

}  // namespace opengdd
