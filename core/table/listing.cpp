#include "core/table/listing.hpp"

#include <algorithm>
#include <utility>

#include "core/table/cell_text.hpp"
#include "core/text/aligned_text.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

std::string shown_text(const TableColumn& column, const TableRow& row, std::size_t index) {
  const Value value = row.cells[index].value();
  if (column.type == ColumnType::Computed && value.exists()) return text_of_result(column, value);
  return row.results.contains(index) ? "= " + text_of_result(column, row.in_force(index))
                                     : one_line(shown_text_of_cell(column, value));
}

}  // namespace

std::string text_of_result(const TableColumn& column, const Value& result) {
  if (!result.exists()) return std::string(kNoGuess);
  if (!result.is_number()) return one_line(text_of_cell(column, result));
  return column.is_percent ? format_readable(percent_of(result.number())) + '%' : format_readable(result.number());
}

void sort_rows(const TableLayout& layout, std::size_t column, bool is_descending, std::vector<TableRow>& rows) {
  struct Keyed {
    bool is_empty = false;
    std::pair<bool, double> number;
    std::string text;
    TableRow row;
  };
  std::vector<Keyed> keyed;
  keyed.reserve(rows.size());
  for (TableRow& row : rows) {
    const Value value = row.in_force(column);
    const std::string text = value.is_null() ? "" : text_of_cell(layout.columns[column], value);
    keyed.push_back(
        {text.empty(), {!value.is_number(), value.number()}, lower_case_of(decomposed(text)), std::move(row)});
  }
  const auto is_before = [](const Keyed& a, const Keyed& b) {
    return a.number != b.number ? a.number < b.number : is_naturally_before(a.text, b.text);
  };
  std::ranges::stable_sort(keyed, [&](const Keyed& a, const Keyed& b) {
    if (a.is_empty || b.is_empty) return !a.is_empty;
    return is_descending ? is_before(b, a) : is_before(a, b);
  });
  for (std::size_t index = 0; index < rows.size(); ++index) rows[index] = std::move(keyed[index].row);
}

std::string table_as_text(const TableLayout& layout, const std::vector<TableRow>& rows) {
  std::vector<std::vector<std::string>> cells(rows.size() + 1);
  std::vector<Align> aligns;
  for (const TableColumn& column : layout.columns) {
    cells[0].push_back(one_line(column.name));
    for (std::size_t row = 0; row < rows.size(); ++row)
      cells[row + 1].push_back(shown_text(column, rows[row], aligns.size()));
    aligns.push_back(column.is_numeric() ? Align::Right : Align::Left);
  }
  std::string text;
  for (const AlignedLine& line : align_columns(cells, aligns)) text.append(line.text).append("\n");
  return text;
}

}  // namespace opengdd
