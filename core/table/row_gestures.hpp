#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/edits/change.hpp"
#include "core/table/table.hpp"

namespace opengdd {

struct GestureChange {
  Change change;
  /// The id of the row that is new. Of several, the first.
  std::optional<std::string> row;
  /// The name of the column that is new or changed.
  std::optional<std::string> column;
  /// What refers to deleted rows or columns from elsewhere: a sentence for each place.
  std::vector<std::string> uses;
  /// The name of each field that a paste adds, and its shape in words.
  std::vector<std::pair<std::string, std::string>> new_fields;
};

/// `words` are a key, or a record's id or name. A record starts with its required fields.
Result<GestureChange> add_row(const Design& design, const TableLayout& layout, std::string_view words);
/// In a `unique` field, a copy gets a number above all others, or a numbered text. It leaves out a `unique` option or
/// link, and a link whose mirror can hold only one record.
Result<GestureChange> duplicate_rows(const Design& design, const TableLayout& layout,
                                     const std::vector<std::string>& ids);
/// Renames the row and every use of it. `layout` is invalid afterwards.
Result<GestureChange> rename_row(Package& package, const TableLayout& layout, const std::string& id,
                                 std::string_view words);
Result<GestureChange> delete_rows(const Design& design, const TableLayout& layout, const std::vector<std::string>& ids);

}  // namespace opengdd
