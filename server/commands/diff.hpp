#pragma once

#include <string>

namespace opengdd {

struct DiffOptions {
  std::string old_folder;
  std::string new_folder;
  bool wants_json = false;
};

/// Prints how two packages differ as designs. Returns kExitFailure when they do.
int run_diff(const DiffOptions& options);

}  // namespace opengdd
