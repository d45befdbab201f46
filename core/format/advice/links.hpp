#pragma once

#include "core/index/check.hpp"
#include "core/syntax/inlines.hpp"

namespace opengdd {

/// ADVICE_BROKEN_LINK, for the destination of a Markdown link. One that leaves the package is not checked.
/// Records what it leads to, for go to definition and rename.
void check_link(Check& check, const Inline& destination);

}  // namespace opengdd
