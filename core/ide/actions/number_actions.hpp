#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For a number outside its range: move it inside, or widen the range.
void offer_range_fixes(ActionList& actions, const Finding& finding);
/// For ADVICE_KEY_UNUSED: remove the key, with its range.
void offer_key_removal(ActionList& actions, const Finding& finding);

/// On a key, wherever it is written: move it between `values` and `open`, or give it a range.
void offer_key_refactorings(ActionList& actions, Span range);

}  // namespace opengdd
