#pragma once

#include "core/index/check.hpp"
#include "core/syntax/json.hpp"

namespace opengdd {

/// ADVICE_STALE_NAME, for the free text of `value` at any depth: a test's instructions, or a record's field.
void check_stale_names(Check& check, const JsonValue& value);

}  // namespace opengdd
