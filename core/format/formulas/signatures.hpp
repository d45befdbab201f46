#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// On the package's folder: declares the type of every figure, column, function and parameter.
void declare_formula_signatures(Check& check);

}  // namespace opengdd
