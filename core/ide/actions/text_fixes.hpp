#pragma once

#include "core/ide/actions/action_list.hpp"
#include "core/index/faults.hpp"

namespace opengdd {

// Each offers the fixes for one type of fault. These mend how something is written.

void offer_flat_keys(ActionList& actions, const Finding& finding, const NestedKeys& nested);
void offer_pasted_rows(ActionList& actions, const Finding& finding, const UnreadableTuning& unreadable);
/// Gives the file a chapter's name, and mends the links to it.
void offer_chapter_name(ActionList& actions, const Finding& finding, const MisnamedChapter& misnamed);
void offer_removing_repeat(ActionList& actions, const Finding& finding, const RepeatedMember& repeated);
void offer_backtick_removal(ActionList& actions, const Finding& finding, const DanglingCode& dangling);
/// The same, only for a file's name.
void offer_file_mention(ActionList& actions, const Finding& finding, const DanglingCode& dangling);
void offer_accepting_name(ActionList& actions, const Finding& finding, const DoubtedName& doubted);

}  // namespace opengdd
