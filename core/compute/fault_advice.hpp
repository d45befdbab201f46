#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// On the package's folder: computes every figure, view and column, and tells of those that fail.
void advise_on_failing_formulas(Check& check);

}  // namespace opengdd
