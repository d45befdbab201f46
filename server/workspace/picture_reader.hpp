#pragma once

#include <string>

#include "core/document/pictures.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

/// Reads pictures from the disk, and none that a link leads to outside the package. `root` is a real path.
PictureReader picture_reader(const FileSystem& files, std::string root);

}  // namespace opengdd
