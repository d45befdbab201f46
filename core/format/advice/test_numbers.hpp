#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// ADVICE_BROKEN_LINK, for every `AT-<n>` in some text of a chapter but the one at `own_name`, which declares a test.
/// Records each as a use of its test.
void check_test_numbers(Check& check, Span words, Span own_name);

}  // namespace opengdd
