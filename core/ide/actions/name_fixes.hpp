#pragma once

#include "core/ide/actions/action_list.hpp"
#include "core/index/faults.hpp"

namespace opengdd {

// Each offers the fixes for one type of fault. These bring into being what is missing.

void offer_missing_key(ActionList& actions, const Finding& finding, const MissingKey& missing);
void offer_missing_name(ActionList& actions, const Finding& finding, const MissingName& missing);
void offer_missing_record(ActionList& actions, const Finding& finding, const MissingRecord& missing);
void offer_required_fields(ActionList& actions, const Finding& finding, const MissingField& missing);
void offer_link_back(ActionList& actions, const Finding& finding, const OneWayLink& link);
void offer_required_file(ActionList& actions, const Finding& finding, const MissingFile& missing);

}  // namespace opengdd
