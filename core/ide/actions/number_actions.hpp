#pragma once

#include "core/ide/actions/action_list.hpp"
#include "core/index/faults.hpp"

namespace opengdd {

/// Moves the number inside its range, or widens the range.
void offer_range_fixes(ActionList& actions, const Finding& finding, const OutOfRange& outside);
/// Removes the key, with its range.
void offer_key_removal(ActionList& actions, const Finding& finding, const UnusedKey& unused);

/// On a key, wherever it is written: move it between `values` and `open`, or give it a range.
void offer_key_refactorings(ActionList& actions, Span range);

}  // namespace opengdd
