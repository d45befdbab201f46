#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// Declares the adoption, its definition, and its values with their numbers.
void declare_adoption(Check& check);
/// §10.2 to §10.6, §10.10 and §10.11.
void check_adoption(Check& check);

}  // namespace opengdd
