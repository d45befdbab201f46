#pragma once

#include <optional>
#include <vector>

#include "core/sheet/sheet.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// What each column of a sheet is in a table.
struct SheetColumns {
  /// The sheet's column that gives each row its id: the one called `id`, or else the first. If that has a gap or a
  /// repeat, `names` stands in for it.
  std::size_t ids = 0;
  /// Whether that is all that it is for.
  bool has_id_header = false;
  /// The sheet's column that says what each record is called.
  std::optional<std::size_t> names;
  /// For each of the sheet's columns, the table's.
  std::vector<std::optional<std::size_t>> matches;
  /// The sheet's columns that have a header, and that the table does not have.
  std::vector<std::size_t> unknown;
};

/// A header matches a column by its name, in any letter case and with any gaps, with or without a unit in brackets, or
/// else by its description. Fails when two headers mean one column.
Result<SheetColumns> match_columns(const View& view, const TableLayout& layout, const Sheet& sheet);

/// For two columns that both mean `field`.
Failure repeated_header(const Sheet& sheet, std::size_t column, std::size_t other, std::string_view field);

}  // namespace opengdd
