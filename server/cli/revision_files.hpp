#pragma once

#include <memory>
#include <string>

#include "server/cli/context.hpp"

namespace opengdd {

/// A read-only disk that holds nothing but the folder `root`, as it was at a git revision. `terminal` must outlive it.
/// Throws a UsageError when there is no git, no repository, no such revision, or no such folder in it.
std::unique_ptr<FileSystem> files_at_revision(Terminal& terminal, const std::string& root, const std::string& revision);

}  // namespace opengdd
