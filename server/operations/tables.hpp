#pragma once

#include "core/sheet/import.hpp"
#include "core/sheet/workbook.hpp"
#include "core/table/table.hpp"
#include "core/text/result.hpp"

namespace opengdd {

struct RowQuery {
  /// Each as `keep_rows_where` takes it.
  std::vector<std::string> conditions;
  /// A column. With a minus sign in front, the greatest come first.
  std::optional<std::string> sort;
  /// Those to show after the first, in their order. Each may be several, between commas. Without any, all.
  std::vector<std::string> columns;
};

/// Conditions and the sort may read columns that are not shown.
Result<ChosenRows> choose_rows(const Design& design, const TableLayout& layout, const RowQuery& query);

/// A sentence for each column whose formula has no result in some row.
std::vector<std::string> reasons_for_blanks(const ChosenRows& table);

/// `format` is csv, tsv or json. Any other gives aligned text.
std::string write_table(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                        std::string_view format);

/// Every row of every table. Fails while a file of one cannot be read.
Result<std::vector<ChosenRows>> all_tables(const Design& design);
/// The bytes of a file, in one of those formats or in xlsx, which alone holds several tables.
Result<std::string> export_tables(const Design& design, const std::vector<ChosenRows>& tables, std::string_view format);

/// What an import does, a line for each row, and then the counts of each table.
std::string import_report(const ImportPlan& plan, bool is_dry_run);

}  // namespace opengdd
