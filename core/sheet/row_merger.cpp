#include "core/sheet/row_merger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/compute/build.hpp"
#include "core/model/numbers.hpp"
#include "core/sheet/notation.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "core/text/range.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

std::string in_message(const std::string& text) { return text.empty() ? "empty" : one_line(text); }

/// An empty `open` says what `false` does.
Datum as_table_holds_it(const TableLayout& layout, const TableColumn& column, Datum datum) {
  return layout.is_tuning() && column.name == kOpenColumn ? Datum::boolean(datum.value().is_true()) : std::move(datum);
}

struct KeyFault {
  /// One of the columns of `tuning`.
  std::string_view column;
  std::string cause;
};

/// Checks that a sheet's row of `tuning` has both ends of its range or neither, with its value between them. Adds the
/// unchanged end to `row`, so that `edit_table` does not guess it as it does for a typed cell.
std::optional<KeyFault> settle_key(const View& view, RowEdit& row) {
  const bool has_min = cell_in(row, kMinColumn) != nullptr;
  const bool has_max = cell_in(row, kMaxColumn) != nullptr;
  if (has_min != has_max) {
    std::vector<Value> old = range_entry_of(view, row.id).items();
    old.resize(2);
    row.fields.emplace_back(has_min ? kMaxColumn : kMinColumn, old[has_min ? 1 : 0]);
  }
  const auto result = key_edit_for(view, row);
  if (!result) {
    if (find_key(view, row.id) == nullptr && !is_legal_key(row.id)) return KeyFault{kKeyColumn, result.error().reason};
    return KeyFault{has_min || has_max ? kMinColumn : kValueColumn, result.error().reason};
  }
  const Value number = result->number.value();
  const std::vector<Value> ends = result->range.value().items();
  if (ends.size() != 2) return std::nullopt;
  const Range range{ends[0].number(), ends[1].number()};
  if (range.low > range.high)
    return KeyFault{kMinColumn,
                    fmt::format("The range of `{}` runs backwards, from {}.", row.id, describe_range(range))};
  if (!number.is_number() || range.contains(number.number())) return std::nullopt;
  return KeyFault{kValueColumn, outside_range_message(number.number(), row.id, range)};
}

}  // namespace

RowMerger::RowMerger(const Design& design, const MatchedSheet& matched, const ImportOptions& options,
                     CellReader& reader, ImportPlan& plan)
    : design_(design),
      layout_(matched.layout),
      sheet_(matched.sheet),
      columns_(matched.columns),
      ids_(matched.ids),
      options_(options),
      reader_(reader),
      plan_(plan) {
  // A sheet of ours says what its computed cells were, so they need not be computed again.
  TableLayout needed = layout_;
  for (TableColumn& column : needed.columns) {
    if (sheet_.origin && column.type == ColumnType::Computed) column.type = ColumnType::Any;
  }
  old_rows_.reserve(ids_.in_order.size());
  for (const std::string& id : ids_.in_order) old_rows_.push_back(find_row(design, needed, id));
}

RowEdits RowMerger::merge() {
  if (sheet_.origin) recall_history();
  for (std::size_t column = 0; column < columns_.matches.size(); ++column) set_aside_reformatted_cells(column);
  for (const std::size_t column : columns_.dropped) check_dropped_column(column);
  for (std::size_t row = 0; row < sheet_.rows.size() && plan_.faults.size() < kMostImportFaults; ++row) merge_row(row);
  if (taken_back_ && imported_.size() > 1) {
    const auto& [row, cell] = *taken_back_;
    add_conflict(row, cell.column,
                 fmt::format("This sheet made it {} before, and the design has gone back to {} since.",
                             in_message(cell.in_sheet), in_message(cell.in_design)));
  }
  settle_missing_rows();
  add_notes();
  if (baseline_) plan_.history = baseline_->history_with(std::move(imported_), plan_.dropped_rows);
  return std::move(edits_);
}

void RowMerger::recall_history() {
  std::unordered_map<std::string_view, std::size_t> rows;
  for (const std::string& id : ids_.in_order) rows.emplace(id, rows.size());
  const auto says = [&](const std::string& id, const std::string& name, const std::string& text) {
    const auto row = rows.find(id);
    const auto match = layout_.index_of(name);
    const auto column = match ? index_among(match, columns_.matches) : std::nullopt;
    if (match == 0U) return std::optional((row == rows.end()) == text.empty());
    if (row == rows.end() || !match || !column) return std::optional<bool>();
    return std::optional(
        is_untouched(sheet_.rows[row->second].cells[*column], layout_.columns[*match], text, sheet_.marks[*column]));
  };
  baseline_.emplace(design_, layout_, sheet_, ids_.in_order).recall(options_.history, options_.file, says);
}

std::optional<std::string> RowMerger::base_of(std::size_t row, const TableColumn& column) const {
  if (baseline_) return baseline_->text_of(ids_.in_order[row], column.name);
  const auto index = static_cast<std::size_t>(&column - layout_.columns.data());
  return stored_text(text_of_cell(column, old_value(row, index)));
}

/// `column` is the table's.
Value RowMerger::old_value(std::size_t row, std::size_t column) const {
  const std::optional<TableRow>& old = old_rows_[row];
  return old ? old->cells[column].value() : Value();
}

void RowMerger::set_aside_reformatted_cells(std::size_t column) {
  const std::optional<std::size_t> match = columns_.matches[column];
  if (!match || sheet_.source == Sheet::Source::Fill || sheet_.has_true_values) return;
  const TableColumn& target = layout_.columns[*match];
  if (target.type != ColumnType::Number && target.type != ColumnType::Any && target.type != ColumnType::Computed)
    return;
  std::vector<NumberCell> cells;
  cells.reserve(sheet_.rows.size());
  bool has_changes = false;
  for (const SheetRow& row : sheet_.rows) {
    const std::string base = base_of(cells.size(), target).value_or("");
    has_changes = has_changes || row.cells[column] != base;
    cells.push_back({row.cells[column], is_number(base) ? std::optional(parse_number(base)) : std::nullopt});
  }
  if (!has_changes) return;
  const Reformatting found = find_reformatting(cells, sheet_.marks[column], sheet_.origin.has_value());
  if (found.cells.empty() || (!found.is_certain && options_.overrides)) return;
  for (const std::size_t row : found.cells) reformatted_.emplace(row, column);
  if (!target.formula.empty()) return;
  const NumberCell& first = cells[found.cells.front()];
  const auto report = [&](std::string_view verdict) {
    return sheet_.fault_at(
        sheet_.rows[found.cells.front()].number, column,
        fmt::format("{} was {}. {} {}. {}", trim(first.text), format_readable(first.before.value_or(0), Digits::Full),
                    verdict, found.cause, found.remedy));
  };
  if (found.is_certain) return plan_.notes.push_back(report("This and others like it are no edits:"));
  plan_.faults.push_back(report("That could be an edit, or else"));
  plan_.has_conflicts = true;
}

void RowMerger::check_dropped_column(std::size_t column) {
  const TableColumn dropped{std::string(sheet_.header_of(column)), ColumnType::Any};
  for (std::size_t row = 0; row < sheet_.rows.size() && !options_.overrides; ++row) {
    const std::string& cell = sheet_.rows[row].cells[column];
    const std::string base = base_of(row, dropped).value_or("");
    if (!sheet_.has_cell(sheet_.rows[row], column) || is_untouched(cell, dropped, base, sheet_.marks[column])) continue;
    add_conflict(row, column,
                 fmt::format("It was {} and is {} here, but the design has removed or renamed this field since.",
                             in_message(base), in_message(stored_text(plain_text_of(cell)))));
  }
}

/// A paste over a stored result is left to be refused, since it has nowhere to show a note.
bool RowMerger::is_passed_over(std::size_t row, std::size_t match) const {
  const TableColumn& column = layout_.columns[match];
  if (sheet_.source != Sheet::Source::File) return column.type == ColumnType::Computed;
  return !column.formula.empty() ||
         (old_rows_[row] && formula_of_cell(design_, layout_, ids_.in_order[row], match) != nullptr);
}

bool RowMerger::follows_a_true_rule(std::size_t row, const TableColumn& column) const {
  if (sheet_.source != Sheet::Source::File || !old_rows_[row] || (layout_.is_tuning() && column.name != kValueColumn))
    return false;
  const std::string& id = ids_.in_order[row];
  const std::string address =
      layout_.is_tuning() ? id : address_of(names::FieldValue{layout_.collection, id, column.field});
  const auto quantity = quantity_of(design_, address);
  const Build& build = default_build(design_);
  const auto formula = quantity && !quantity->is_open ? build.formulas().of(*quantity) : std::nullopt;
  return formula && build.judge(formula->rule_name).holds();
}

/// Nothing when the cell was not edited, or is at fault.
std::optional<RowMerger::EditedCell> RowMerger::read_cell(std::size_t row, std::size_t column,
                                                          const std::optional<std::string>& base) {
  const std::size_t match = columns_.matches[column].value();
  const TableColumn& target = layout_.columns[match];
  const std::string& cell = sheet_.rows[row].cells[column];
  const Value old = old_value(row, match);
  const std::string old_text = text_of_cell(target, old);
  std::string in_design = stored_text(old_text);
  const std::string& id = ids_.in_order[row];
  const bool is_computed = is_passed_over(row, match);
  if (base && base != in_design && !is_computed && old_rows_[row]) newer_rows_.insert(id);
  // The whole text is the better thing to compare with, since a long one is stored cut.
  const std::string& known = !base || base == in_design ? old_text : *base;
  if (reformatted_.contains({row, column}) || is_untouched(cell, target, known, sheet_.marks[column]))
    return std::nullopt;
  // Without an origin, a follower that differs may only be stale, so the rule decides its number.
  if (is_computed || (!baseline_ && follows_a_true_rule(row, target))) {
    if (layout_.is_tuning()) {
      recomputed_keys_.push_back(id);
    } else {
      recomputed_.insert(column);
    }
    return std::nullopt;
  }
  // The blanks around a grid are some of its cells.
  const std::string_view text = target.type == ColumnType::Grid && !is_guarded(cell) ? cell : plain_text_of(cell);
  reader_.set_mark(sheet_.marks[column]);
  auto read = check_undamaged(cell, known).and_then([&] { return reader_.read(target, text, old); });
  if (!read) {
    plan_.faults.push_back(sheet_.fault_at(sheet_.rows[row].number, column, read.error().reason));
    return std::nullopt;
  }
  Datum datum = as_table_holds_it(layout_, target, *std::move(read));
  std::string in_sheet = datum.equals(old) ? in_design : stored_text(text_of_cell(target, datum.value()));
  // Where the design has changed it, a cell that is only spelled otherwise is no edit.
  if (in_sheet == base && (base != in_design || datum.equals(old))) return std::nullopt;
  return EditedCell{column, std::move(datum), base, std::move(in_sheet), std::move(in_design)};
}

std::vector<RowMerger::EditedCell> RowMerger::edited_cells(std::size_t row, bool is_new) {
  std::vector<EditedCell> cells;
  for (std::size_t column = 0; column < columns_.matches.size(); ++column) {
    const std::optional<std::size_t> match = columns_.matches[column];
    if (!match || *match == 0 || !sheet_.has_cell(sheet_.rows[row], column)) continue;
    if (auto cell = read_cell(row, column, is_new ? "" : base_of(row, layout_.columns[*match])))
      cells.push_back(*std::move(cell));
  }
  return cells;
}

void RowMerger::merge_row(std::size_t row) {
  const std::string& id = ids_.in_order[row];
  const bool exists = old_rows_[row].has_value();
  const std::size_t faults = plan_.faults.size();
  if (!exists && baseline_ && baseline_->has_row(id)) {
    const std::vector<EditedCell> cells = edited_cells(row, false);
    if (cells.empty()) return gone_rows_.push_back(id);
    if (!options_.overrides) {
      return add_conflict(
          row, cells[0].column,
          fmt::format("It was {} and is {} here, but the design has deleted or renamed this row since. "
                      "Give the row its new {}, or delete it.",
                      in_message(cells[0].base.value_or("")), in_message(cells[0].in_sheet), layout_.columns[0].name));
    }
  }
  ImportedRow imported{id, exists ? ImportedRow::Fate::Changed : ImportedRow::Fate::Added};
  RowEdit edit{id};
  for (EditedCell& cell : edited_cells(row, !exists)) {
    const std::size_t match = columns_.matches[cell.column].value();
    const TableColumn& target = layout_.columns[match];
    const ImportedValue& value = imported_.emplace_back(ImportedValue{id, target.name, cell.in_design, cell.in_sheet});
    if (cell.datum.equals(old_value(row, match))) continue;
    if (cell.base != cell.in_design && cell.in_sheet != cell.in_design && !options_.overrides) {
      add_conflict(row, cell.column,
                   fmt::format("{} {} here, and {} in the design. Make the two agree.",
                               cell.base ? fmt::format("It was {}, and is now", in_message(*cell.base))
                                         : "The design has added or changed this row since the sheet was made. It is",
                               in_message(cell.in_sheet), in_message(cell.in_design)));
    }
    if (baseline_ && !options_.overrides && !options_.is_previewed && baseline_->was_taken_back(value))
      taken_back_.emplace(row, cell);
    imported.cells.push_back(
        {target.name, text_of_cell(target, old_value(row, match)), text_of_cell(target, cell.datum.value())});
    edit.fields.emplace_back(target.field, std::move(cell.datum));
  }
  if (faults < plan_.faults.size()) return;
  if (exists && edit.fields.empty()) {
    ++plan_.unchanged_rows;
  } else {
    add_edit(row, std::move(edit), std::move(imported));
  }
}

void RowMerger::add_edit(std::size_t row, RowEdit edit, ImportedRow imported) {
  const auto add_fault = [&](std::size_t column, std::string_view cause) {
    plan_.faults.push_back(sheet_.fault_at(sheet_.rows[row].number, column, cause));
  };
  if (imported.fate == ImportedRow::Fate::Added) {
    imported_.push_back({edit.id, layout_.columns[0].name, "", edit.id});
    if (!layout_.is_tuning() && is_reserved_on_windows(edit.id))
      add_fault(columns_.ids, fmt::format("Windows reserves the file name {}.json. Give this row another id, in an "
                                          "`id` column.",
                                          edit.id));
    const std::string& origin = sheet_.rows[row].origin;
    if (sheet_.origin && !origin.empty() && !read_origin_cell(*sheet_.origin, origin))
      add_fault(sheet_.origin_column,
                "This cell says what the row was, and has been changed. Empty it if the row is new.");
    // A required list with no entries shows as an empty cell.
    for (const TableColumn& column : layout_.columns) {
      if (column.type == ColumnType::List && column.spec->is_required && cell_in(edit, column.field) == nullptr)
        edit.fields.emplace_back(column.field, Datum::list({}));
    }
  }
  const bool is_whole_key = layout_.is_tuning() && sheet_.source == Sheet::Source::File;
  if (const auto fault = is_whole_key ? settle_key(design_, edit) : std::nullopt)
    add_fault(index_among(layout_.index_of(fault->column), columns_.matches).value_or(columns_.ids), fault->cause);
  plan_.rows.push_back(std::move(imported));
  edits_.rows.push_back(std::move(edit));
}

void RowMerger::add_conflict(std::size_t row, std::size_t column, const std::string& cause) {
  plan_.has_conflicts = true;
  plan_.faults.push_back(
      sheet_.fault_at(sheet_.rows[row].number, column,
                      fmt::format("The sheet and the design both changed `{}`. {}", ids_.in_order[row], cause)));
}

void RowMerger::settle_missing_rows() {
  if (sheet_.source != Sheet::Source::File) return;
  std::vector<std::string> missing;
  for (const std::string_view row : row_ids(design_, layout_)) {
    std::string id(row);
    if (ids_.row_numbers.contains(id)) continue;
    const bool is_newer = baseline_ && !baseline_->is_unchanged(find_row(design_, layout_, id).value());
    if (baseline_ && !is_newer && !options_.prunes && !baseline_->was_kept(id)) plan_.dropped_rows.push_back(id);
    if (options_.prunes && is_newer) {
      newer_rows_.insert(std::move(id));
    } else {
      missing.push_back(std::move(id));
    }
  }
  if (missing.empty()) return;
  if (!options_.prunes)
    return plan_.notes.push_back(fmt::format("Kept, though not in the sheet: {}.", list_of(missing, "and")));
  if (sheet_.rows.empty())
    return plan_.faults.push_back(
        fmt::format("It has a header and no rows, so pruning would delete all of `{}`.", plan_.table));
  for (const std::string& id : missing) {
    plan_.rows.push_back({id, ImportedRow::Fate::Removed});
    imported_.push_back({id, layout_.columns[0].name, id, ""});
  }
  edits_.removed = std::move(missing);
}

void RowMerger::add_notes() {
  for (const std::size_t column : recomputed_) plan_.notes.push_back(sheet_.passed_over(column, "it is computed"));
  if (!recomputed_keys_.empty())
    plan_.notes.push_back(
        fmt::format("Passed over, since a formula computes them: {}.", list_of(recomputed_keys_, "and")));
  if (!newer_rows_.empty() && !options_.overrides)
    plan_.notes.push_back(
        fmt::format("The design is newer than the sheet in {}. Those changes stay.", list_of(newer_rows_, "and")));
  if (!gone_rows_.empty())
    plan_.notes.push_back(
        fmt::format("Not brought back, since the design has deleted or renamed them: {}.", list_of(gone_rows_, "and")));
}

}  // namespace opengdd
