#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/compute/judgements.hpp"
#include "core/sheet/text_table.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/row_filter.hpp"
#include "core/table/table_lines.hpp"
#include "core/table/table_spots.hpp"
#include "core/text/strings.hpp"
#include "server/operations/tables.hpp"
#include "server/operations/views/views.hpp"

namespace opengdd::views {
namespace {

/// An empty cell is marked by the blank in front of it.
ViewSpan mark_at(std::size_t line, Span cell, Style style, std::string message) {
  return {line, cell.empty() && cell.begin > 0 ? cell.begin - 1 : cell.begin, cell.end, style, std::move(message)};
}

Style style_of(Severity severity) {
  if (severity == Severity::Error) return Style::Error;
  return severity == Severity::Warning ? Style::Warning : Style::Advice;
}

/// Checks are judged here, because the advice on them is for the default answers, and may still be under way.
std::vector<ViewSpan> marks_in(const ViewContext& context, const TableLayout& layout, const std::vector<TableRow>& rows,
                               const std::vector<AlignedLine>& lines) {
  std::unordered_map<std::string_view, std::vector<std::string>> false_checks;
  for (const auto& check : checks_of(context.design, layout.collection)) {
    for (const auto& [id, judgement] : tally_of(default_build(context.design), check).failures)
      false_checks[id].push_back(fmt::format("Check \"{}\" is false: {}", check.name, judgement.reason()));
  }
  const auto findings = findings_in_rows(context.design, layout, rows);
  std::vector<ViewSpan> marks;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<Span>& cells = lines[row + 1].cells;
    for (const auto& [column, finding] : findings[row]) {
      const bool is_slight = finding->severity == Severity::Faint || finding->severity == Severity::Hint;
      if (!is_slight && finding->code != Code::AdviceRecordCheck && context.is_shown(*finding))
        marks.push_back(mark_at(row + 1, cells[column], style_of(finding->severity), finding->message));
    }
    if (const auto found = false_checks.find(rows[row].id); found != false_checks.end()) {
      for (const std::string& message : found->second)
        marks.push_back(mark_at(row + 1, cells[0], Style::Warning, message));
    }
  }
  return marks;
}

Result<std::vector<TableRow>> rows_in_view(const Design& design, const TableLayout& layout, const ViewState& view) {
  RowQuery query;
  if (!view.sort.empty()) query.sort = view.sort;
  auto rows = choose_rows(design, layout, query).map([](ChosenRows chosen) { return std::move(chosen.rows); });
  if (!rows || view.filter.empty()) return rows;
  return keep_rows_matching(design, layout, view.filter, *rows).map([&] { return *std::move(rows); });
}

/// What the text under the cursor stands for. The text may be edited, and behind the design.
struct CellAtCursor {
  TableLayout layout;
  std::string row;
  std::size_t column = 0;
  Span span;
};

Result<CellAtCursor> cell_at_cursor(const ViewContext& context, const ViewAction& action) {
  auto layout = table_named(context.design, action.view.value().subject);
  if (!layout) return layout.error();
  const std::string_view line = action.line_at(action.cursor.first);
  const std::vector<TextCell> cells = cells_of_line(line);
  const std::size_t index = cells_of_line(line.substr(0, action.cursor.second)).size() - 1;
  std::vector<TextCell> header = cells_of_line(action.line_at(0));
  if (header[0].text != layout->columns[0].name) header = cells_of_line(before(action.base.value_or(""), '\n'));
  const auto column = column_named(*layout, header[std::min(index, header.size() - 1)].text);
  if (!column) return column.error();
  return CellAtCursor{*std::move(layout), cells[0].text, *column, cells[std::min(index, cells.size() - 1)].span};
}

std::vector<std::string> values_for(const Design& design, const TableColumn& column) {
  if (column.type == ColumnType::Boolean) return {"true", "false"};
  const FieldSpec* spec = column.type == ColumnType::List ? short_entry_of(*column.spec).thing : column.spec;
  if (spec == nullptr) return {};
  if (spec->type != FieldType::Link) return spec->options;
  const std::vector<std::string_view> ids = ids_within(design, kKindOf<names::Record>, spec->to);
  return {ids.begin(), ids.end()};
}

/// Drawing other rows would lose what has been typed.
Result<> check_unedited(const ViewAction& action) {
  if (action.base && *action.base != action.text) return Failure{"Write the table first, or discard your edits."};
  return {};
}

std::string deletion_question(const TextTableEdit& edit) {
  const std::string question = fmt::format("Delete {}?", list_of(edit.deleted_rows, "and"));
  return edit.uses.empty() ? question : listed_under("These refer to what is deleted:", edit.uses) + '\n' + question;
}

ViewOutcome refusal_of(const TextTableEdit& edit) {
  const TextFault& first = edit.faults.front();
  ViewOutcome outcome{.cursor = Cursor(first.line, first.span.begin)};
  outcome.message = fmt::format("Nothing was written. Line {}: {}", first.line + 1, first.message);
  if (edit.faults.size() > 1) outcome.message += fmt::format(" {} more are marked.", edit.faults.size() - 1);
  if (edit.has_conflicts) outcome.message += " A forced write takes this text's side.";
  for (const TextFault& fault : edit.faults)
    outcome.faults.push_back(mark_at(fault.line, fault.span, Style::Error, fault.message));
  return outcome;
}

}  // namespace

Result<TextView> draw_table(const ViewContext& context, const ViewState& view) {
  const auto layout = table_named(context.design, view.subject);
  if (!layout) return layout.error();
  const auto rows = rows_in_view(context.design, *layout, view);
  if (!rows) return rows.error();
  const std::vector<AlignedLine> lines = write_text_table(*layout, *rows);
  TextView drawn{layout->name(), count_of(rows->size(), "row")};
  if (!view.filter.empty())
    drawn.summary += fmt::format(" of {} with {}", row_ids(context.design, *layout).size(), view.filter);
  if (!view.sort.empty()) drawn.summary += ", by " + view.sort;
  if (const auto readable = check_table_readable(context.design, *layout); !readable)
    drawn.summary = readable.error().reason;
  drawn.is_editable = true;
  drawn.add_line(lines[0].text);
  for (std::size_t index = 0; index < layout->columns.size(); ++index)
    drawn.highlight(lines[0].cells[index], layout->columns[index].formula.empty() ? Style::Heading : Style::Faint);
  for (std::size_t line = 1; line < lines.size(); ++line) drawn.text.append(lines[line].text).append("\n");
  drawn.marks = marks_in(context, *layout, *rows, lines);
  return drawn;
}

Result<ViewOutcome> show_table(const ViewContext& context, const ViewAction& action) {
  if (action.argument) {
    return table_named(context.design, trim(*action.argument)).map([](const TableLayout& layout) {
      return ViewOutcome{.view = ViewState{ViewState::Kind::Table, layout.name()}};
    });
  }
  const auto spot = table_spot_at(context.design, context.file, context.offset_of(action));
  if (!spot) return ViewOutcome{.prompt = ViewPrompt{"Table", "", table_names(context.design)}};
  ViewOutcome outcome{.view = ViewState{ViewState::Kind::Table, spot->table}};
  const auto layout = find_table(context.design, spot->table);
  if (!layout || !spot->row) return outcome;
  const std::vector<TableRow> rows = rows_of(context.design, *layout);
  const auto line = static_cast<std::size_t>(std::ranges::find(rows, *spot->row, &TableRow::id) - rows.begin()) + 1;
  const std::size_t column = layout->index_of(spot->column.value_or("")).value_or(0);
  if (line <= rows.size()) outcome.cursor = {line, write_text_table(*layout, rows)[line].cells[column].begin};
  return outcome;
}

Result<ViewOutcome> open_cell(const ViewContext& context, const ViewAction& action) {
  const auto cell = cell_at_cursor(context, action);
  if (!cell) return cell.error();
  if (cell->row == cell->layout.columns[0].name && !cell->layout.is_tuning())
    return ViewOutcome{.place = home_of(context.design, names::Collection{cell->layout.collection})};
  return row_named(context.design, cell->layout, cell->row).map([&](const TableRow& row) {
    return ViewOutcome{.place = home_of_cell(context.design, cell->layout, row, cell->column)};
  });
}

/// Without an argument, the cursor's column goes from least first to greatest first, and back to the usual order.
Result<ViewOutcome> sort_table(const ViewContext& context, const ViewAction& action) {
  const auto cell = check_unedited(action).and_then([&] { return cell_at_cursor(context, action); });
  if (!cell) return cell.error();
  ViewState view = action.view.value();
  const std::string& name = cell->layout.columns[cell->column].name;
  const std::string next = view.sort == name ? '-' + name : name;
  view.sort = action.argument.value_or(view.sort == '-' + name ? "" : next);
  return ViewOutcome{.view = std::move(view)};
}

Result<ViewOutcome> filter_table(const ViewContext& /*context*/, const ViewAction& action) {
  if (const auto unedited = check_unedited(action); !unedited) return unedited.error();
  ViewState view = action.view.value();
  if (!action.argument) return ViewOutcome{.prompt = ViewPrompt{"Filter, as in price>10", view.filter}};
  view.filter = trim(*action.argument);
  return ViewOutcome{.view = std::move(view)};
}

Result<ViewOutcome> write_cells(const ViewContext& context, const ViewAction& action) {
  if (!action.base) return ViewOutcome{.is_written = true};
  auto edit = read_text_table(context.folder.package(), action.view.value().subject, *action.base, action.text,
                              action.is_forced);
  if (!edit) return edit.error();
  if (!edit->faults.empty()) return refusal_of(*edit);
  if (!action.is_confirmed && !edit->deleted_rows.empty()) return ViewOutcome{.question = deletion_question(*edit)};
  if (!action.is_confirmed && !edit->change.doubtful.empty())
    return ViewOutcome{.question = fmt::format("This also renames words in the free text of {}. Go on?",
                                               edit->change.doubtful.begin()->first)};
  std::string message = count_of(edit->written_rows, "row") + " written";
  if (!edit->deleted_rows.empty()) message += fmt::format(", {} deleted", edit->deleted_rows.size());
  message = edit->new_errors.empty() ? message + '.' : listed_under(message + ", with new errors:", edit->new_errors);
  return ViewOutcome{.message = std::move(message), .is_written = true, .change = std::move(edit->change)};
}

std::vector<std::string> suggest_tables(const ViewContext& context, const ViewAction& /*action*/) {
  return table_names(context.design);
}

std::vector<std::string> suggest_columns(const ViewContext& context, const ViewAction& action) {
  std::vector<std::string> words;
  const TableLayout layout = find_table(context.design, action.view.value().subject).value_or(TableLayout());
  for (const TableColumn& column : layout.columns) words.insert(words.end(), {column.name, '-' + column.name});
  return words;
}

std::vector<std::string> suggest_conditions(const ViewContext& context, const ViewAction& action) {
  std::vector<std::string> words;
  const bool wants_value = contains(after_last(action.argument.value(), ' '), "=");
  const TableLayout layout = find_table(context.design, action.view.value().subject).value_or(TableLayout());
  for (const TableColumn& column : layout.columns) {
    words.push_back(column.name);
    for (const std::string& value : wants_value ? values_for(context.design, column) : std::vector<std::string>())
      words.push_back(fmt::format("{}={}", column.name, value));
  }
  return words;
}

ViewCompletion complete_cell(const ViewContext& context, const ViewAction& action) {
  const auto cell = cell_at_cursor(context, action);
  if (!cell) return {};
  const TableColumn& column = cell->layout.columns[cell->column];
  const std::string_view line = action.line_at(action.cursor.first).substr(0, action.cursor.second);
  // An option may have spaces, and a list has several ids.
  const bool has_ids = column.type == ColumnType::Link || column.type == ColumnType::List;
  ViewCompletion completion{has_ids ? line.find_last_of("|; ") + 1
                                    : std::min<std::size_t>(cell->span.begin, line.size())};
  if (cell->span.empty()) completion.begin = line.size();
  for (const std::string& value : values_for(context.design, column)) {
    if (ascii_lower(value).starts_with(ascii_lower(line.substr(completion.begin))))
      completion.items.push_back(escaped_cell(value));
  }
  return completion;
}

}  // namespace opengdd::views
