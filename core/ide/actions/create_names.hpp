#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For a finding on a rule, color, palette, direction entry, clock or question that does not exist: create it.
void offer_missing_name(ActionList& actions, const Finding& finding);

/// For PACKAGE_REQUIRED_FILE.
void offer_required_file(ActionList& actions, const Finding& finding);

}  // namespace opengdd
