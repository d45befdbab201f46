#include "core/sheet/pasting.hpp"
#include <algorithm>
#include <set>
#include <span>

#include "core/sheet/sheet.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// All of one width.
std::vector<SheetRow> copied_rows(std::string_view text) {
  if (text.size() > kMostSheetBytes) throw GestureRefused("At most {} MiB can be pasted.", kMostSheetBytes / kMebibyte);
  CsvReader reader(text, '\t');
  std::vector<SheetRow> rows;
  std::size_t width = 1;
  while (auto row = reader.next()) {
    width = std::max(width, rows.emplace_back(std::move(*row)).cells.size());
    if (rows.size() > kMostSheetRows || rows.size() * width > kMostSheetCells)
      throw GestureRefused("At most {} rows and {} cells can be pasted.", kMostSheetRows, kMostSheetCells);
  }
  if (reader.failure()) throw GestureRefused("In what was copied, {}", reader.failure()->reason);
  for (SheetRow& row : rows) row.cells.resize(width);
  return rows;
}

bool is_empty_row(const SheetRow& row) {
  return std::ranges::all_of(row.cells, [](const std::string& cell) { return trim(cell).empty(); });
}

/// The columns that a row names, if it is a header. One word that happens to name another column is not.
std::optional<std::vector<std::size_t>> columns_named_by(const TableLayout& layout, const SheetRow& row,
                                                         std::size_t corner) {
  std::vector<std::size_t> columns;
  for (const std::string& cell : row.cells) {
    const auto column = std::ranges::find(layout.columns, folded_name(cell),
                                          [](const TableColumn& each) { return folded_name(each.name); });
    const auto index = static_cast<std::size_t>(column - layout.columns.begin());
    if (column == layout.columns.end() || is_among(index, columns)) return std::nullopt;
    columns.push_back(index);
  }
  return columns.size() > 1 || columns.front() == corner ? std::optional(columns) : std::nullopt;
}

/// How many of `room` are pasted over.
std::size_t extent_of(std::size_t copied, std::size_t selected, std::size_t room) {
  return selected <= room && selected > copied && selected % copied == 0 ? selected : copied;
}

std::vector<std::size_t> columns_under(const Gesture& gesture, const Paste& paste, std::size_t copied) {
  const std::vector<std::string>& room = paste.room.columns;
  if (copied > room.size())
    throw GestureRefused("What was copied has {}, but from here the table has only {}.", count_of(copied, "column"),
                         room.size());
  std::vector<std::size_t> columns;
  columns.reserve(room.size());
  for (const std::string& name : room) columns.push_back(gesture.column(name));
  columns.resize(columns.front() == 0 ? copied : extent_of(copied, paste.width, room.size()));
  return columns;
}

std::vector<TableRow> rows_under(const Gesture& gesture, const Paste& paste, std::size_t copied) {
  const std::vector<std::string>& room = paste.room.rows;
  if (copied > room.size())
    throw GestureRefused(
        "What was copied has {}, but from here the table has only {}. To add rows, paste them with their ids into the "
        "first column.",
        count_of(copied, "row"), room.size());
  std::vector<TableRow> rows;
  rows.reserve(copied);
  for (const std::string& id : std::span(room).first(extent_of(copied, paste.height, room.size())))
    rows.push_back(gesture.row(id));
  return rows;
}

std::vector<TableRow> rows_named_in(const Design& design, const TableLayout& layout, Gesture& gesture,
                                    const std::vector<SheetRow>& copied, std::size_t column) {
  std::vector<TableRow> rows;
  rows.reserve(copied.size());
  std::set<std::string> seen;
  for (const SheetRow& row : copied) {
    std::string id(plain_text_of(row.cells[column]));
    if (!layout.is_tuning() && !find_row(design, layout, id)) id = id_from_words(id);
    if (id.empty()) throw GestureRefused("Row {} of what was copied has no id.", row.number);
    if (!seen.insert(id).second) throw GestureRefused("What was copied has two rows for `{}`.", shortened(id));
    auto old = find_row(design, layout, id);
    rows.push_back(old ? std::move(*old) : gesture.new_row(id));
  }
  return rows;
}

}  // namespace

Change paste_into(const Design& design, const TableLayout& layout, const Paste& paste) {
  std::vector<SheetRow> copied = copied_rows(paste.text);
  if (copied.empty() || paste.room.columns.empty()) return {};
  const DecimalMark mark = decimal_mark_in(copied);
  Gesture gesture(design, layout, mark);
  const std::size_t width = copied.front().cells.size();
  const auto named = copied.size() > 1
                         ? columns_named_by(layout, copied.front(), gesture.column(paste.room.columns.front()))
                         : std::nullopt;
  if (named) copied.erase(copied.begin());
  const std::vector<std::size_t> columns = named ? *named : columns_under(gesture, paste, width);
  const auto ids = index_among(std::size_t{0}, columns);
  if (ids) std::erase_if(copied, is_empty_row);
  const std::vector<TableRow> rows =
      ids ? rows_named_in(design, layout, gesture, copied, *ids) : rows_under(gesture, paste, copied.size());

  for (std::size_t down = 0; down < rows.size(); ++down) {
    for (std::size_t across = 0; across < columns.size(); ++across) {
      const std::size_t index = columns[across];
      const TableColumn& column = layout.columns[index];
      const std::string& cell = copied[down % copied.size()].cells[across % width];
      if (column.is_editable() && !is_untouched(cell, column, rows[down].cells[index].value(), mark))
        gesture.set_text(rows[down], index, plain_text_of(cell));
    }
  }
  return gesture.change();
}

}  // namespace opengdd
