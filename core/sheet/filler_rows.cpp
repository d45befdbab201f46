#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/sheet/amounts.hpp"
#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_reader.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

bool is_result_of_nothing(std::string_view cell) {
  return is_surely_error_value(cell) || cell == "-" || truth_value_of(cell) == false ||
         read_cell_number(without_currency(cell), DecimalMark::Point) == 0.0;
}

bool is_surely_filler(const SheetRow& row) {
  return (row.is_filler && row.origin.empty()) || std::ranges::all_of(row.texts(), is_surely_error_value);
}

/// The first with a header, and any that is called `id` or the like.
std::vector<std::size_t> possible_key_columns(const Sheet& sheet) {
  std::vector<std::size_t> keys;
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    if (!sheet.header_of(column).empty() && (keys.empty() || is_key_header(sheet.header_of(column))))
      keys.push_back(column);
  }
  return keys;
}

}  // namespace

void take_out_filler_rows(Sheet& sheet) {
  const std::size_t width = sheet.header.count_filled();
  const std::vector<std::size_t> keys = possible_key_columns(sheet);
  const auto lacks_id = [&](const SheetRow& row) {
    return row.origin.empty() &&
           std::ranges::all_of(keys, [&](std::size_t key) { return trim(row.cells[key]).empty(); });
  };
  // Whatever a formula makes of empty cells, it makes the same of each such row.
  std::size_t run = sheet.rows.size();
  while (run > 0 && lacks_id(sheet.rows[run - 1]) && sheet.rows[run - 1].cells == sheet.rows.back().cells) --run;
  const std::size_t first_repeat = run + 1 < sheet.rows.size() ? sheet.rows[run].number : kNotFound;
  const auto looks_like_filler = [&](const SheetRow& row) {
    const std::vector<std::string_view> texts = row.texts();
    const bool is_repeated = row.number >= first_repeat;
    const bool is_nothing = std::ranges::all_of(texts, is_result_of_nothing);
    return texts.size() + 1 < width ? is_repeated || is_nothing : is_repeated && is_nothing;
  };
  // Where other rows without an id are the entries of a list, so is any row that starts in the same column.
  std::set<std::size_t> starts_of_entries;
  for (const SheetRow& row : sheet.rows) {
    if (lacks_id(row) && !is_surely_filler(row) && !looks_like_filler(row))
      starts_of_entries.insert(row.first_filled());
  }
  std::vector<std::size_t> numbers;
  std::erase_if(sheet.rows, [&](const SheetRow& row) {
    if (!row.is_filler && !lacks_id(row)) return false;
    const bool is_filler =
        is_surely_filler(row) || (looks_like_filler(row) && !starts_of_entries.contains(row.first_filled()));
    if (is_filler) numbers.push_back(row.number);
    return is_filler;
  });
  if (numbers.empty()) return;
  sheet.notes.push_back(
      fmt::format("From row {} on, {} passed over for holding only what a formula was filled down into.",
                  numbers.front(), count_of(numbers.size(), "row") + (numbers.size() == 1 ? " is" : " are")));
}

}  // namespace opengdd
