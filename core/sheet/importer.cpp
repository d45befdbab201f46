#include "core/sheet/importer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/sheet/amounts.hpp"
#include "core/sheet/key_column.hpp"
#include "core/sheet/notation.hpp"
#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/table_edits.hpp"

namespace opengdd {
namespace {

/// Holds an `id` cell such as `KEY_BACK`, whose record is `key-back`.
constexpr std::string_view kOriginalIdField = "original_id";

Result<Change> write_new_fields(Editor& editor, const TableLayout& layout, const SheetSchema& schema) {
  const Datum record = schema_datum(schema.record, schema.descriptions);
  if (layout.schema == nullptr) {
    if (auto added = add_schema(editor, layout.collection, record)) return *std::move(added);
    return Failure{fmt::format("{} is no schema. Mend or remove it first.", schema_path(layout.collection))};
  }
  std::vector<SchemaEdit> edits;
  for (const Value& shape : record.value().members())
    edits.push_back({layout.collection, kRecordSchemaField, shape.name(), Datum(shape)});
  return edit_schemas(editor, edits);
}

}  // namespace

SheetImporter::SheetImporter(const Design& design, TableLayout layout, Sheet sheet, const ImportOptions& options,
                             ImportPlan& plan, CellReader& reader)
    : design_(design), matched_{std::move(layout), std::move(sheet)}, options_(options), plan_(plan), reader_(reader) {}

void SheetImporter::identify_rows() {
  take_steps({&SheetImporter::match_sheet, &SheetImporter::read_numbers, &SheetImporter::fold_entry_rows,
              &SheetImporter::find_ids, &SheetImporter::keep_ids_as_written});
}

void SheetImporter::compare_cells() {
  take_steps({&SheetImporter::infer_list, &SheetImporter::write_lists, &SheetImporter::place_unknown_columns,
              &SheetImporter::merge_rows});
}

void SheetImporter::take_steps(std::initializer_list<void (SheetImporter::*)()> steps) {
  for (const auto step : steps) {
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
  if (!sheet.is_laid_over_rows()) {
    take_out_filler_rows(sheet);
    head_key_column(sheet);
  }
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    const std::string& header = sheet.header.cells[column];
    if (is_surely_error_value(trim(header)))
      return plan_.faults.push_back(
          sheet.fault_at(sheet.header.number, column, check_undamaged(header, "").error().reason));
  }
  auto columns = match_columns(design_, layout, sheet);
  if (!columns) return plan_.faults.push_back(columns.error().reason);
  matched_.columns = *std::move(columns);
  if (sheet.has_titles)
    plan_.notes.push_back(
        fmt::format("Row {} is the header. What stands above it is passed over.", sheet.header.number));
  if (sheet.is_laid_over_rows()) return;
  const auto is_known = [&](std::string_view words) { return names_a_row(design_, layout, reader_.records(), words); };
  OtherRows others = take_out_other_rows(sheet, matched_.columns.ids, matched_.columns.has_id_header, is_known);
  plan_.leaves_cells_behind = sheet.has_titles || !others.notes.empty() || !sheet.notes.empty();
  std::ranges::move(others.notes, std::back_inserter(plan_.notes));
  plan_.faults = std::move(others.faults);
  choose_key_column(design_, layout, sheet, matched_.columns, reader_.records());
  entries_ = EntryRows::find(design_, layout, sheet, matched_.columns);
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

void SheetImporter::read_numbers() {
  auto& [layout, sheet, columns, ids] = matched_;
  const bool takes_fields = !layout.is_tuning() && (layout.schema == nullptr || options_.adds_fields);
  const ColumnType unknown = takes_fields ? ColumnType::Any : ColumnType::Text;
  std::vector<ColumnType> types;
  types.reserve(columns.matches.size());
  for (const std::optional<std::size_t>& match : columns.matches) {
    const auto in_entries = entries_ ? entries_->type_of(types.size()) : std::nullopt;
    types.push_back(in_entries.value_or(match ? layout.columns[*match].type : unknown));
  }
  sheet.marks = decimal_marks_of(sheet, types);
  for (std::size_t column = 0; column < types.size(); ++column) {
    const bool is_new = types[column] == ColumnType::Any && is_among(column, columns.unknown) &&
                        column != columns.ids && !is_text_type(sheet.type_of(column));
    if (is_new || types[column] == ColumnType::Number || types[column] == ColumnType::Integer)
      read_amounts(sheet, column, types[column]);
  }
  std::ranges::copy(sheet.notes, std::back_inserter(plan_.notes));
}

void SheetImporter::fold_entry_rows() {
  const Result<> folded =
      entries_ ? entries_->fold(matched_.sheet, matched_.columns, options_.adds_fields) : Result<>();
  if (!folded) plan_.faults.push_back(folded.error().reason);
}

void SheetImporter::find_ids() {
  matched_.ids = ids_of_rows(design_, matched_.layout, matched_.sheet, matched_.columns, reader_.records());
  plan_.faults = matched_.ids.faults;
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
  sheet.marks.push_back(DecimalMark::Unknown);
  sheet.header.cells.emplace_back(kOriginalIdField);
  for (std::size_t row = 0; row < cells.size(); ++row) sheet.rows[row].cells.push_back(std::move(cells[row]));
}

void SheetImporter::infer_list() {
  if (!entries_ || entries_->list() != nullptr) return;
  FieldInference inference(design_, reader_.records(), matched_.layout.collection, FieldInference::Source::Sheet);
  const auto notes = entries_->infer_list(inference, matched_.sheet);
  if (!notes) return plan_.faults.push_back(notes.error().reason);
  std::ranges::copy(*notes, std::back_inserter(plan_.notes));
}

void SheetImporter::write_lists() {
  if (!entries_) return;
  auto& [layout, sheet, columns, ids] = matched_;
  const FieldSpec& list = *entries_->list();
  const std::size_t index = layout.index_of(list.name).value_or(layout.columns.size());
  layout.columns.resize(std::max(layout.columns.size(), index + 1));
  layout.columns[index] = TableColumn::of(list);
  columns.matches[entries_->column()] = index;
  sheet.header.cells[entries_->column()] = list.name;
  for (std::size_t row = 0; row < sheet.rows.size() && plan_.faults.size() < kMostImportFaults; ++row) {
    const Value old = value_of(design_, names::FieldValue{layout.collection, ids.in_order[row], list.name});
    auto cell = entries_->list_of_row(row, old, reader_);
    if (!cell) plan_.faults.push_back(cell.error().reason);
    sheet.rows[row].cells[entries_->column()] = std::move(cell).value_or("");
  }
}

void SheetImporter::place_unknown_columns() {
  auto& [layout, sheet, columns, ids] = matched_;
  if (!layout.is_tuning() && layout.schema == nullptr)
    return row_ids(design_, layout).empty() && !sheet.origin ? add_inferred_columns() : add_free_columns();
  const std::vector<std::string> names = layout.column_names();
  if (std::ranges::none_of(columns.matches, [](const auto& match) { return match.has_value(); })) {
    plan_.faults.push_back(fmt::format("row {}: This header names no column of `{}`, which has {}.",
                                       sheet.header.number, plan_.table, list_of(names, "and")));
  }
  const std::string why = fmt::format("`{}` has no such {}", plan_.table, layout.is_tuning() ? "column" : "field");
  for (const std::size_t column : std::exchange(columns.unknown, {})) {
    if (column == columns.ids) continue;
    const bool is_offered = !layout.is_tuning() && !sheet.filled_cells(column).empty();
    if (is_offered) plan_.new_columns.emplace_back(sheet.header_of(column));
    if (is_offered && options_.adds_fields) {
      columns.unknown.push_back(column);
      continue;
    }
    plan_.notes.push_back(sheet.passed_over(column, why));
    plan_.leaves_cells_behind = plan_.leaves_cells_behind || !sheet.filled_cells(column).empty();
    // A paste has nowhere to show a note.
    if (sheet.source != Sheet::Source::File)
      plan_.faults.push_back(
          sheet.fault_at(sheet.header.number, column, fmt::format("{}. It has {}.", why, list_of(names, "and"))));
  }
  if (plan_.faults.empty() && !columns.unknown.empty()) add_inferred_columns();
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
  if (entries_ && matched_.layout.schema == nullptr) entries_->add_list_to(*inferred);
  const SheetSchema& schema = new_schema_.emplace(*std::move(inferred));
  std::ranges::copy(schema.notes, std::back_inserter(plan_.notes));
  for (std::size_t index = 0; index < matched_.columns.unknown.size(); ++index)
    add_column(matched_.columns.unknown[index], TableColumn::of(schema.record.fields[index]));
  for (const FieldSpec& spec : schema.record.fields) plan_.new_fields.emplace_back(spec.name, describe_field(spec));
}

void SheetImporter::merge_rows() { edits_ = RowMerger(design_, matched_, options_, reader_, plan_).merge(); }

Result<Change> SheetImporter::change_of(const std::vector<const SheetImporter*>& importers) {
  Editor editor(importers.front()->design_);
  // Together, since a mirrored link may lead from one table into another.
  RecordEdits records;
  std::vector<Result<Change>> parts;
  for (const SheetImporter* importer : importers) {
    const TableLayout& layout = importer->matched_.layout;
    if (importer->plan_.rows.empty()) continue;
    if (layout.is_tuning()) {
      parts.push_back(edit_table(editor.design(), layout, importer->edits_));
    } else {
      records[layout.collection] = importer->edits_;
    }
    if (const auto& schema = importer->new_schema_) parts.push_back(write_new_fields(editor, layout, *schema));
  }
  Result<Change> change = edit_records(editor, records);
  for (Result<Change>& part : parts) {
    if (!part) return part;
    if (change) change->add(*part).new_files.merge(part->new_files);
  }
  return change;
}

}  // namespace opengdd
