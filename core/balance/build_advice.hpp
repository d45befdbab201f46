#pragma once

#include "core/index/check.hpp"

namespace opengdd {

// Advice that reads the package's own Build.

/// ADVICE_BUILD_BREAKS_RULE, on an entry of tuning.json. §4 tries a rule with guesses, where a build has results.
void advise_on_computed_numbers(Check& check);

/// On a `_collection.json`: ADVICE_RECORD_CHECK for each record that fails a check, and ADVICE_ANSWER_BREAKS_RULE for
/// the answers that would make one fail. A large collection is done in slices.
void advise_on_checks(Check& check);

}  // namespace opengdd
