#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/sheet/sheet.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// Tables as the tabs of a workbook, and tabs as sheets. docs/sheet-format.md defines what we write.

/// The hidden tab that holds the drop-down lists that no other tab has.
constexpr std::string_view kChoicesTab = "_choices";

struct WorkbookSheets {
  /// One for each visible tab. An empty one has no header.
  std::vector<Sheet> sheets;
  /// Of the hidden tabs.
  std::vector<std::string> notes;
};

/// `expected` gives the headers that a tab of this name is likely to have.
Result<WorkbookSheets> read_workbook(std::string_view bytes,
                                     const std::function<std::vector<std::string>(const std::string&)>& expected);

/// False for instructions, a cover page, a chart's scratch numbers and the like.
bool looks_like_a_table(const Sheet& sheet);

struct ChosenRows {
  TableLayout layout;
  std::vector<TableRow> rows;
};

/// The bytes of an .xlsx file, with a tab for each table. Fails on a text that is too long for a cell.
Result<std::string> write_workbook(const Design& design, const std::vector<ChosenRows>& tables);

}  // namespace opengdd
