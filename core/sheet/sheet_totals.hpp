#pragma once

#include <cstddef>

#include "core/sheet/sheet.hpp"

namespace opengdd {

/// How many last rows only sum up the others: a row of totals, with any row of averages next to it. It is called a
/// total, and one of its numbers is the sum of its column. Alone, "Average" may well be a record.
std::size_t count_rows_of_totals(const Sheet& sheet);

}  // namespace opengdd
