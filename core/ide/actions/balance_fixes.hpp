#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// "Set dash.speed to 10", for each number that can mend the rule alone.
void offer_repairs(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// Narrower ranges, over which the rule is proved.
void offer_narrower_ranges(ActionList& actions, const Finding& finding, const BreakableRule& fault);

}  // namespace opengdd
