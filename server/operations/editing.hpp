#pragma once

// `set`, `rename` and `fix`. Each tries its change on the index and takes it back, so pointers into files are invalid
// afterwards. A Failure is a refusal, which says what to do instead. Its lines after the first are indented.

#include <map>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "server/operations/problems.hpp"
#include "server/operations/quoting.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

struct ValueEdit {
  enum class Kind : std::uint8_t { Set, Add, Remove };

  /// A key, `ranges.KEY`, `QUESTION.OPTION.KEY`, a record, or a record's field. Inside a field, `[0]` leads to a list's
  /// first entry, `.ID` to the entry for that record, and `.NAME` to a member.
  std::string name;
  /// As a table's cell takes it. A record is a JSON object of the fields to set, and is created if it is new.
  std::string text;
  /// The last two are for a list.
  Kind kind = Kind::Set;
};

struct SetRequest {
  std::vector<ValueEdit> edits;
  /// With any, each key stands for the number that they give it.
  TypedPairs answers;
  bool is_forced = false;
};

namespace api {

struct Edited {
  Change change;
  bool is_written = false;
  std::vector<std::string> files;
  WIRE(Edited, is_written | named("written") | "False after a dry run, and when there is nothing to change.",
       files | "Those that change, by their new paths.");
};

struct ValueChange {
  std::string name;
  AnyValue old_value;
  AnyValue new_value;
  WIRE(ValueChange, name, old_value | named("old"), new_value | named("new"));
};

struct SetOutcome : Edited {
  std::vector<ValueChange> changes;
  std::vector<Problem> new_findings;
  std::vector<Falsehood> newly_false;
  WIRE(SetOutcome, changes | "With the followers, stored results and mirrored links that go along.",
       new_findings | "The warnings that it adds, and any errors that were forced.",
       newly_false | "The rules and checks that it makes false, by default or under an option.")
      .extends<Edited>();
};

struct RenameOutcome : Edited {
  std::string old_name;
  std::string new_name;
  std::size_t edits = 0;
  std::map<std::string, std::string> moved;
  std::vector<Excerpt> left;
  WIRE(RenameOutcome, old_name | named("old"), new_name | named("new"), edits, moved | "New paths by old ones.",
       left | "Free text that still has the old name, or its words.")
      .extends<Edited>();
};

struct FixOutcome : Edited {
  std::vector<Excerpt> fixes;
  std::vector<Problem> remaining;
  WIRE(FixOutcome, fixes | "What was done at each place.", remaining | "The errors and warnings that are left.")
      .extends<Edited>();
};

}  // namespace api

Result<api::SetOutcome> plan_set(Package& package, const SetRequest& request, const Cancellation& cancellation = {});
/// Words in the free text of records and tests may only look like the name, so they are renamed only on request.
Result<api::RenameOutcome> plan_rename(Package& package, std::string_view old_name, std::string_view new_name,
                                       bool renames_free_text);
/// Makes the fixes that need nobody's judgement, again and again until there are none.
api::FixOutcome plan_fix(Package& package, const Cancellation& cancellation = {});

/// Lists the files, and unless this is a dry run writes them.
Result<> carry_out(FileSystem& files, const PackageFolder& folder, api::Edited& edited, bool is_dry_run);

}  // namespace opengdd
