#include "core/sheet/key_column.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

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

bool holds_names(const Sheet& sheet, std::size_t column) {
  const auto is_name = [](std::string_view cell) { return has_words(cell) && !reads_as_remark(trim(cell)); };
  return !sheet.header_of(column).empty() && !is_remark_label(sheet.header_of(column)) &&
         std::ranges::all_of(sheet.filled_cells(column), is_name) && tells_rows_apart(sheet, column);
}

/// As levels and serial numbers do, and prices seldom.
bool counts_up(const Sheet& sheet, std::size_t column) {
  const std::vector<std::string_view> cells = sheet.filled_cells(column);
  return std::ranges::all_of(cells, [](std::string_view cell) { return consists_of(trim(cell), is_digit); }) &&
         std::ranges::is_sorted(cells, is_naturally_before);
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

}  // namespace

void head_key_column(Sheet& sheet) {
  std::vector<std::string>& headers = sheet.header.cells;
  const auto first = static_cast<std::size_t>(
      std::ranges::find_if(headers, [](const std::string& header) { return !trim(header).empty(); }) - headers.begin());
  if (first == 0 || first == headers.size() || sheet.origin || std::ranges::any_of(headers, is_key_header)) return;
  const std::vector<std::string_view> cells = sheet.filled_cells(first - 1);
  const bool is_numbered = std::ranges::all_of(cells, is_cell_number);
  // Sparse words are the labels of sections, and numbers beside names only count the rows.
  if (cells.empty() || ((is_numbered || !tells_rows_apart(sheet, first - 1)) && holds_names(sheet, first))) return;
  const auto is_spelled_as_id = [](std::string_view cell) {
    return consists_of(trim(cell),
                       [](char c) { return is_lower(c) || is_digit(c) || c == '-' || c == '_' || c == '.'; });
  };
  headers[first - 1] = std::ranges::all_of(cells, is_spelled_as_id) ? kIdColumn : "Name";
}

void choose_key_column(SheetColumns& columns, const Sheet& sheet, const TableLayout& layout,
                       const std::function<bool(std::string_view)>& names_a_row) {
  const std::size_t first = columns.ids;
  if (columns.has_id_header || columns.names == first) return;
  const HeaderRole role = role_of(sheet.header_of(first), layout.collection);
  const bool is_apart = tells_rows_apart(sheet, first);
  const bool starts_lists = role != HeaderRole::Category && has_several_rows_for_most_ids(sheet, columns);
  const bool is_quantity = role == HeaderRole::Other && std::ranges::all_of(sheet.filled_cells(first), is_cell_number);
  // The likeliest first.
  std::vector<std::size_t> others;
  if (columns.names) others.push_back(*columns.names);
  for (const bool is_by_header : {true, false}) {
    for (std::size_t column = first + 1; column < sheet.header.cells.size() && !starts_lists; ++column) {
      const bool is_likely = is_by_header ? role_of(sheet.header_of(column), layout.collection) == HeaderRole::Key
                                          : (role == HeaderRole::Category || is_quantity || layout.is_tuning());
      if (is_likely && holds_names(sheet, column)) others.push_back(column);
    }
  }
  if (others.empty()) return;
  const auto count_named = [&](std::size_t column) {
    return std::ranges::count_if(sheet.rows,
                                 [&](const SheetRow& row) { return names_a_row(plain_text_of(row.cells[column])); });
  };
  const std::size_t surest = *std::ranges::max_element(others, {}, count_named);
  const auto named_by_first = count_named(first);
  const bool is_called_name = columns.names == surest && folded_name(sheet.header_of(surest)).ends_with("name") &&
                              !field_from_header(sheet.header_of(first)).ends_with("_id");
  const bool reads_better =
      role == HeaderRole::Category || (is_quantity && !counts_up(sheet, first)) ||
      (role == HeaderRole::Other &&
       (is_called_name || (!columns.names && !is_quantity && folded_name(sheet.header_of(surest)) != kKeyColumn)));
  if (!is_apart ||
      (named_by_first == 0 && (count_named(surest) > 0 || (reads_better && tells_rows_apart(sheet, surest)))))
    columns.ids = surest;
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
