#pragma once

#include "core/index/check.hpp"

namespace opengdd {

// ADVICE_BROKEN_LINK. Both also record what they find, for go to definition and rename.

/// For the destination of a Markdown link. One that leaves the package is not checked.
void check_link(Check& check, Span destination);
/// For every `AT-<n>` in some text of a chapter, but the one at `own_name`, which declares a test.
void check_test_numbers(Check& check, Span words, Span own_name);

}  // namespace opengdd
