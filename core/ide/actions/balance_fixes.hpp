#pragma once

#include "core/ide/actions/action_list.hpp"
#include "core/index/faults.hpp"

namespace opengdd {

/// "Set dash.speed to 10", for each number that can mend the rule alone.
void offer_repairs(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// Narrower ranges, over which the rule is proved.
void offer_narrower_ranges(ActionList& actions, const Finding& finding, const BreakableRule& fault);

/// "Change 2 numbers so that every rule holds".
void offer_solution(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// Writes the number that a build gets into tuning.json, or the value into the default answer.
void offer_agreeing_with_answer(ActionList& actions, const Finding& finding, const OverriddenValue& overridden);

}  // namespace opengdd
