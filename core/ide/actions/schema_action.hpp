#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// In a file of a collection that has no schema.
void offer_schema(ActionList& actions);

}  // namespace opengdd
