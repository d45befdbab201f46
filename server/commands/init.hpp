#pragma once

#include <string>

namespace opengdd {

/// Writes a valid five-file package into `folder`. Writes nothing if any of the five is there already.
int run_init(const std::string& folder);

}  // namespace opengdd
