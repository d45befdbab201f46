#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// With the names that it reads, which then need not be looked at again whenever one of their numbers changes.
void declare_rule(Check& check, const JsonValue& entry);

/// §4 Rules, for the entry of `rules` that is in force under its name. Also declares the pin that it may be.
void check_rule(Check& check, const JsonValue& entry);

}  // namespace opengdd
