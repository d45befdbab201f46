#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// On a number in prose: cite a key that holds it, or move it into tuning.json under a new key. On a selection
/// with several: move them all. A number with two readings gets an action for each.
void offer_number_refactorings(ActionList& actions, Span range);

}  // namespace opengdd
