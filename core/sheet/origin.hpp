#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/table/table.hpp"
#include "core/text/result.hpp"

namespace opengdd {

// A sheet that we write ends in a column that says what it was made from. Each row's cell holds that row as it was, so
// it survives sorting. The header holds a fingerprint of every row, so it still tells of a row that was deleted.
// This is a stored format, which docs/sheet-format.md defines. It knows nothing of CSV.

/// A row's texts as `stored_text` gives them, by the names of their columns. Empty cells may be left out.
using RowTexts = std::map<std::string, std::string, std::less<>>;

struct SheetOrigin {
  /// The `id` in its manifest.
  std::string package;
  std::string table;
  std::vector<std::string> columns;
  /// One `row_fingerprint` for each row.
  std::set<std::string, std::less<>> rows;
  /// The same for all sheets that were made from the same rows.
  std::string fingerprint;
  /// Whether we wrote it as a workbook, whose text has no apostrophe in front.
  bool is_of_workbook = false;
};

/// The cells that follow a sheet's own.
struct OriginCells {
  /// Several when one cell cannot hold it all.
  std::vector<std::string> headers;
  /// One for each row, under the first header.
  std::vector<std::string> rows;
};

OriginCells write_origin(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                         bool is_of_workbook = false);

/// Of any version.
bool is_origin_header(std::string_view cell);
bool is_origin_cell(std::string_view cell);
/// Fails when they were changed, or a later release wrote them.
Result<SheetOrigin> read_origin(const std::vector<std::string>& headers);
Failure origin_header_was_changed();
/// The row's id, and then a text for each further one of `origin.columns`. Nothing when the cell is empty or changed.
std::optional<std::vector<std::string>> read_origin_cell(const SheetOrigin& origin, std::string_view cell);

/// A cell's text as an origin keeps it. A long one is cut to its start and a fingerprint.
std::string stored_text(std::string_view text);
/// Without the computed cells, which can change while the row does not.
RowTexts texts_of_row(const TableLayout& layout, const TableRow& row);
std::string row_fingerprint(const RowTexts& texts);

}  // namespace opengdd
