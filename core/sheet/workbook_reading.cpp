#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/sheet/workbook.hpp"
#include "core/sheet/xlsx/tabs.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// What wrote a tab, which says how to take its text.
enum class Author : std::uint8_t { Another, OurCsv, OurWorkbook };

Author author_of(const WorkbookTab& tab) {
  for (const WorkbookRow& row : tab.rows) {
    std::vector<std::string> headers;
    for (const WorkbookCell& cell : row.cells) {
      if (is_origin_header(cell.text)) headers.push_back(cell.text);
    }
    if (headers.empty()) continue;
    const auto origin = read_origin(headers);
    return origin && origin->is_of_workbook ? Author::OurWorkbook : Author::OurCsv;
  }
  return Author::Another;
}

struct ColumnCounts {
  bool has_numbers = false;
  std::size_t typed = 0;
  std::size_t formulas = 0;
};

/// A cell as a CSV file would have it, with an apostrophe before text that could pass for something else.
std::string text_for_sheet(WorkbookCell cell, Author author, bool are_digits_text) {
  if (cell.kind != WorkbookCell::Kind::Text || author == Author::OurCsv) return std::move(cell.text);
  const std::string_view text = trim(cell.text);
  // A number that is only stored as text, or a stray blank, reads as it would without.
  if (is_error_value(text) || (contains(text, "?") && text.size() > 1) || (are_digits_text && is_number(text)) ||
      is_guarded(cell.text) || (author == Author::OurWorkbook && !text.empty() && text.size() < cell.text.size()))
    return guarded_text(author == Author::OurWorkbook ? cell.text : text);
  return std::move(cell.text);
}

/// The number of the first of the last rows that hold only formulas which were filled down past the data: they lack
/// what is typed in the rows above, and all give the same, but for a serial number in front.
std::size_t first_filler_row(const std::vector<WorkbookRow>& rows, const std::map<std::size_t, ColumnCounts>& columns) {
  const auto is_alike = [&](const WorkbookCell& cell, const WorkbookCell& last) {
    const bool is_first = cell.column == columns.begin()->first;
    return cell.is_formula && cell.column == last.column &&
           (is_first ? cell.kind != WorkbookCell::Kind::Text && columns.begin()->second.typed < 2
                     : cell.text == last.text);
  };
  std::size_t count = rows.size();
  while (count > 0 && std::ranges::equal(rows[count - 1].cells, rows.back().cells, is_alike)) --count;
  const auto is_typed_into = [&](const auto& column) {
    return column.second.formulas == 0 && column.second.typed * 4 >= count * 3;
  };
  return count > 1 && count < rows.size() && std::ranges::any_of(columns, is_typed_into) ? rows[count].number
                                                                                         : kNotFound;
}

Result<Sheet> sheet_of_tab(WorkbookTab tab, const std::vector<std::string>& expected) {
  const Author author = author_of(tab);
  Sheet sheet{.tab = tab.name, .has_true_values = author != Author::OurCsv, .merges = std::move(tab.merges)};
  std::map<std::size_t, ColumnCounts> columns;
  bool has_numbers = false;
  for (const WorkbookRow& row : tab.rows) {
    for (const WorkbookCell& cell : row.cells) {
      ColumnCounts& counts = columns[cell.column];
      ++(cell.is_formula ? counts.formulas : counts.typed);
      if (cell.kind == WorkbookCell::Kind::Number) counts.has_numbers = has_numbers = true;
      if (cell.shows_decimals) sheet.fraction_columns.insert(cell.column);
      sheet.has_formulas = sheet.has_formulas || cell.is_formula;
    }
  }
  const std::size_t first_filler = first_filler_row(tab.rows, columns);
  RowGatherer rows;
  for (WorkbookRow& row : tab.rows) {
    SheetRow texts{.number = row.number, .width = kNotFound, .is_filler = row.number >= first_filler};
    for (WorkbookCell& cell : std::exchange(row.cells, {})) {
      const std::size_t column = cell.column;
      texts.cells.resize(std::max(texts.cells.size(), column + 1));
      texts.cells[column] = text_for_sheet(std::move(cell), author, has_numbers && !columns[column].has_numbers);
    }
    if (const auto added = rows.add(std::move(texts)); !added) return added.error();
  }
  sheet.rows = std::move(rows.rows);
  if (sheet.rows.empty()) return sheet;
  return find_header(sheet, expected).map([&] { return std::move(sheet); });
}

}  // namespace

Result<WorkbookSheets> read_workbook(std::string_view bytes,
                                     const std::function<std::vector<std::string>(const std::string&)>& expected) {
  auto tabs = read_xlsx(bytes);
  if (!tabs) return tabs.error();
  WorkbookSheets book;
  std::size_t cells = 0;
  for (WorkbookTab& tab : *tabs) {
    const std::string name = shortened(tab.name);
    if (tab.is_hidden && tab.name != kChoicesTab)
      book.notes.push_back(fmt::format("The tab `{}` is passed over: it is hidden.", name));
    if (tab.is_hidden) continue;
    const std::vector<std::string> headers = expected(tab.name);
    auto sheet = sheet_of_tab(std::move(tab), headers);
    if (!sheet) return Failure{fmt::format("tab `{}`: {}", name, sheet.error().reason)};
    cells += sheet->rows.size() * sheet->header.cells.size();
    if (cells > kMostWorkbookCells) return workbook_is_too_large();
    book.sheets.push_back(*std::move(sheet));
  }
  return book;
}

bool looks_like_a_table(const Sheet& sheet) {
  const std::vector<std::string_view> headers = sheet.header.texts();
  if (sheet.rows.empty() || headers.empty()) return false;
  if (std::ranges::any_of(headers, is_key_header)) return true;
  if (is_remark_label(sheet.tab) ||
      is_one_of(folded_name(sheet.tab), {"readme", "about", "instructions", "changelog", "cover"}) ||
      !std::ranges::all_of(headers, has_words) || reads_as_remark(headers.front()))
    return false;
  const auto is_data = [&](const SheetRow& row) {
    const std::vector<std::string_view> texts = row.texts();
    return !texts.empty() && !reads_as_remark(texts.front()) && (texts.size() > 1 || headers.size() == 1);
  };
  const auto rows = std::ranges::count_if(sheet.rows, is_data);
  return headers.size() > 1 ? rows * 2 >= std::ssize(sheet.rows)
                            : rows > 1 && rows == std::ssize(sheet.rows) && !contains(headers.front(), " ");
}

}  // namespace opengdd
