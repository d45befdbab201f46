#pragma once

#include <string>
#include <vector>

#include "core/text/result.hpp"
#include "server/workspace/file_system.hpp"
#include "server/workspace/journal.hpp"

namespace opengdd {

/// Changes `folder`, a real path, in full or not at all, and makes the folders that the steps need. Fails, naming the
/// path, on a file that is no longer as it was read, a name that is taken, a read-only file, or a link on the way.
Result<> write_steps(FileSystem& files, const std::string& folder, std::vector<FileStep> steps);

struct FileWrite {
  std::string path;
  std::string bytes;
};

/// Creates or replaces files of one folder, all or none. A link that the user named is followed, so ask `check_output`
/// first.
Result<> write_files(FileSystem& files, std::vector<FileWrite> writes);

}  // namespace opengdd
