#pragma once

#include "core/table/table.hpp"
#include "core/text/result.hpp"

namespace opengdd {

struct RowQuery {
  /// Each as `keep_rows_where` takes it.
  std::vector<std::string> conditions;
  /// A column. With a minus sign in front, the greatest come first.
  std::optional<std::string> sort;
};

Result<std::vector<TableRow>> rows_for(const Design& design, const TableLayout& layout, const RowQuery& query);

/// `format` is csv, tsv or json. Any other gives aligned text.
std::string write_table(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                        std::string_view format);

}  // namespace opengdd
