#pragma once

#include "core/ide/actions/action_list.hpp"
#include "core/index/faults.hpp"

namespace opengdd {

// What takes a fault offers the fixes for it. The rest offer refactorings.

// These mend how something is written.

void offer_flat_keys(ActionList& actions, const Finding& finding, const NestedKeys& nested);
void offer_pasted_rows(ActionList& actions, const Finding& finding, const UnreadableTuning& unreadable);
/// Gives the file a chapter's name, and mends the links to it.
void offer_chapter_name(ActionList& actions, const Finding& finding, const MisnamedChapter& misnamed);
void offer_removing_repeat(ActionList& actions, const Finding& finding, const RepeatedMember& repeated);
void offer_backtick_removal(ActionList& actions, const Finding& finding, const DanglingCode& dangling);
/// The same, only for a file's name.
void offer_file_mention(ActionList& actions, const Finding& finding, const DanglingCode& dangling);
void offer_accepting_name(ActionList& actions, const Finding& finding, const DoubtedName& doubted);

// These bring into being what is missing.

/// On a citation of a figure or a column that nothing declares: declares it, with its results.
void offer_storing(ActionList& actions, const Finding& finding, const Code& code);
void offer_missing_key(ActionList& actions, const Finding& finding, const MissingKey& missing);
void offer_missing_name(ActionList& actions, const Finding& finding, const MissingName& missing);
void offer_missing_record(ActionList& actions, const Finding& finding, const MissingRecord& missing);
void offer_required_fields(ActionList& actions, const Finding& finding, const MissingField& missing);
void offer_link_back(ActionList& actions, const Finding& finding, const OneWayLink& link);
void offer_required_file(ActionList& actions, const Finding& finding, const MissingFile& missing);

// These change numbers.

/// On a false formula: recomputes all that follows from the numbers that it reads.
void offer_recomputing(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// One change for all that is stale.
void offer_updating_results(ActionList& actions, const Finding& finding, const StaleResult& fault);
/// Takes a column's stored numbers out of the records for which its formula has no result.
void offer_removing_results(ActionList& actions, const Finding& finding, const StaleResult& fault);
/// On a number, wherever it is written: updates all that follows from it.
void offer_updating_followers(ActionList& actions, Span range);

/// On a formula whose input a build can move: makes its followers open, so that each build computes them.
void offer_open_followers(ActionList& actions, const Finding& finding, std::string_view rule);

/// Makes the key or the field open, so that each build computes it.
void offer_opening_result(ActionList& actions, const Finding& finding, const AnswerChangesResult& result);

template <typename Fault>
void offer_open_followers_for(ActionList& actions, const Finding& finding, const Fault& fault) {
  offer_open_followers(actions, finding, fault.rule);
}

/// Moves the number inside its range, or widens the range.
void offer_range_fixes(ActionList& actions, const Finding& finding, const OutOfRange& outside);
/// Removes the key, with its range.
void offer_key_removal(ActionList& actions, const Finding& finding, const UnusedKey& unused);

/// On a key, wherever it is written: move it between `values` and `open`, or give it a range.
void offer_key_refactorings(ActionList& actions, Span range);

/// "Set dash.speed to 10", for each number that can mend the rule alone.
void offer_repairs(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// Narrower ranges, over which the rule is proved.
void offer_narrower_ranges(ActionList& actions, const Finding& finding, const BreakableRule& fault);

/// "Change 2 numbers so that every rule holds".
void offer_solution(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// Writes the number that a build gets into tuning.json, or the value into the default answer.
void offer_agreeing_with_answer(ActionList& actions, const Finding& finding, const OverriddenValue& overridden);

/// On a number in prose: cite a key that holds it, or move it into tuning.json under a new key. On a selection
/// with several: move them all. A number with two readings gets an action for each.
void offer_number_refactorings(ActionList& actions, Span range);

/// In a file of a collection that has no schema.
void offer_schema(ActionList& actions);

/// Anywhere in a JSON file that has git's conflict markers.
void offer_merging(ActionList& actions);

}  // namespace opengdd
