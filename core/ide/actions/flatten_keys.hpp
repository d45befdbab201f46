#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For an error that nested keys cause, in any file: write every key of tuning.json whole.
void offer_flat_keys(ActionList& actions, const Finding& finding);

}  // namespace opengdd
