#pragma once

#include <string>
#include <string_view>

#include "core/sheet/sheet.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// Which table a sheet goes into.

/// `name` may be in any spelling.
std::optional<TableLayout> table_called(const View& view, std::string_view name);

/// The table that a file's name stands for, which may have yet to be made. Downloads and copies keep their table:
/// `items (1).csv`, `Copy of items.csv`, `Fenlight - items.csv`. Empty when the name gives no id.
std::string table_for_file(const View& view, std::string_view file_name);

/// The same for a workbook's tab. One that is still called "Sheet1" goes by `file_name`, if that is given.
std::string table_for_tab(const View& view, std::string_view tab, std::string_view file_name);

/// Fails when a file of the table does not parse or has lost letters, so that a sheet can neither show nor change it.
Result<> check_readable(const Design& design, const TableLayout& layout);

/// The table `name`, in any spelling. For a new collection, one with no columns but `id`.
Result<TableLayout> table_to_import_into(const Design& design, std::string_view name);

/// The name of the table: `name`, which the file or the tab stands for, or else the one that the sheet was made from,
/// or else `name` as a new one. Fails when a new one would hold the records of another again.
Result<std::string> destination_of(const Design& design, const Sheet& sheet, const std::string& name);

/// Whether the sheet's origin is an earlier state of this table. If not, it is a sheet from elsewhere.
bool is_origin_of(const View& view, const SheetOrigin& origin, const TableLayout& layout);

}  // namespace opengdd
