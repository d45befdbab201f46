#pragma once

#include "core/index/check.hpp"

namespace opengdd {

// Advice that reads the package's own Build.

/// ADVICE_BUILD_BREAKS_RULE, on an entry of tuning.json. §4 tries a rule with guesses, where a build has results.
void advise_on_computed_numbers(Check& check);

// Each tells of the checks that are false, the stored results that are stale, and the answers that would make them so.
// Much work is done in slices.

/// On a `_collection.json`, for its `_checks` and `_columns`.
void advise_on_checks(Check& check);
/// On the package, for its fences, and for the rules that read open figures or columns.
void advise_on_fences(Check& check);

}  // namespace opengdd
