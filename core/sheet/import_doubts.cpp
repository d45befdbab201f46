#include "core/sheet/import_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/table/table.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void note_similar_tables(const Design& design, ImportPlan& plan) {
  for (const std::string& table : table_names(design)) {
    if (table == plan.table || !contains(fmt::format("-{}-", plan.table), fmt::format("-{}-", table))) continue;
    plan.notes.push_back(fmt::format("`{0}` is a new collection. To update `{1}` instead, import the sheet into `{1}`.",
                                     plan.table, table));
  }
}

void note_device_names(ImportPlan& plan) {
  for (const ImportedRow& row : plan.rows) {
    const std::string_view id = row.id;
    const bool is_port = id.size() == 4 && is_one_of(id.substr(0, 3), {"com", "lpt"}) && is_digit(id.back());
    if (row.fate == ImportedRow::Fate::Added && (is_port || is_one_of(id, {"con", "prn", "aux", "nul"})))
      plan.notes.push_back(fmt::format("Windows reserves the file name {}.json. Give that row another id.", id));
  }
}

void note_bare_rows(const Sheet& sheet, const SheetIds& ids, ImportPlan& plan) {
  const auto is_filled = [](const std::string& cell) { return !trim(cell).empty(); };
  std::set<std::size_t> bare_rows;
  for (const SheetRow& row : sheet.rows) {
    if (std::ranges::count_if(row.cells, is_filled) == 1) bare_rows.insert(row.number);
  }
  if (sheet.header.cells.size() <= 2 || bare_rows.size() * 2 > sheet.rows.size()) return;
  std::vector<std::string_view> bare;
  for (const ImportedRow& row : plan.rows) {
    if (row.fate == ImportedRow::Fate::Added && bare_rows.contains(ids.row_numbers.at(row.id)))
      bare.emplace_back(row.id);
  }
  if (bare.empty()) return;
  plan.notes.push_back(fmt::format("Added with nothing but a name: {}. Take headings and remarks out of the sheet.",
                                   list_of(bare, "and")));
}

}  // namespace opengdd
