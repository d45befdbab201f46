#pragma once

#include "core/model/edits/change.hpp"
#include "core/text/result.hpp"
#include "server/workspace/file_system.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// Writes a change to the package's folder through `write_steps`, so in full or not at all. Only a file in UTF-8 can be
/// edited, and it keeps its byte order mark. The folder's index is left as it was.
Result<> write_change(FileSystem& files, const PackageFolder& folder, const Change& change);

}  // namespace opengdd
