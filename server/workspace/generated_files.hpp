#pragma once

#include <optional>
#include <string>

#include "server/workspace/file_system.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// Why no generated file may be written at `path`: it would take the place of a part of a design, or of a folder.
std::optional<Failure> obstacle_to_generating(const FileSystem& files, const PackageFolder& folder,
                                              const std::string& path);

}  // namespace opengdd
