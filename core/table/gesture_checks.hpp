#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/model/edits/change.hpp"
#include "core/text/result.hpp"

namespace opengdd {

// What a gesture's change must pass before the view gets it, whichever gesture made it. Both checks try the change on
// the index, so every TableLayout, TableRow and pointer into a changed file is invalid afterwards.

/// What the view showed when the user acted: each cell's text by its column's name, by the row's id.
struct SeenRows {
  std::map<std::string, std::map<std::string, std::string>, std::less<>> rows;
  /// A row that is not listed was not there. Otherwise such a row is not checked.
  bool is_whole_table = false;
};

/// Fails when the change replaces or deletes a cell that no longer holds what the user saw.
Result<> check_against_seen(Package& package, const std::string& table, const Change& change, const SeenRows& seen);

/// Fails when the change writes a value that its field or its range forbids, also at the other end of a mirrored
/// link. It may leave other fields to be mended, as when a new `kind` calls for them: no single edit could set both.
Result<> check_written_values(Package& package, const std::string& table, const Change& change);

}  // namespace opengdd
