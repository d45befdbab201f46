#pragma once

#include "core/sheet/import.hpp"
#include "core/sheet/workbook.hpp"
#include "core/table/table.hpp"
#include "core/text/result.hpp"
#include "server/workspace/generated_files.hpp"

namespace opengdd {

struct RowQuery {
  /// Each as `keep_rows_where` takes it.
  std::vector<std::string> conditions;
  /// A column. With a minus sign in front, the greatest come first.
  std::optional<std::string> sort;
  /// Those to show after the first, in their order. Each may be several, between commas. Without any, all.
  std::vector<std::string> columns;
  /// The rows to start from, in their order. Without it, all.
  std::optional<std::vector<std::string>> ids;
};

/// Conditions and the sort may read columns that are not shown.
Result<ChosenRows> choose_rows(const Design& design, const TableLayout& layout, const RowQuery& query);

/// A sentence for each column whose formula has no result in some row.
std::vector<std::string> reasons_for_blanks(const ChosenRows& table);

/// Every row of every table. Fails while a file of one cannot be read.
Result<std::vector<ChosenRows>> all_tables(const Design& design);
/// The bytes of a file in csv, tsv, json or xlsx, which alone holds several tables. Any other format is aligned text.
Result<std::string> write_tables(const Design& design, const std::vector<ChosenRows>& tables, std::string_view format);
/// The same for the table `name`, or without a name for all_tables.
Result<std::string> export_tables(const Design& design, std::string_view name, const RowQuery& query,
                                  std::string_view format);
/// What a table's file of this format may be written over.
Replace replaceable_by_table(std::string_view format);

/// What an import does, a line for each row, and then the counts of each table.
std::string import_report(const ImportPlan& plan, bool is_dry_run);

}  // namespace opengdd
