#pragma once

#include "core/index/check.hpp"
#include "core/syntax/inlines.hpp"

namespace opengdd {

// ADVICE_NEAR_CITATION.

/// For running text of a chapter: an address without its backticks.
void check_bare_names(Check& check, Span words);
/// For the content of inline code that is no citation: `spike_damage`, or a misspelling inside a formula.
/// Records the names in a formula as Use::Text.
void check_near_code(Check& check, Span content);
/// For inline code or stray backticks: a citation that lacks one of its two. Returns whether there is one.
bool report_missing_backtick(Check& check, const Inline& part);
/// On the package's folder. Using a runtime address declares it, so a misspelled one is simply a new value.
void check_runtime_spellings(Check& check);

}  // namespace opengdd
