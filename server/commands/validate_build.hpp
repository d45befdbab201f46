#pragma once

#include "server/commands/validate.hpp"

namespace opengdd {

/// `validate --build`: prints the report on a build record, and returns its outcome's exit code (§7).
/// With no folder in `options`, the record is checked alone.
int run_validate_build(const std::string& record, const ValidateOptions& options);

}  // namespace opengdd
