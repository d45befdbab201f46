#pragma once

#include <string>
#include <vector>

#include "core/table/table.hpp"

namespace opengdd {

/// Keeps the rows whose cell in `column` says what `wanted` does, in any letter case or spelling of a number. A list or
/// a set of links need only hold it, and a record may be given by its name. No text stands for an empty cell.
void keep_rows_with(const View& view, const TableLayout& layout, std::size_t column, std::string_view wanted,
                    std::vector<TableRow>& rows);

/// Numbers by size and then text by the alphabet, with empty cells last. Rows that tie keep their order.
void sort_rows(const TableLayout& layout, std::size_t column, bool is_descending, std::vector<TableRow>& rows);

/// In aligned columns, for a terminal. Each row is one line.
std::string table_as_text(const TableLayout& layout, const std::vector<TableRow>& rows);

}  // namespace opengdd
