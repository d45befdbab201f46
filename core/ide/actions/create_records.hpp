#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For a citation, rule or link that names a record that does not exist: create it with its required fields.
void offer_missing_record(ActionList& actions, const Finding& finding);
/// For a record or list entry that lacks required fields: add them.
void offer_required_fields(ActionList& actions, const Finding& finding);
/// For COLLECTION_MIRROR_ONE_WAY: add the link back.
void offer_mirror_link(ActionList& actions, const Finding& finding);

}  // namespace opengdd
