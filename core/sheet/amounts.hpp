#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sheet/sheet.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// Numbers as accountants write them: `$1,200`, `1.200,50 €`, `USD 5`, and `(40)` for -40.

/// `-1,200` for `($1,200)`. Any other cell stays as it is.
std::string without_currency(std::string_view cell);

/// Rewrites the amounts in a column as plain numbers, unless they are in several currencies. `type` is Any for a new
/// column, which stays text if it holds anything else. It needs `sheet.marks`.
void read_amounts(Sheet& sheet, std::size_t column, ColumnType type);

}  // namespace opengdd
