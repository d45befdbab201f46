#include "core/sheet/importer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "core/index/paths.hpp"
#include "core/sheet/notation.hpp"
#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/table_edits.hpp"

namespace opengdd {
namespace {

/// Holds an `id` cell such as `KEY_BACK`, whose record is `key-back`.
constexpr std::string_view kOriginalIdField = "original_id";

}  // namespace

SheetImporter::SheetImporter(const Design& design, TableLayout layout, Sheet sheet, const ImportOptions& options,
                             ImportPlan& plan)
    : design_(design), matched_{std::move(layout), std::move(sheet)}, options_(options), plan_(plan), reader_(design) {}

void SheetImporter::run() {
  for (const auto step : {&SheetImporter::match_sheet, &SheetImporter::identify_rows,
                          &SheetImporter::place_unknown_columns, &SheetImporter::make_change}) {
    if (plan_.faults.empty()) (this->*step)();
  }
}

std::string SheetImporter::fault_for(const Regression& regression) const {
  const auto& [layout, sheet, columns, ids] = matched_;
  const auto row = ids.row_numbers.find(std::string(stem_of(regression.path)));
  if (collection_of(regression.path) != layout.collection || row == ids.row_numbers.end())
    return fmt::format("{}: {}", regression.path, regression.message);
  const auto field = std::ranges::find(layout.columns, regression.member, &TableColumn::field);
  const auto column = index_among(static_cast<std::size_t>(field - layout.columns.begin()), columns.matches);
  return column && !regression.member.empty() ? sheet.fault_at(row->second, *column, regression.message)
                                              : fmt::format("row {}: {}", row->second, regression.message);
}

void SheetImporter::match_sheet() {
  Sheet& sheet = matched_.sheet;
  const TableLayout& layout = matched_.layout;
  auto columns = match_columns(design_, layout, sheet);
  if (!columns) return plan_.faults.push_back(columns.error().reason);
  matched_.columns = *std::move(columns);
  if (sheet.has_titles)
    plan_.notes.push_back(
        fmt::format("Row {} is the header. What stands above it is passed over.", sheet.header.number));
  if (sheet.is_laid_over_rows()) return;
  const auto is_known = [&](std::string_view words) { return names_a_row(design_, layout, reader_.records(), words); };
  OtherRows others = take_out_other_rows(sheet, matched_.columns.ids, matched_.columns.has_id_header, is_known);
  plan_.leaves_cells_behind = sheet.has_titles || !others.notes.empty();
  std::ranges::move(others.notes, std::back_inserter(plan_.notes));
  plan_.faults = std::move(others.faults);
  let_names_stand_in(matched_.columns, sheet, is_known);
  pass_over_cells_without_header();
}

/// One past the last header is a fault, since a stray separator has probably shifted its row.
void SheetImporter::pass_over_cells_without_header() {
  const Sheet& sheet = matched_.sheet;
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    if (!sheet.header_of(column).empty() || sheet.filled_cells(column).empty()) continue;
    plan_.notes.push_back(sheet.passed_over(column, "it has no header"));
    plan_.leaves_cells_behind = true;
  }
  constexpr std::string_view kCause =
      "This cell has no header. Give its column one, or put quotation marks around a cell that holds a separator.";
  for (const SheetRow& row : sheet.rows) {
    if (row.cells.size() > sheet.header.cells.size())
      plan_.faults.push_back(sheet.fault_at(row.number, row.cells.size() - 1, kCause));
  }
}

void SheetImporter::identify_rows() {
  matched_.ids = ids_of_rows(design_, matched_.layout, matched_.sheet, matched_.columns, reader_.records());
  plan_.faults = matched_.ids.faults;
  if (!plan_.faults.empty()) return;
  keep_ids_as_written();
  find_decimal_marks();
}

/// Gives the sheet one more column, where its ids are not spelled as ids are, and no schema forbids a field for them.
void SheetImporter::keep_ids_as_written() {
  auto& [layout, sheet, columns, ids] = matched_;
  const auto field = layout.index_of(kOriginalIdField);
  if (layout.is_tuning() || !columns.has_id_header || sheet.origin || sheet.is_laid_over_rows() ||
      is_among(kOriginalIdField, sheet.header.cells) || (!field && layout.schema != nullptr))
    return;
  std::vector<std::string> cells;
  cells.reserve(sheet.rows.size());
  bool is_needed = false;
  for (const SheetRow& row : sheet.rows) {
    const std::string& id = ids.in_order[cells.size()];
    const std::string_view written = plain_text_of(row.cells[columns.ids]);
    const auto old = find_row(design_, layout, id);
    is_needed = is_needed || (!old && !written.empty() && written != id);
    const Value kept = old && field ? old->cells[*field].value() : Value();
    cells.push_back(old ? sheet_text_of(layout.columns[field.value_or(0)], kept) : guarded_text(written));
  }
  if (!is_needed) return;
  if (!field) columns.unknown.push_back(columns.matches.size());
  columns.matches.push_back(field);
  sheet.header.cells.emplace_back(kOriginalIdField);
  for (std::size_t row = 0; row < cells.size(); ++row) sheet.rows[row].cells.push_back(std::move(cells[row]));
}

void SheetImporter::find_decimal_marks() {
  const TableLayout& layout = matched_.layout;
  const ColumnType unknown = layout.is_tuning() || layout.schema != nullptr ? ColumnType::Text : ColumnType::Any;
  std::vector<ColumnType> types;
  types.reserve(matched_.columns.matches.size());
  for (const std::optional<std::size_t>& match : matched_.columns.matches)
    types.push_back(match ? layout.columns[*match].type : unknown);
  matched_.sheet.marks = decimal_marks_of(matched_.sheet, types);
}

void SheetImporter::place_unknown_columns() {
  auto& [layout, sheet, columns, ids] = matched_;
  if (!layout.is_tuning() && layout.schema == nullptr)
    return row_ids(design_, layout).empty() && !sheet.origin ? add_inferred_columns() : add_free_columns();
  std::vector<std::string> names;
  std::ranges::transform(layout.columns, std::back_inserter(names), &TableColumn::name);
  if (std::ranges::none_of(columns.matches, [](const auto& match) { return match.has_value(); })) {
    plan_.faults.push_back(fmt::format("row {}: This header names no column of `{}`, which has {}.",
                                       sheet.header.number, plan_.table, list_of(names, "and")));
  }
  const std::string why = fmt::format("`{}` has no such {}", plan_.table, layout.is_tuning() ? "column" : "field");
  for (const std::size_t column : columns.unknown) {
    if (column == columns.ids) continue;
    plan_.notes.push_back(sheet.passed_over(column, why));
    plan_.leaves_cells_behind = plan_.leaves_cells_behind || !sheet.filled_cells(column).empty();
    // A paste has nowhere to show a note.
    if (sheet.source != Sheet::Source::File)
      plan_.faults.push_back(
          sheet.fault_at(sheet.header.number, column, fmt::format("{}. It has {}.", why, list_of(names, "and"))));
  }
}

void SheetImporter::add_column(std::size_t source, TableColumn column) {
  matched_.columns.matches[source] = matched_.layout.columns.size();
  matched_.layout.columns.push_back(std::move(column));
}

void SheetImporter::add_free_columns() {
  const Sheet& sheet = matched_.sheet;
  const auto fields = field_names_for(sheet, matched_.columns);
  if (!fields) return plan_.faults.push_back(fields.error().reason);
  for (std::size_t index = 0; index < fields->size(); ++index) {
    const std::size_t column = matched_.columns.unknown[index];
    add_column(column, {(*fields)[index], infer_free_column(sheet, column), (*fields)[index]});
  }
  // Without a schema, a field is gone from the table as soon as no record holds it.
  for (const std::size_t column : std::exchange(matched_.columns.dropped, {})) {
    const std::string field(sheet.header_of(column));
    add_column(column, {field, infer_free_column(sheet, column), field});
  }
}

void SheetImporter::add_inferred_columns() {
  FieldInference inference(design_, reader_.records(), matched_.layout.collection, FieldInference::Source::Sheet);
  auto inferred = infer_schema(inference, matched_.sheet, matched_.columns, matched_.ids.in_order);
  if (!inferred) return plan_.faults.push_back(inferred.error().reason);
  const SheetSchema& schema = new_schema_.emplace(*std::move(inferred));
  std::ranges::copy(schema.notes, std::back_inserter(plan_.notes));
  for (std::size_t index = 0; index < matched_.columns.unknown.size(); ++index) {
    const FieldSpec& spec = schema.record.fields[index];
    add_column(matched_.columns.unknown[index], TableColumn::of(spec));
    plan_.new_fields.emplace_back(spec.name, describe_field(spec));
  }
}

void SheetImporter::make_change() {
  const TableLayout& layout = matched_.layout;
  const RowEdits edits = RowMerger(design_, matched_, options_, reader_, plan_).merge();
  if (!plan_.faults.empty() || plan_.rows.empty()) return;
  auto change = edit_table(design_, layout, edits);
  if (!change) return plan_.faults.push_back(change.error().reason);
  plan_.change = *std::move(change);
  std::set<std::string> listed{std::string(kTuningFile)};
  for (const ImportedRow& row : plan_.rows) listed.insert(record_path(owned_name(layout.collection, row.id)));
  for (const auto& [path, text_edits] : plan_.change.edits) {
    if (!listed.contains(path)) plan_.mirrored_paths.push_back(path);
  }
  if (!new_schema_) return;
  Editor editor(design_);
  auto schema = add_schema(editor, layout.collection, schema_datum(new_schema_->record, new_schema_->descriptions));
  if (!schema)
    return plan_.faults.push_back(
        fmt::format("{} is no schema. Mend or remove it first.", schema_path(layout.collection)));
  plan_.change.add(*schema).new_files.merge(schema->new_files);
}

}  // namespace opengdd
