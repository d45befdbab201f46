#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For ADVICE_NOT_A_CHAPTER: give the file a chapter's name, and mend the links to it.
void offer_chapter_name(ActionList& actions, const Finding& finding);

/// For ADVICE_DUPLICATE_KEY: remove the member that is ignored.
void offer_removing_duplicate(ActionList& actions, const Finding& finding);

}  // namespace opengdd
