#include "core/table/sheet_ids.hpp"

#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/sheet_text.hpp"

namespace opengdd {
namespace {

std::variant<std::string, Failure> id_of_row(const TableLayout& layout, const SheetRow& row,
                                             const SheetColumns& columns, RecordFinder& records) {
  std::string_view words = plain_text_of(row.cells[columns.ids]);
  const bool is_id = columns.has_id_header && !words.empty();
  if (words.empty() && columns.has_id_header && columns.names) words = plain_text_of(row.cells[*columns.names]);
  if (words.empty()) return Failure{"This cell names the row, so it cannot be empty."};
  if (layout.is_tuning() || records.has_id(layout.collection, words)) return std::string(words);
  if (!is_id && !records.find(layout.collection, words).empty()) return records.find_one(layout.collection, words);
  constexpr std::size_t kLongestId = 200;
  std::string id = id_from_words(words);
  if (!id.empty() && id.size() <= kLongestId) return id;
  return Failure{fmt::format("{} {}. Write one in an `id` column: {}.", quote_json(shortened(words)),
                             id.empty() ? "gives no id" : "is too long for an id", kKebabCaseWords)};
}

}  // namespace

SheetIds ids_of_rows(const TableLayout& layout, const Sheet& sheet, const SheetColumns& columns,
                     RecordFinder& records) {
  SheetIds ids;
  for (const SheetRow& row : sheet.rows) {
    const auto id = id_of_row(layout, row, columns, records);
    if (const auto* failure = std::get_if<Failure>(&id)) {
      ids.faults.push_back(sheet.fault_at(row.number, columns.ids, failure->reason));
      continue;
    }
    const auto [first, is_new] =
        ids.row_numbers.emplace(ids.in_order.emplace_back(std::get<std::string>(id)), row.number);
    if (is_new) continue;
    const std::string cause =
        fmt::format("Row {} has the {} `{}` too. Give each row its own{}.", first->second, layout.columns[0].name,
                    shortened(first->first), columns.has_id_header ? "" : ", in a column called `id`");
    ids.faults.push_back(sheet.fault_at(row.number, columns.ids, cause));
  }
  if (!ids.faults.empty() || layout.is_tuning()) return ids;
  for (std::size_t index = 0; index < sheet.rows.size(); ++index)
    records.expect(layout.collection, ids.in_order[index],
                   plain_text_of(sheet.rows[index].cells[columns.names.value_or(columns.ids)]));
  return ids;
}

}  // namespace opengdd
