#pragma once

#include <string>

#include "core/index/package.hpp"

namespace opengdd::testing {

/// Uses the editor's features at one place. Names those whose ranges leave their file, split a character or
/// overlap; empty when all is well.
std::string fault_of_features_at(Package& package, const File& file, std::size_t offset);

}  // namespace opengdd::testing
