#pragma once

#include <string>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// The value in force of a declared name, rounded to a few characters, as in "12", "≈3" for a guess, or "#14101A".
/// Empty for a name that has none.
std::string brief_value(const Design& design, const Name& name);

}  // namespace opengdd
