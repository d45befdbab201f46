#include "core/sheet/ids.hpp"

#include "core/model/numbers.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// A spreadsheet may put a capital on what is typed into a cell.
std::string key_meant_by(const Design& design, std::string_view words) {
  const std::string lower = ascii_lower(words);
  return find_key(design, words) == nullptr && find_key(design, lower) != nullptr ? lower : std::string(words);
}

Failure needs_an_id(std::string_view words, std::string_view why) {
  return {fmt::format("{} {}. Write one in an `id` column: {}.", quote_json(shortened(words)), why, kKebabCaseWords)};
}

/// Whether the record holds this cell already, as it does after an earlier import of the row.
bool holds_cell(const Design& design, const TableLayout& layout, const std::string& id,
                std::optional<std::size_t> match, std::string_view cell) {
  if (!match) return false;
  const TableColumn& column = layout.columns[*match];
  const Value held = value_of(design, names::FieldValue{layout.collection, id, column.field});
  return is_untouched(cell, column, text_of_cell(column, held), DecimalMark::Unknown);
}

Result<std::string> id_of_row(const Design& design, const TableLayout& layout, const SheetRow& row,
                              const SheetColumns& columns, RecordFinder& records) {
  const bool is_id = columns.has_id_header && !plain_text_of(row.cells[columns.ids]).empty();
  const std::size_t source = columns.has_id_header && !is_id ? columns.names.value_or(columns.ids) : columns.ids;
  const std::string_view words = plain_text_of(row.cells[source]);
  if (words.empty())
    return Failure{
        "This cell names the row, so it cannot be empty. Rows become a list only where most ids have several."};
  if (!layout.is_tuning() && records.has_id(layout.collection, words)) return std::string(words);
  if (const auto checked = check_undamaged(row.cells[columns.ids], ""); !checked) return checked.error();
  if (layout.is_tuning()) return key_meant_by(design, words);
  std::string id = id_from_words(words);
  const bool is_name = !is_id && columns.names == source;
  const bool is_found = !is_id && !records.find(layout.collection, words).empty();
  // In `Character, Title`, the character "King" is not the one whose title that is.
  if (!is_id && !(is_name && is_found) && holds_cell(design, layout, id, columns.matches[source], row.cells[source]))
    return id;
  if (is_found) return records.find_one(layout.collection, words);
  constexpr std::size_t kLongestId = 200;
  if (id.empty()) return needs_an_id(words, "gives no id");
  if (id.size() > kLongestId) return needs_an_id(words, "is too long for an id");
  // "Sword+" must not overwrite "Sword". Were it that record, its name would have found it.
  if (is_name && columns.matches[source] && records.has_id(layout.collection, id))
    return needs_an_id(words, fmt::format("gives the id `{}`, which a record of another name has", id));
  return id;
}

}  // namespace

bool names_a_row(const Design& design, const TableLayout& layout, RecordFinder& records, std::string_view words) {
  return layout.is_tuning() ? find_key(design, words) != nullptr : !records.find(layout.collection, words).empty();
}

SheetIds ids_of_rows(const Design& design, const TableLayout& layout, const Sheet& sheet, const SheetColumns& columns,
                     RecordFinder& records) {
  SheetIds ids;
  for (const SheetRow& row : sheet.rows) {
    const auto id = id_of_row(design, layout, row, columns, records);
    if (!id) {
      ids.faults.push_back(sheet.fault_at(row.number, columns.ids, id.error().reason));
      continue;
    }
    const auto [first, is_new] = ids.row_numbers.emplace(ids.in_order.emplace_back(*id), row.number);
    if (is_new) continue;
    const std::string cause =
        fmt::format("Row {} has the {} `{}` too. Give each row its own{}.", first->second, layout.columns[0].name,
                    shortened(first->first), columns.has_id_header ? "" : ", in a column called `id`");
    ids.faults.push_back(sheet.fault_at(row.number, columns.ids, cause));
  }
  if (!ids.faults.empty() || layout.is_tuning()) return ids;
  for (std::size_t index = 0; index < sheet.rows.size(); ++index) {
    const SheetRow& row = sheet.rows[index];
    const std::string& id = ids.in_order[index];
    // A row that the design has deleted since the sheet was made stays deleted, so nothing may link to it.
    const auto was = sheet.origin && !records.has_id(layout.collection, id)
                         ? read_origin_cell(*sheet.origin, row.origin)
                         : std::nullopt;
    if (!was || was->front() != id)
      records.expect(layout.collection, id, plain_text_of(row.cells[columns.names.value_or(columns.ids)]));
  }
  return ids;
}

}  // namespace opengdd
