#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

struct AnyKind;

// What a finding says is wrong, for its fixes to act on. See Finding::because.

/// A key that tuning.json lacks, and the tables in which it would mend the finding.
struct MissingKey {
  std::string key;
  bool may_be_value = true;
  bool may_be_open = true;
};

/// A rule, color, palette, direction entry, clock or question that does not exist.
struct MissingName {
  const AnyKind* kind = nullptr;
  std::string name;
};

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
struct MissingField {
  std::string field;
};

/// `mirror`, a kField of the record `target`, does not link back to the record `source`. Both are ids.
struct OneWayLink {
  std::string source;
  std::string target;
  std::string mirror;
};

struct MissingFile {
  std::string path;
};

/// Inline code that cites nothing, and may never have been meant to. `code` is the span with its backticks.
struct DanglingCode {
  Span code;
  /// It looks like `hero.png`, which is far more likely a file than a number that has yet to be made.
  bool is_file_name = false;
};

/// tuning.json has keys inside { }.
struct NestedKeys {};

struct UnreadableTuning {};

/// The number that the finding marks lies outside the key's range.
struct OutOfRange {
  std::string key;
};

struct UnusedKey {
  std::string key;
};

/// A rule of tuning.json is false, or cannot be computed, with the present numbers.
struct FalseRule {
  std::string rule;
};

struct BreakableRule {
  std::string rule;
};

/// With some answers, this rule of tuning.json is false.
struct AnswerBreaksRule {
  std::string rule;
};

/// The default answers set the key to another number than its value.
struct OverriddenValue {
  std::string key;
};

struct MisnamedChapter {};

/// The member whose name the finding marks is ignored, because a later one has that name.
struct RepeatedMember {};

/// A word that looks like a mistaken name, and may be right as it stands.
struct DoubtedName {
  std::string word;
};

using Fault = std::variant<MissingKey, MissingName, MissingRecord, MissingField, OneWayLink, MissingFile, DanglingCode,
                           NestedKeys, UnreadableTuning, OutOfRange, UnusedKey, FalseRule, BreakableRule,
                           AnswerBreaksRule, OverriddenValue, MisnamedChapter, RepeatedMember, DoubtedName>;

}  // namespace opengdd
