#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For a finding on a key that tuning.json lacks: create it as a value or as an open number, or create every
/// value that the file lacks.
void offer_missing_numbers(ActionList& actions, const Finding& finding);

}  // namespace opengdd
