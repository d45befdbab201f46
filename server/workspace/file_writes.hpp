#pragma once

#include <optional>

#include "core/text/result.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

struct FileWrite {
  std::string path;
  /// Nothing removes the file.
  std::optional<std::string> bytes;
};

/// Writes each file by rename, with the folders that it needs. On a failure, which names the path, everything is
/// left as it was. A link is written through.
std::optional<Failure> write_files(FileSystem& files, const std::vector<FileWrite>& writes);

}  // namespace opengdd
