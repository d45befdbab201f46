#pragma once

#include <string_view>
#include <vector>

#include "core/table/table.hpp"
#include "core/text/result.hpp"

namespace opengdd {

// Which rows `table --where` and the Table view's filter keep. A failure says why the text cannot be read.
// Both also take a test in the formula language, about each record.

/// Keeps the rows that meet one condition: a column, one of `= != < <= > >=`, and all the rest as the value.
/// Values are equal in any letter case or spelling of a number. A list or a set of links need only hold the value, a
/// record may be given by its name, and no value stands for an empty cell.
Result<> keep_rows_where(const Design& design, const TableLayout& layout, std::string_view condition,
                         std::vector<TableRow>& rows);

/// Keeps the rows that meet each condition of a line such as `eel kind=food price > 10`, and hold each other word in
/// some cell. Quotation marks make one word of several, and take a sign's meaning away.
Result<> keep_rows_matching(const Design& design, const TableLayout& layout, std::string_view filter,
                            std::vector<TableRow>& rows);

}  // namespace opengdd
