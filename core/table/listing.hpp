#pragma once

#include <string>
#include <vector>

#include "core/table/table.hpp"

namespace opengdd {

/// One of a row's `results`, for reading.
std::string text_of_result(const TableColumn& column, const Value& result);

/// Numbers by size and then text by the alphabet, with empty cells last. Rows that tie keep their order.
void sort_rows(const TableLayout& layout, std::size_t column, bool is_descending, std::vector<TableRow>& rows);

/// In aligned columns, for a terminal. Each row is one line.
std::string table_as_text(const TableLayout& layout, const std::vector<TableRow>& rows);

}  // namespace opengdd
