#pragma once

#include <string>

#include "core/model/edits/change.hpp"
#include "core/model/name.hpp"

namespace opengdd {

// Nothing is ever renamed in part. Those that take a Package try the change on it:
// see first_regression_from.

/// Succeeds if the name exists, is of a kind that can be renamed, and every file that might use it has been read.
Result<> check_renameable(const Design& design, const Name& name);

/// Gives a name a new own part, everywhere. A record, a collection or a contract moves on disk.
/// For a key, a part such as `trap.*` renames its whole family.
Result<Change> rename(Package& package, const Name& name, std::string_view part);
/// A name that only one formula has, such as a parameter, at all the `places` where it is written.
Result<Change> rename_local(Package& package, const std::vector<FileSpan>& places, std::string_view word);
/// Rewords one heading, which may have twins. The links to them all follow.
Result<Change> retitle(Package& package, const names::Section& section, Span heading, std::string_view title);

/// What `rename` would do to one name, whatever that breaks.
Result<Change> untried_rename(const Design& design, const Name& name, std::string_view part);

/// The edits that follow a file or a folder to its new path: the links to it, and the name that it gives a record, a
/// collection or a contract.
Result<Change> follow_move(const Design& design, const std::string& from, const std::string& to);

}  // namespace opengdd
