#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// §4 Rules, for the entry of `rules` that is in force under its name. Also declares the pin that it may be.
void check_rule(Check& check, const JsonValue& entry);

}  // namespace opengdd
