#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// §10.7 and §10.8, on an adoption: its pack's digest, its `verification`, and the tests that the two generate.
/// A fault of a template is reported in the pack.
void check_verification(Check& check);

}  // namespace opengdd
