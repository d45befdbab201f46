#pragma once

#include "core/index/check.hpp"
#include "core/syntax/inlines.hpp"

namespace opengdd {

/// ADVICE_BROKEN_LINK, for the destination of a Markdown link. One that leaves the package is not checked.
/// Records what it leads to, for go to definition and rename.
void check_link(Check& check, const Inline& destination);
/// The same for an HTML tag's `href` and `src`, and the first address of its `srcset`, which the page shows.
void check_html_links(Check& check, const Inline& tag);

}  // namespace opengdd
