#include "core/sheet/pasting.hpp"

#include <algorithm>
#include <span>

#include "core/model/display_names.hpp"
#include "core/sheet/entry_rows.hpp"
#include "core/sheet/header.hpp"
#include "core/sheet/importer.hpp"
#include "core/sheet/key_column.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// All of one width, with the empty ones, and without the origin's column of a sheet of ours.
Result<std::vector<SheetRow>> copied_rows(std::string_view text) {
  if (text.size() > kMostSheetBytes)
    return Failure{fmt::format("At most {} MiB can be pasted.", kMostSheetBytes / kMebibyte)};
  CsvReader reader(text, '\t', Quoting::AsOnTheClipboard);
  std::vector<SheetRow> rows;
  std::size_t width = 1;
  while (auto row = reader.next()) {
    while (!row->cells.empty() && (is_origin_cell(row->cells.back()) || is_origin_header(row->cells.back())))
      row->cells.pop_back();
    width = std::max(width, rows.emplace_back(std::move(*row)).cells.size());
    if (rows.size() > kMostSheetRows || rows.size() * width > kMostSheetCells)
      return Failure{fmt::format("At most {} rows and {} cells can be pasted.", kMostSheetRows, kMostSheetCells)};
  }
  if (reader.failure()) return Failure{fmt::format("In what was copied, {}", reader.failure()->reason)};
  for (SheetRow& row : rows) row.cells.resize(width);
  return rows;
}

bool is_field_of_entries(const TableLayout& layout, std::string_view folded) {
  const auto is_it = [&](const FieldSpec& field) { return folded_name(field.name) == folded; };
  return std::ranges::any_of(layout.columns, [&](const TableColumn& list) {
    return list.spec != nullptr && list.spec->of && std::ranges::any_of(list.spec->of->fields, is_it);
  });
}

/// One word that happens to be the name of some column does not make a header, unless it stands over that column or
/// over a number, or names the rows.
bool is_copied_header(const TableLayout& layout, const std::vector<SheetRow>& copied, const Paste& paste) {
  const std::vector<std::string>& cells = copied.front().cells;
  if (std::ranges::any_of(cells, is_cell_number)) return false;
  std::size_t named = 0;
  bool is_telling = false;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string name = folded_name(before(cells[index], '('));
    const auto column =
        std::ranges::find(layout.columns, name, [](const TableColumn& each) { return folded_name(each.name); });
    const bool names_rows = name == kIdColumn || column == layout.columns.begin() ||
                            (index == 0 && is_name_field(name)) ||
                            (index == 1 && trim(cells[0]).empty() && column != layout.columns.end());
    if (column != layout.columns.end() || is_field_of_entries(layout, name)) ++named;
    const bool is_in_place = column != layout.columns.end() && index < paste.room.columns.size() &&
                             paste.room.columns[index] == column->name;
    const bool is_over_number =
        column != layout.columns.end() && copied.size() > 1 && is_cell_number(copied[1].cells[index]);
    is_telling = is_telling || is_over_number || (names_rows && cells.size() > 1) || (is_in_place && copied.size() > 1);
  }
  return is_telling || (named > 1 && named * 2 > cells.size() && copied.size() > 1);
}

void join_copied_header(const TableLayout& layout, std::vector<SheetRow>& copied, const Paste& paste) {
  const auto header = copied.size() > 2 ? join_header_rows(copied, layout.column_names()) : std::nullopt;
  if (!header || !is_copied_header(layout, {*header, copied[2]}, paste)) return;
  copied.erase(copied.begin());
  copied.front() = *header;
}

/// Whether each row says which record it is: by an id, or by a name that leads it or that a record has.
bool names_its_rows(const Design& design, const TableLayout& layout, const Sheet& sheet, const SheetColumns& columns) {
  if (columns.has_id_header || (layout.schema != nullptr && EntryRows::find(design, layout, sheet, columns)))
    return true;
  // Names alone are new names for the rows under them.
  if (!columns.names || sheet.header.cells.size() == 1) return false;
  RecordFinder records(design);
  return columns.names == 0U || std::ranges::any_of(sheet.rows, [&](const SheetRow& row) {
           return !records.find(layout.collection, plain_text_of(row.cells[*columns.names])).empty();
         });
}

/// How many of `room` are pasted over.
std::size_t extent_of(std::size_t copied, std::size_t selected, std::size_t room) {
  return selected <= room && selected > copied && selected % copied == 0 ? selected : copied;
}

/// Heads the sheet with the names of the columns that it is pasted over, and repeats its cells across them.
Result<> lay_over_columns(Sheet& sheet, const TableLayout& layout, const Paste& paste) {
  const std::vector<std::string>& room = paste.room.columns;
  const std::size_t copied = sheet.rows.front().cells.size();
  if (copied > room.size())
    return Failure{fmt::format("What was copied has {}, but from here the table has only {}.",
                               count_of(copied, "column"), room.size())};
  const std::size_t width =
      room.front() == layout.columns[0].name ? copied : extent_of(copied, paste.width, room.size());
  for (std::size_t index = 0; index < width; ++index) {
    if (const auto column = column_named(layout, room[index]); !column) return column.error();
    sheet.header.cells.push_back(guarded_text(room[index]));
  }
  if (width == copied) return {};
  sheet.source = Sheet::Source::Fill;
  for (SheetRow& row : sheet.rows) {
    while (row.cells.size() < width) row.cells.push_back(row.cells[row.cells.size() - copied]);
    row.width = width;
  }
  return {};
}

/// Gives the sheet a last column with the ids of the rows that it is pasted over, and repeats its rows down them.
Result<> lay_over_rows(Sheet& sheet, const Design& design, const TableLayout& layout, const Paste& paste) {
  const std::vector<std::string>& room = paste.room.rows;
  const std::size_t copied = sheet.rows.size();
  if (copied > room.size())
    return Failure{fmt::format(
        "What was copied has {}, but from here the table has only {}. To add rows, paste them with their ids into the "
        "first column.",
        count_of(copied, "row"), room.size())};
  const std::size_t height = extent_of(copied, paste.height, room.size());
  if (sheet.source != Sheet::Source::Fill) sheet.source = height > copied ? Sheet::Source::Fill : Sheet::Source::Cells;
  while (sheet.rows.size() < height) sheet.rows.push_back(sheet.rows[sheet.rows.size() - copied]);
  sheet.header.number = 0;
  sheet.header.cells.push_back(layout.columns[0].name);
  for (std::size_t index = 0; index < height; ++index) {
    sheet.rows[index].number = index + 1;
    if (const auto row = row_named(design, layout, room[index]); !row) return row.error();
    sheet.rows[index].cells.push_back(guarded_text(room[index]));
  }
  return {};
}

/// Whether rows that start with their ids are meant for the selected rows, and not for their own records.
bool is_paste_onto_others(const Design& design, const TableLayout& layout, const Sheet& sheet, const Paste& paste) {
  if (sheet.header.cells.size() < 2 || sheet.header.cells.front() != layout.columns[0].name) return false;
  if (paste.is_own_copy) return true;
  const std::string_view id = plain_text_of(sheet.rows.front().cells.front());
  const auto selected = std::span(paste.room.rows).first(std::min(paste.height, paste.room.rows.size()));
  return paste.width == paste.room.columns.size() && sheet.rows.size() == 1 && !is_among(id, selected) &&
         find_row(design, layout, id);
}

/// Leaves out the fields that a formula fills, unless there is nothing else. With `is_onto_others`, also the ids, and
/// what else no two records can share.
void drop_unpasted_columns(Sheet& sheet, const Design& design, const TableLayout& layout, const Paste& paste,
                           bool is_onto_others) {
  for (std::size_t index = sheet.header.cells.size(); index-- > 0;) {
    const TableColumn& column = layout.columns[column_named(layout, paste.room.columns[index]).value()];
    const FieldSpec* spec = column.spec;
    const bool is_unshared = index == 0 || (spec != nullptr && (spec->is_unique || has_single_mirror(design, *spec)));
    const bool is_filled = spec != nullptr && !column.formula.empty() && sheet.header.cells.size() > 1;
    if (!is_filled && (!is_onto_others || !is_unshared)) continue;
    const auto drop = [&](SheetRow& row) {
      row.cells.erase(row.cells.begin() + static_cast<std::ptrdiff_t>(index));
      row.width = row.cells.size();
    };
    drop(sheet.header);
    std::ranges::for_each(sheet.rows, drop);
  }
}

}  // namespace

Result<GestureChange> paste_into(const Design& design, const TableLayout& layout, const Paste& paste) {
  auto copied = copied_rows(paste.text);
  if (!copied) return copied.error();
  Sheet sheet{.rows = *std::move(copied), .separator = '\t', .source = Sheet::Source::Rows};
  if (sheet.rows.empty() || paste.room.columns.empty()) return GestureChange();
  if (!paste.is_own_copy) join_copied_header(layout, sheet.rows, paste);
  const bool has_header = !paste.is_own_copy && is_copied_header(layout, sheet.rows, paste);
  if (has_header) {
    sheet.header = std::move(sheet.rows.front());
    sheet.rows.erase(sheet.rows.begin());
    if (sheet.rows.empty()) return Failure{"What was copied is a header, with no rows under it."};
    if (paste.room.columns.front() == layout.columns[0].name) head_key_column(sheet);
  } else if (const auto laid = lay_over_columns(sheet, layout, paste); !laid) {
    return laid.error();
  } else {
    drop_unpasted_columns(sheet, design, layout, paste, is_paste_onto_others(design, layout, sheet, paste));
  }
  sheet.header.width = sheet.header.cells.size();
  const auto columns = match_columns(design, layout, sheet);
  if (has_header && !columns) return columns.error();
  if (has_header ? names_its_rows(design, layout, sheet, *columns)
                 : is_among(layout.columns[0].name, sheet.header.cells)) {
    std::erase_if(sheet.rows, [](const SheetRow& row) { return row.count_filled() == 0; });
  } else if (const auto laid = lay_over_rows(sheet, design, layout, paste); !laid) {
    return laid.error();
  }
  const ImportOptions options{.adds_fields = paste.adds_fields};
  ImportPlan plan{layout.name()};
  CellReader reader(design);
  SheetImporter importer(design, layout, std::move(sheet), options, plan, reader);
  importer.identify_rows();
  importer.compare_cells();
  if (!plan.faults.empty()) return Failure{plan.faults.front()};
  return SheetImporter::change_of({&importer}).map([&](Change change) {
    return GestureChange{.change = std::move(change), .new_fields = std::move(plan.new_fields)};
  });
}

}  // namespace opengdd
