#include "core/sheet/sheet_totals.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/table/cell_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

bool is_row_called(const SheetRow& row, std::initializer_list<std::string_view> labels) {
  const auto first = std::ranges::find_if(row.cells, [](const std::string& cell) { return !trim(cell).empty(); });
  return is_one_of(id_from_words(*first), labels);
}

bool adds_up(const Sheet& sheet, const SheetRow& totals, std::span<const SheetRow> rows) {
  if (rows.size() < 2 || !is_row_called(totals, {"total", "totals", "grand-total", "sum", "summe", "gesamt"}))
    return false;
  const auto number_in = [&](const std::string& cell) {
    const auto number = read_cell_number(cell, sheet.mark);
    return number ? *number : 0;
  };
  constexpr double kRounding = 1e-6;
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    const double total = number_in(totals.cells[column]);
    double sum = 0;
    for (const SheetRow& row : rows) sum += number_in(row.cells[column]);
    if (std::abs(sum - total) < kRounding * std::abs(total)) return true;
  }
  return false;
}

}  // namespace

std::size_t count_rows_of_totals(const Sheet& sheet) {
  const std::span<const SheetRow> rows = sheet.rows;
  if (rows.size() < 2) return 0;
  const SheetRow& last = rows.back();
  const SheetRow& last_but_one = rows[rows.size() - 2];
  if (adds_up(sheet, last, rows.first(rows.size() - 1))) return 1;
  const auto are_the_pair = [&](const SheetRow& totals, const SheetRow& averages) {
    return is_row_called(averages, {"average", "averages", "avg", "mean", "mittelwert"}) &&
           adds_up(sheet, totals, rows.first(rows.size() - 2));
  };
  return are_the_pair(last, last_but_one) || are_the_pair(last_but_one, last) ? 2 : 0;
}

}  // namespace opengdd
