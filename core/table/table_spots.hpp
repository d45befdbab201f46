#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/model/occurrences.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// Maps places in the files to cells of the tables, and back.

struct TableSpot {
  std::string table;
  std::optional<std::string> row;
  std::optional<std::string> column;
};

/// The cell that shows the name at `offset`. Failing that, the table or row that shows the file or folder itself.
std::optional<TableSpot> table_spot_at(const Design& design, const File& file, std::optional<std::size_t> offset);

Name name_of_row(const TableLayout& layout, const std::string& id);
/// Where the cell's value is written. For an empty or computed cell, where its row is.
std::optional<FileSpan> home_of_cell(const Design& design, const TableLayout& layout, const TableRow& row,
                                     std::size_t column);

struct CellFinding {
  /// The id's column, 0, when the finding is about no single cell. A missing field is marked in its empty cell.
  std::size_t column = 0;
  const Finding* finding = nullptr;
};

/// For each of `rows`, the findings on it that an editor shows. A key also has those of the rules that it fails.
std::vector<std::vector<CellFinding>> findings_in_rows(const Design& design, const TableLayout& layout,
                                                       const std::vector<TableRow>& rows);

}  // namespace opengdd
