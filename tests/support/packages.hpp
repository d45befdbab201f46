#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/index/package.hpp"

namespace opengdd::testing {

/// Text by path.
using Files = std::map<std::string, std::string>;

/// Every file under a folder of this project, such as "examples/dash".
Files read_project_folder(const std::string& folder);
/// The examples, and the bases of the conformance cases, by folder.
std::map<std::string, Files> sample_packages();

/// Adds, replaces or (with no text) removes a file, and the folders that it implies. Does not update.
void put_file(Package& package, const std::string& path, const std::optional<std::string>& text);
Files files_of(const Package& package);

}  // namespace opengdd::testing
