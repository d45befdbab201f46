#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

struct AnyKind;

// What a finding says is wrong, for its fixes to act on. See Finding::because.
// Each names the function that offers its fixes, and its file: core/ide/actions/FILE.cpp, which
// tests/unit/FILE_test.cpp tests. A fault that actions.cpp lists no such function for does not build.

/// A key that tuning.json lacks, and the tables in which it would mend the finding.
/// Fixes: offer_missing_key in name_fixes.
struct MissingKey {
  std::string key;
  bool may_be_value = true;
  bool may_be_open = true;
};

/// A rule, color, palette, direction entry, clock or question that does not exist.
/// Fixes: offer_missing_name in name_fixes.
struct MissingName {
  const AnyKind* kind = nullptr;
  std::string name;
};

/// Fixes: offer_missing_record in name_fixes.
struct MissingRecord {
  std::string collection;
  std::string id;
  /// The field of it that is cited or read, if any.
  std::string field;
  /// A rule reads that field.
  bool needs_number = false;
  /// When a link leads to it: the linking record's id, and the fields that must link back, as kField names.
  std::string linked_from;
  std::vector<std::string> mirrors;
};

/// The record or list entry that the finding marks lacks a required field.
/// Fixes: offer_required_fields in name_fixes.
struct MissingField {
  std::string field;
};

/// `mirror`, a kField of the record `target`, does not link back to the record `source`. Both are ids.
/// Fixes: offer_link_back in name_fixes.
struct OneWayLink {
  std::string source;
  std::string target;
  std::string mirror;
};

/// Fixes: offer_required_file in name_fixes.
struct MissingFile {
  std::string path;
};

/// Inline code that cites nothing, and may never have been meant to. `code` is the span with its backticks.
/// Fixes: offer_backtick_removal, offer_file_mention in text_fixes.
struct DanglingCode {
  Span code;
  /// It looks like `hero.png`, which is far more likely a file than a number that has yet to be made.
  bool is_file_name = false;
};

/// tuning.json has keys inside { }.
/// Fixes: offer_flat_keys in text_fixes.
struct NestedKeys {};

/// Fixes: offer_pasted_rows in text_fixes.
struct UnreadableTuning {};

/// The number that the finding marks lies outside the key's range.
/// Fixes: offer_range_fixes in number_actions.
struct OutOfRange {
  std::string key;
};

/// Fixes: offer_key_removal in number_actions.
struct UnusedKey {
  std::string key;
};

/// A rule of tuning.json is false, or cannot be computed, with the present numbers.
/// Fixes: offer_repairs, offer_solution in balance_fixes; offer_recomputing, offer_open_followers in follower_actions.
struct FalseRule {
  std::string rule;
};

/// Fixes: offer_narrower_ranges in balance_fixes; offer_open_followers in follower_actions.
struct BreakableRule {
  std::string rule;
};

/// With some answers, this rule of tuning.json is false.
/// Fixes: offer_open_followers in follower_actions.
struct AnswerBreaksRule {
  std::string rule;
};

/// A key or a field does not hold what its figure or column gives.
/// Fixes: offer_updating_results, offer_removing_results in follower_actions.
struct StaleResult {
  std::string address;
};

/// An answer changes the result of a figure or a column that is stored. A figure has no collection.
/// Fixes: offer_opening_result in follower_actions.
struct AnswerChangesResult {
  std::string collection;
  std::string name;
};

/// The default answers set the key to another number than its value.
/// Fixes: offer_agreeing_with_answer in balance_fixes.
struct OverriddenValue {
  std::string key;
};

/// Fixes: offer_chapter_name in text_fixes.
struct MisnamedChapter {};

/// The member whose name the finding marks is ignored, because a later one has that name.
/// Fixes: offer_removing_repeat in text_fixes.
struct RepeatedMember {};

/// A word that looks like a mistaken name, and may be right as it stands.
/// Fixes: offer_accepting_name in text_fixes.
struct DoubtedName {
  std::string word;
};

using Fault =
    std::variant<MissingKey, MissingName, MissingRecord, MissingField, OneWayLink, MissingFile, DanglingCode,
                 NestedKeys, UnreadableTuning, OutOfRange, UnusedKey, FalseRule, BreakableRule, AnswerBreaksRule,
                 StaleResult, AnswerChangesResult, OverriddenValue, MisnamedChapter, RepeatedMember, DoubtedName>;

}  // namespace opengdd
