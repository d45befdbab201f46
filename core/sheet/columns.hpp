#pragma once

#include <optional>
#include <vector>

#include "core/sheet/sheet.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// What each column of a sheet is in a table.
struct SheetColumns {
  /// The sheet's column that gives each row its id: the one called `id`, or else the first.
  std::size_t ids = 0;
  /// Whether that column is called `id`, and so is no field.
  bool has_id_header = false;
  /// The sheet's column that says what each record is called.
  std::optional<std::size_t> names;
  /// For each of the sheet's columns, the table's.
  std::vector<std::optional<std::size_t>> matches;
  /// The sheet's columns that have a header, and that the table does not have.
  std::vector<std::size_t> unknown;
  /// Not among those: the columns that the table had when the sheet was made from it.
  std::vector<std::size_t> dropped;
};

/// A header matches a column by its name, in any letter case and with any gaps, or by its description. Words in
/// brackets must agree with that description. Fails when they do not, and when two headers mean one column.
Result<SheetColumns> match_columns(const View& view, const TableLayout& layout, const Sheet& sheet);

/// For two columns that both mean `field`.
Failure repeated_header(const Sheet& sheet, std::size_t column, std::size_t other, std::string_view field);

}  // namespace opengdd
