#include "core/table/gesture_checks.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/index/paths.hpp"
#include "core/model/edits/trial.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table.hpp"
#include "core/table/table_spots.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// A row's id and a column's name.
using CellName = std::pair<std::string, std::string>;
/// An empty cell is left out, and so is a computed one.
using CellTexts = std::map<CellName, std::string>;

CellTexts texts_in(const Design& design, const std::string& table, const std::set<std::string>& ids) {
  CellTexts texts;
  const auto layout = find_table(design, table);
  for (const std::string& id : ids) {
    const auto row = layout ? find_row(design, *layout, id) : std::nullopt;
    for (std::size_t i = 0; layout && row && i < row->cells.size(); ++i) {
      const TableColumn& column = layout->columns[i];
      std::string text = shown_text_of_cell(column, row->cells[i].value());
      if (column.formula.empty() && !text.empty()) texts[{id, column.name}] = std::move(text);
    }
  }
  return texts;
}

std::set<CellName> differing_cells(const CellTexts& first, const CellTexts& second) {
  std::set<CellName> cells;
  for (const auto& [one, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
    for (const auto& [cell, text] : *one) {
      if (const auto found = other->find(cell); found == other->end() || found->second != text) cells.insert(cell);
    }
  }
  return cells;
}

/// The rows whose text the change may alter.
std::set<std::string> rows_in_reach(const Design& design, const TableLayout& layout, const Change& change) {
  std::set<std::string> ids;
  if (layout.is_tuning()) {
    for (const std::string_view key : row_ids(design, layout)) ids.emplace(key);
  }
  const auto add = [&](const std::string& path) {
    if (!layout.is_tuning() && collection_of(path) == layout.collection) ids.emplace(stem_of(path));
  };
  for (const auto& [path, edits] : change.edits) add(path);
  for (const auto& [path, text] : change.new_files) add(path);
  std::ranges::for_each(change.removals, add);
  return ids;
}

CellTexts seen_texts(const TableLayout& layout, const SeenRows& seen, const std::set<std::string>& ids) {
  CellTexts texts;
  for (const auto& [id, cells] : seen.rows) {
    for (const auto& [name, text] : cells) {
      const auto index = layout.index_of(name);
      const bool is_computed = index && !layout.columns[*index].formula.empty();
      if (ids.contains(id) && !is_computed && !text.empty()) texts[{id, name}] = text;
    }
  }
  return texts;
}

Failure changed_meanwhile(const CellName& cell, const CellTexts& now, const std::string& id_column) {
  const auto text = now.find(cell);
  const std::string what =
      !now.contains({cell.first, id_column})
          ? fmt::format("`{}` has been deleted", cell.first)
          : fmt::format("`{}` of `{}` has become {}", cell.second, cell.first,
                        text == now.end() ? "empty" : fmt::format("`{}`", shortened(one_line(text->second))));
  return {fmt::format("Nothing was changed, because {} in the meantime.", what)};
}

bool has_error(const Design& design, const TableLayout& layout, const std::string& id, std::size_t column) {
  const auto row = find_row(design, layout, id);
  return row && std::ranges::any_of(findings_in_rows(design, layout, {*row}).front(), [&](const CellFinding& found) {
           return found.column == column && found.finding->severity == Severity::Error;
         });
}

/// A repeated `unique` value, or a loop, may be reported on another row of the written column.
bool is_about_written_cell(const Design& design, const TableLayout& layout, const Regression& regression,
                           const std::set<CellName>& written, const std::set<std::string>& written_columns) {
  if (layout.is_tuning()) return regression.is_of_range();
  if (regression.severity != Severity::Error || regression.member.empty() ||
      collection_of(regression.path) != layout.collection)
    return false;
  const auto column = std::ranges::find(layout.columns, regression.member, &TableColumn::field);
  if (column == layout.columns.end() || !written_columns.contains(column->name)) return false;
  const std::string id(stem_of(regression.path));
  return written.contains({id, column->name}) ||
         !has_error(design, layout, id, static_cast<std::size_t>(column - layout.columns.begin()));
}

}  // namespace

Result<> check_against_seen(Package& package, const std::string& table, const Change& change, const SeenRows& seen) {
  const Design design(package);
  const auto layout = find_table(design, table);
  if (!layout || change.is_empty()) return {};
  std::set<std::string> ids = rows_in_reach(design, *layout, change);
  if (!seen.is_whole_table) std::erase_if(ids, [&](const std::string& id) { return !seen.rows.contains(id); });
  // A key that has been deleted is in no file, and a paste could bring it back.
  for (const auto& [id, cells] : seen.rows) {
    if (layout->is_tuning()) ids.insert(id);
  }
  const CellTexts now = texts_in(design, table, ids);
  const std::set<CellName> unseen = differing_cells(seen_texts(*layout, seen, ids), now);
  if (unseen.empty()) return {};

  const std::string id_column = layout->columns.front().name;
  Draft draft(package);
  draft.make(change);
  const std::set<CellName> written = differing_cells(now, texts_in(design, table, ids));
  const auto lost = std::ranges::find_if(unseen, [&](const CellName& cell) { return written.contains(cell); });
  if (lost != unseen.end()) return changed_meanwhile(*lost, now, id_column);
  return {};
}

Result<> check_written_values(Package& package, const std::string& table, const Change& change) {
  const Design design(package);
  auto layout = find_table(design, table);
  if (!layout || change.is_empty() || (!layout->is_tuning() && layout->schema == nullptr)) return {};
  const std::set<std::string> ids =
      layout->is_tuning() ? std::set<std::string>() : rows_in_reach(design, *layout, change);
  const CellTexts before = texts_in(design, table, ids);
  Draft draft(package);
  draft.make(change);
  const std::set<CellName> written = differing_cells(before, texts_in(design, table, ids));
  const std::vector<Regression> regressions = regressions_from(draft);
  std::set<std::string> written_columns;
  for (const CellName& cell : written) written_columns.insert(cell.second);

  layout = find_table(design, table);
  for (const Regression& regression : regressions) {
    if (!layout) break;
    const bool is_in_mirror = regression.code == Code::CollectionRecordSchema &&
                              change.edits.contains(regression.path) &&
                              collection_of(regression.path) != layout->collection;
    if (!is_in_mirror && !is_about_written_cell(design, *layout, regression, written, written_columns)) continue;
    const std::string place = layout->is_tuning() ? "" : fmt::format(" in `{}`", stem_of(regression.path));
    return Failure{fmt::format("Nothing was changed, because this would be an error{}: {}", place, regression.message)};
  }
  return {};
}

}  // namespace opengdd
