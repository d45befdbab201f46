#pragma once

#include <optional>

#include "core/model/edits/change.hpp"
#include "server/workspace/file_system.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// Writes a change to the package's folder through write_files, so in full or not at all. Each file keeps its encoding
/// and its byte order mark. Fails when a file has changed on disk since it was read, or its encoding could not be kept.
/// The change holds no moves. The folder's index is left as it was.
std::optional<Failure> write_change(FileSystem& files, const PackageFolder& folder, const Change& change);

}  // namespace opengdd
