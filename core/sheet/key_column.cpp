#include "core/sheet/key_column.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "core/sheet/ids.hpp"
#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

bool tells_rows_apart(const Sheet& sheet, std::size_t column) {
  std::set<std::string_view> seen{""};
  return std::ranges::all_of(sheet.rows,
                             [&](const SheetRow& row) { return seen.insert(trim(row.cells[column])).second; });
}

bool reads_as_names(const Sheet& sheet, std::size_t column) {
  const auto is_name = [](std::string_view cell) { return has_words(cell) && !reads_as_remark(trim(cell)); };
  return std::ranges::all_of(sheet.filled_cells(column), is_name) && tells_rows_apart(sheet, column);
}

bool holds_names(const Sheet& sheet, std::size_t column) {
  return !sheet.header_of(column).empty() && !is_remark_label(sheet.header_of(column)) && reads_as_names(sheet, column);
}

/// One at a time, as levels and serial numbers do, and prices seldom.
bool counts_up(const Sheet& sheet, std::size_t column) {
  const std::vector<std::string_view> cells = sheet.filled_cells(column);
  const auto is_other_step = [](std::string_view cell, std::string_view next) {
    const double step = parse_number(trim(next)) - parse_number(trim(cell));
    return step != 0 && step != 1;
  };
  return std::ranges::all_of(cells, [](std::string_view cell) { return consists_of(trim(cell), is_digit); }) &&
         std::ranges::adjacent_find(cells, is_other_step) == cells.end();
}

enum class HeaderRole : std::uint8_t { Other, Key, Step, Category };

HeaderRole role_of(std::string_view header, std::string_view table) {
  const std::string name = folded_name(header);
  const auto is_thing = [&](std::string_view ending) {
    if (!name.ends_with(ending) || name.size() == ending.size()) return false;
    const std::string thing = name.substr(0, name.size() - ending.size());
    return is_one_of(folded_name(table), {thing, thing + 's', thing + "es", thing.substr(0, thing.size() - 1) + "ies"});
  };
  if (is_thing("") || is_thing("id") || is_thing("name") ||
      is_one_of(name, {"key", "code", "slug", "uid", "identifier", "名称", "名字", "名前", "имя", "название", "nom",
                       "nombre"}))
    return HeaderRole::Key;
  if (is_one_of(name, {"level", "lv", "lvl", "rank", "wave", "stage", "floor", "day", "step", "round", "chapter"}))
    return HeaderRole::Step;
  return is_one_of(name,
                   {"kind", "type", "category", "class", "group", "rarity", "slot", "family", "section", "类型", "тип"})
             ? HeaderRole::Category
             : HeaderRole::Other;
}

/// The other columns that could name the rows, the likeliest first.
std::vector<std::size_t> rivals_of_first(const Sheet& sheet, const SheetColumns& columns, std::string_view table,
                                         bool may_be_any) {
  std::vector<std::size_t> rivals;
  if (columns.names) rivals.push_back(*columns.names);
  const bool is_category = role_of(sheet.header_of(columns.ids), table) == HeaderRole::Category;
  // In `Chest, Item, Weight`, the items tell the rows apart too.
  if (!is_category && has_several_rows_for_most_ids(sheet, columns)) return rivals;
  std::vector<std::size_t> others;
  for (std::size_t column = columns.ids + 1; column < sheet.header.cells.size(); ++column) {
    const bool is_key = role_of(sheet.header_of(column), table) == HeaderRole::Key;
    if ((is_key || may_be_any) && holds_names(sheet, column)) (is_key ? rivals : others).push_back(column);
  }
  rivals.insert(rivals.end(), others.begin(), others.end());
  return rivals;
}

/// For a first column of words whose header says nothing. A `Key` beside it may be one on a keyboard, and a `Title` a
/// rank.
bool is_better_header(std::string_view header, std::string_view first, std::string_view table) {
  if (field_from_header(first).ends_with("_id") || folded_name(header) == kKeyColumn) return false;
  return role_of(header, table) == HeaderRole::Key || folded_name(header).ends_with("name");
}

/// The column without a header that names the rows: before the first that has one, or else after one that cannot.
std::optional<std::size_t> unheaded_key_column(const Sheet& sheet, std::size_t first) {
  const auto are_numbers = [&](std::size_t column) {
    return std::ranges::all_of(sheet.filled_cells(column), is_cell_number);
  };
  if (first > 0 && !sheet.filled_cells(first - 1).empty()) {
    // Sparse words are the labels of sections, and numbers beside names only count the rows.
    const bool is_label = are_numbers(first - 1) || sheet.filled_cells(first - 1).size() < sheet.rows.size();
    return is_label && holds_names(sheet, first) ? std::nullopt : std::optional(first - 1);
  }
  const std::size_t next = first + 1;
  const bool is_key = next < sheet.header.cells.size() && sheet.header_of(next).empty() &&
                      reads_as_names(sheet, next) &&
                      (role_of(sheet.header_of(first), "") == HeaderRole::Category || are_numbers(first));
  return is_key && !sheet.rows.empty() ? std::optional(next) : std::nullopt;
}

}  // namespace

void head_key_column(Sheet& sheet) {
  std::vector<std::string>& headers = sheet.header.cells;
  const std::size_t first = sheet.header.first_filled();
  if (first == headers.size() || sheet.origin || std::ranges::any_of(headers, is_key_header)) return;
  const auto column = unheaded_key_column(sheet, first);
  if (!column) return;
  const auto is_spelled_as_id = [](std::string_view cell) {
    return consists_of(trim(cell),
                       [](char c) { return is_lower(c) || is_digit(c) || c == '-' || c == '_' || c == '.'; });
  };
  headers[*column] = std::ranges::all_of(sheet.filled_cells(*column), is_spelled_as_id) ? kIdColumn : "Name";
}

void choose_key_column(const Design& design, const TableLayout& layout, const Sheet& sheet, SheetColumns& columns,
                       RecordFinder& records) {
  const std::size_t first = columns.ids;
  if (columns.has_id_header || columns.names == first) return;
  const HeaderRole role = role_of(sheet.header_of(first), layout.collection);
  const bool is_quantity = role == HeaderRole::Other && std::ranges::all_of(sheet.filled_cells(first), is_cell_number);
  const std::vector<std::size_t> rivals = rivals_of_first(
      sheet, columns, layout.collection, role == HeaderRole::Category || is_quantity || layout.is_tuning());
  if (rivals.empty()) return;
  // The column that gave the ids in an earlier import scores best, also where another holds names of the same rows.
  const auto score_of = [&](std::size_t column) {
    std::size_t score = 0;
    for (const SheetRow& row : sheet.rows) {
      const std::string_view words = plain_text_of(row.cells[column]);
      if (names_a_row(design, layout, records, words)) ++score;
      if (records.has_id(layout.collection, id_from_words(words))) ++score;
    }
    return score;
  };
  const std::size_t rival = *std::ranges::max_element(rivals, {}, score_of);
  const bool reads_better = role == HeaderRole::Category || (is_quantity && !counts_up(sheet, first)) ||
                            (role == HeaderRole::Other &&
                             is_better_header(sheet.header_of(rival), sheet.header_of(first), layout.collection));
  const std::size_t own = score_of(first);
  const std::size_t other = score_of(rival);
  const bool is_surer =
      tells_rows_apart(sheet, rival) ? other > own || (other == own && reads_better) : own == 0 && other > 0;
  if (is_surer || !tells_rows_apart(sheet, first)) columns.ids = rival;
}

std::vector<std::vector<std::size_t>> rows_by_id(const Sheet& sheet, const SheetColumns& columns) {
  std::vector<std::vector<std::size_t>> groups;
  std::unordered_map<std::string_view, std::size_t> indices;
  std::size_t group = 0;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    std::string_view id = plain_text_of(sheet.rows[row].cells[columns.ids]);
    if (id.empty() && columns.has_id_header && columns.names) id = plain_text_of(sheet.rows[row].cells[*columns.names]);
    if (!id.empty() || row == 0) group = indices.try_emplace(id, groups.size()).first->second;
    groups.resize(std::max(groups.size(), group + 1));
    groups[group].push_back(row);
  }
  return groups;
}

bool has_several_rows_for_most_ids(const Sheet& sheet, const SheetColumns& columns) {
  const std::vector<std::vector<std::size_t>> groups = rows_by_id(sheet, columns);
  const auto several = std::ranges::count_if(groups, [](const auto& rows) { return rows.size() > 1; });
  // An id that is left out is less likely a slip than one that is repeated.
  const bool has_blanks = sheet.filled_cells(columns.ids).size() < sheet.rows.size();
  return sheet.rows.size() > 2 && several * 2 + (has_blanks ? 1 : 0) > std::ssize(groups);
}

}  // namespace opengdd
