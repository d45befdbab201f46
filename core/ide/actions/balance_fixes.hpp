#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// On a false rule: "Set dash.speed to 10", for each number that can mend it alone.
void offer_repairs(ActionList& actions, const Finding& finding);

/// On a breakable rule: narrower ranges, over which it is proved.
void offer_narrower_ranges(ActionList& actions, const Finding& finding);

}  // namespace opengdd
