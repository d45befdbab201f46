#include "core/table/listing.hpp"

#include <algorithm>
#include <tuple>

#include "core/table/cell_text.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

/// As a terminal shows it, near enough: marks take no room, and East Asian letters and emoji take two cells.
std::size_t shown_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t value = scalar_at(text, offset).value;
    const bool is_wide = (value >= 0x2E80 && value < 0xD7A4) || (value > 0xFF00 && value <= 0xFF60) || value >= 0x1F300;
    if (is_ascii(text[offset]) || !is_combining_mark(value)) width += is_wide ? 2 : 1;
  }
  return width;
}

std::string shown_text(const TableColumn& column, const TableRow& row, std::size_t index) {
  const Value value = row.cells[index].value();
  if (column.type == ColumnType::Computed && value.exists()) return format_readable(value.number());
  return row.results.contains(index) ? "= " + text_of_result(row.in_force(index))
                                     : one_line(text_of_cell(column, value));
}

}  // namespace

std::string text_of_result(const Value& result) {
  return result.exists() ? format_readable(result.number()) : std::string(kNoGuess);
}

void sort_rows(const TableLayout& layout, std::size_t column, bool is_descending, std::vector<TableRow>& rows) {
  struct Keyed {
    std::tuple<bool, double, std::string> key;
    TableRow row;
  };
  std::vector<Keyed> filled;
  std::vector<TableRow> empty;
  for (TableRow& row : rows) {
    const Value value = row.in_force(column);
    const std::string text = text_of_cell(layout.columns[column], value);
    if (text.empty() || value.is_null()) {
      empty.push_back(std::move(row));
    } else {
      filled.push_back({{!value.is_number(), value.number(), lower_case_of(decomposed(text))}, std::move(row)});
    }
  }
  std::ranges::stable_sort(
      filled, [&](const Keyed& a, const Keyed& b) { return is_descending ? b.key < a.key : a.key < b.key; });
  std::ranges::move(empty,
                    std::ranges::transform(filled, rows.begin(), [](Keyed& each) { return std::move(each.row); }).out);
}

std::string table_as_text(const TableLayout& layout, const std::vector<TableRow>& rows) {
  // One long description should not push every row's later cells off the screen.
  constexpr std::size_t kWidestPadded = 60;
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t index = 0; index < layout.columns.size(); ++index) {
    const TableColumn& column = layout.columns[index];
    std::vector<std::string> cells{one_line(column.name)};
    cells.reserve(lines.size());
    for (const TableRow& row : rows) cells.push_back(shown_text(column, row, index));
    const std::size_t width = std::min(shown_width(*std::ranges::max_element(cells, {}, shown_width)), kWidestPadded);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - std::min(width, shown_width(cells[line])), ' ');
      lines[line].append(column.is_numeric() ? padding + cells[line] : cells[line] + padding).append("  ");
    }
  }
  std::string text;
  for (const std::string& line : lines) text.append(line, 0, skip_back_while(line, line.size(), is_blank)).append("\n");
  return text;
}

}  // namespace opengdd
