#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/sheet/columns.hpp"
#include "core/sheet/sheet.hpp"
#include "core/table/record_finder.hpp"

namespace opengdd {

/// The id or the key of each row of a sheet.
struct SheetIds {
  /// In the order of the rows. Complete only when there are no faults.
  std::vector<std::string> in_order;
  std::unordered_map<std::string, std::size_t> row_numbers;
  /// Each names the row, the column and the cause.
  std::vector<std::string> faults;
};

/// Whether the words are the id, the key or the name of a row that the table has.
bool names_a_row(const Design& design, const TableLayout& layout, RecordFinder& records, std::string_view words);

/// A row that is given by a record's name gets that record's id, and a key may be in any letter case. `records` then
/// expects all the rows, so that they can link to each other.
SheetIds ids_of_rows(const Design& design, const TableLayout& layout, const Sheet& sheet, const SheetColumns& columns,
                     RecordFinder& records);

}  // namespace opengdd
