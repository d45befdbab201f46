#pragma once

#include <set>
#include <string>

#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// The files beside the design, such as images and notes, that differ between two packages or cannot be read. Line ends
/// make no difference. A folder that a limit kept closed is named too, with a slash at its end.
std::set<std::string> other_files_that_differ(const PackageFolder& before, const PackageFolder& after);

}  // namespace opengdd
