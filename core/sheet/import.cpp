#include "core/sheet/import.hpp"

#include "core/index/paths.hpp"
#include "core/model/edits/trial.hpp"
#include "core/sheet/import_doubts.hpp"
#include "core/sheet/inference.hpp"
#include "core/sheet/sheet_columns.hpp"
#include "core/sheet/sheet_ids.hpp"
#include "core/sheet/sheet_keys.hpp"
#include "core/sheet/sheet_schema.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// Compares a sheet with a table, one step after another. A step that finds a fault is the last.
class SheetImporter {
 public:
  SheetImporter(const Design& design, TableLayout layout, Sheet sheet, SheetColumns columns, ImportPlan& plan)
      : design_(design),
        layout_(std::move(layout)),
        sheet_(std::move(sheet)),
        columns_(std::move(columns)),
        plan_(plan),
        reader_(design, sheet_.mark) {}

  void run(bool prunes) {
    pass_over_rows();
    pass_over_cells_without_header();
    ids_ = ids_of_rows(design_, layout_, sheet_, columns_, reader_.records());
    std::ranges::copy(ids_.faults, std::back_inserter(plan_.faults));
    if (plan_.faults.empty()) place_unknown_columns();
    if (!plan_.faults.empty()) return;
    for (std::size_t index = 0; index < sheet_.rows.size() && plan_.faults.size() < kMostImportFaults; ++index)
      read_row(sheet_.rows[index], ids_.in_order[index]);
    for (const std::size_t column : recomputed_) note_column(column, "it is computed");
    note_device_names(plan_);
    note_bare_rows(sheet_, ids_, plan_);
    settle_missing_rows(prunes);
    if (plan_.faults.empty() && !plan_.rows.empty()) make_change();
  }

  /// A finding on a record, at the cell that it comes from. It reads nothing of the package.
  std::string fault_for(const Harm& harm) const {
    const auto row = ids_.row_numbers.find(std::string(stem_of(harm.path)));
    if (collection_of(harm.path) != layout_.collection || row == ids_.row_numbers.end())
      return fmt::format("{}: {}", harm.path, harm.message);
    const auto column = sheet_column_of(harm.member);
    return column ? sheet_.fault_at(row->second, *column, harm.message)
                  : fmt::format("row {}: {}", row->second, harm.message);
  }

 private:
  std::optional<std::size_t> sheet_column_of(std::string_view field) const {
    const auto found = std::ranges::find(layout_.columns, field, &TableColumn::field);
    if (field.empty() || found == layout_.columns.end()) return std::nullopt;
    return index_among(static_cast<std::size_t>(found - layout_.columns.begin()), columns_.matches);
  }

  void note_column(std::size_t column, std::string_view why) {
    const std::string name =
        sheet_.header_of(column).empty() ? "" : fmt::format(" ({})", shortened(sheet_.header_of(column)));
    plan_.notes.push_back(fmt::format("Column {}{} is passed over: {}.", column_letters(column), name, why));
  }

  void pass_over_rows() {
    if (!sheet_.titles.empty())
      plan_.notes.push_back(
          fmt::format("Row {} is the header. What stands above it is passed over.", sheet_.header.number));
    for (SheetRow& row : sheet_.asides) {
      // A record may be called `total`.
      if (find_row(design_, layout_, id_from_words(row.cells[columns_.ids]))) {
        sheet_.rows.push_back(std::move(row));
      } else {
        plan_.notes.push_back(
            fmt::format("Row {} is passed over: it {}.", row.number,
                        row.cells == sheet_.header.cells ? "repeats the header" : "sums up the others"));
      }
    }
  }

  /// One past the last header is a fault, since a stray separator has probably shifted its row.
  void pass_over_cells_without_header() {
    for (std::size_t column = 0; column < sheet_.header.cells.size(); ++column) {
      const auto is_filled = [&](const SheetRow& row) { return !trim(row.cells[column]).empty(); };
      if (sheet_.header_of(column).empty() && std::ranges::any_of(sheet_.rows, is_filled))
        note_column(column, "it has no header");
    }
    constexpr std::string_view kCause =
        "This cell has no header. Give its column one, or put quotation marks around a cell that holds a separator.";
    for (const SheetRow& row : sheet_.rows) {
      if (row.cells.size() > sheet_.header.cells.size())
        plan_.faults.push_back(sheet_.fault_at(row.number, row.cells.size() - 1, kCause));
    }
  }

  void place_unknown_columns() {
    if (!layout_.is_tuning() && layout_.schema == nullptr)
      return row_ids(design_, layout_).empty() ? add_inferred_columns() : add_free_columns();
    if (std::ranges::none_of(columns_.matches, [](const auto& match) { return match.has_value(); })) {
      std::vector<std::string> names;
      std::ranges::transform(layout_.columns, std::back_inserter(names), &TableColumn::name);
      plan_.faults.push_back(fmt::format("row {}: This header names no column of `{}`, which has {}.",
                                         sheet_.header.number, plan_.table, list_of(names, "and")));
    }
    for (const std::size_t column : columns_.unknown) {
      if (column != columns_.ids)
        note_column(column, fmt::format("`{}` has no such {}", plan_.table, layout_.is_tuning() ? "column" : "field"));
    }
  }

  void add_column(std::size_t source, TableColumn column) {
    columns_.matches[source] = layout_.columns.size();
    layout_.columns.push_back(std::move(column));
  }

  void add_free_columns() {
    const auto fields = field_names_for(sheet_, columns_);
    if (!fields) return plan_.faults.push_back(fields.error().reason);
    for (std::size_t index = 0; index < columns_.unknown.size(); ++index) {
      const std::string& field = (*fields)[index];
      add_column(columns_.unknown[index], {field, infer_free_column(sheet_, columns_.unknown[index]), field});
    }
  }

  void add_inferred_columns() {
    FieldInference inference(design_, reader_.records(), layout_.collection, FieldInference::Source::Sheet);
    auto inferred = infer_schema(inference, sheet_, columns_, ids_.in_order);
    if (!inferred) return plan_.faults.push_back(inferred.error().reason);
    const SheetSchema& schema = new_schema_.emplace(*std::move(inferred));
    note_similar_tables(design_, plan_);
    std::ranges::copy(schema.notes, std::back_inserter(plan_.notes));
    for (std::size_t index = 0; index < columns_.unknown.size(); ++index) {
      const FieldSpec& spec = schema.record.fields[index];
      add_column(columns_.unknown[index], TableColumn::of(spec));
      plan_.new_fields.emplace_back(spec.name, describe_field(spec));
    }
  }

  /// Nothing when the cell changes nothing, or is at fault.
  std::optional<Datum> read_cell(const SheetRow& row, std::size_t index, const TableColumn& column, const Value& old) {
    const std::string& cell = row.cells[index];
    if (column.type == ColumnType::Id || is_untouched(cell, column, old, sheet_.mark)) return std::nullopt;
    if (column.type == ColumnType::Computed) {
      recomputed_.insert(index);
      return std::nullopt;
    }
    // The blanks around a grid are some of its cells.
    const std::string_view text = column.type == ColumnType::Grid && !is_guarded(cell) ? cell : plain_text_of(cell);
    const auto damage = damage_in(cell);
    auto read = damage ? *damage : reader_.read(column, text, old);
    if (!read) {
      plan_.faults.push_back(sheet_.fault_at(row.number, index, read.error().reason));
      return std::nullopt;
    }
    auto& datum = *read;
    // An empty `open` says what `false` does.
    const bool is_same = layout_.is_tuning() && column.name == kOpenColumn ? datum.value().is_true() == old.is_true()
                                                                           : datum.equals(old);
    return is_same ? std::nullopt : std::optional(std::move(datum));
  }

  void read_row(const SheetRow& row, const std::string& id) {
    const std::optional<TableRow> old_row = find_row(design_, layout_, id);
    const std::size_t faults = plan_.faults.size();
    ImportedRow imported{id, old_row ? ImportedRow::Fate::Changed : ImportedRow::Fate::Added};
    RowEdit edit{id};
    for (std::size_t index = 0; index < columns_.matches.size(); ++index) {
      const std::optional<std::size_t> match = columns_.matches[index];
      if (!match) continue;
      const TableColumn& column = layout_.columns[*match];
      const Value old = old_row ? old_row->cells[*match].value() : Value();
      if (auto datum = read_cell(row, index, column, old)) {
        imported.cells.push_back({column.name, text_of_cell(column, old), text_of_cell(column, datum->value())});
        edit.fields.emplace_back(column.field, std::move(*datum));
      }
    }
    if (faults < plan_.faults.size()) return;
    if (old_row && edit.fields.empty()) {
      ++plan_.unchanged_rows;
      return;
    }
    if (!old_row) add_empty_lists(edit);
    if (const auto fault = layout_.is_tuning() ? settle_key(design_, edit) : std::nullopt)
      plan_.faults.push_back(
          sheet_.fault_at(row.number, sheet_column_of(fault->column).value_or(columns_.ids), fault->cause));
    plan_.rows.push_back(std::move(imported));
    edits_.rows.push_back(std::move(edit));
  }

  /// A required list with no entries shows as an empty cell.
  void add_empty_lists(RowEdit& edit) const {
    for (const TableColumn& column : layout_.columns) {
      if (column.type == ColumnType::List && column.spec->is_required && cell_in(edit, column.field) == nullptr)
        edit.fields.emplace_back(column.field, Datum::list({}));
    }
  }

  void settle_missing_rows(bool prunes) {
    std::vector<std::string> missing;
    for (const std::string_view id : row_ids(design_, layout_)) {
      if (!ids_.row_numbers.contains(std::string(id))) missing.emplace_back(id);
    }
    if (missing.empty()) return;
    if (!prunes)
      return plan_.notes.push_back(fmt::format("Kept, though not in the sheet: {}.", list_of(missing, "and")));
    if (sheet_.rows.empty())
      return plan_.faults.push_back(
          fmt::format("It has a header and no rows, so pruning would delete all of `{}`.", plan_.table));
    for (const std::string& id : missing) plan_.rows.push_back({id, ImportedRow::Fate::Removed});
    edits_.removed = std::move(missing);
  }

  void make_change() {
    auto result = edit_table(design_, layout_, edits_);
    if (!result) return plan_.faults.push_back(result.error().reason);
    plan_.change = *std::move(result);
    std::set<std::string> listed{std::string(kTuningFile)};
    for (const ImportedRow& row : plan_.rows) listed.insert(record_path(owned_name(layout_.collection, row.id)));
    for (const auto& [path, edits] : plan_.change.edits) {
      if (!listed.contains(path)) plan_.mirrored_paths.push_back(path);
    }
    if (!new_schema_) return;
    Editor editor(design_);
    auto schema = add_schema(editor, layout_.collection, schema_datum(new_schema_->record, new_schema_->descriptions));
    if (!schema)
      return plan_.faults.push_back(
          fmt::format("{} is no schema. Mend or remove it first.", schema_path(layout_.collection)));
    plan_.change.add(*schema).new_files.merge(schema->new_files);
  }

  Design design_;
  TableLayout layout_;
  Sheet sheet_;
  SheetColumns columns_;
  ImportPlan& plan_;
  CellReader reader_;
  SheetIds ids_;
  std::optional<SheetSchema> new_schema_;
  /// The sheet's computed columns that say something else than the design does.
  std::set<std::size_t> recomputed_;
  RowEdits edits_;
};

/// One with no columns but `id` when the collection is new.
Result<TableLayout> destination_of(const Design& design, const std::string& into) {
  const std::string id = id_from_words(into.starts_with("collections.") ? after(into, '.') : into);
  auto layout = find_table(design, into);
  if (!layout) layout = find_table(design, id);
  if (!layout && id.empty())
    return Failure{fmt::format("{} cannot name a collection. Use {}.", quote_json(into), kKebabCaseWords)};
  if (!layout) layout = TableLayout{id, nullptr, {{std::string(kIdColumn), ColumnType::Id}}};
  if (auto failure = find_unreadable_file(design, *layout)) return *failure;
  return *layout;
}

/// Whether a record breaks its own schema, which a cell must not make it do. A dangling link comes of pruning.
bool is_fault_of_a_cell(const Harm& harm) {
  return harm.path.starts_with(kCollectionsFolder) && harm.code != Code::CollectionLinkDangling;
}

void weigh_harms(Package& package, const SheetImporter& importer, ImportPlan& plan) {
  std::vector<std::string> failing_checks;
  for (const Harm& harm : harms_brought_by(package, plan.change)) {
    if (harm.code == Code::AdviceRecordCheck) failing_checks.push_back(harm.path);
    if (harm.severity != Severity::Error) continue;
    if (is_fault_of_a_cell(harm)) {
      plan.faults.push_back(importer.fault_for(harm));
    } else {
      plan.new_errors.push_back(fmt::format("{}: {}", harm.path, before(harm.message, '\n')));
    }
  }
  if (failing_checks.empty()) return;
  failing_checks.erase(std::unique(failing_checks.begin(), failing_checks.end()), failing_checks.end());
  plan.notes.push_back(fmt::format("With these changes, a check is false in {}. `opengdd-lsp balance` then shows why.",
                                   list_of(failing_checks, "and")));
}

}  // namespace

ImportPlan plan_import(Package& package, std::string bytes, const ImportOptions& options) {
  const Design design(package);
  ImportPlan plan{options.into};
  const auto fails = [&](const auto& result) {
    if (!result) plan.faults.push_back(result.error().reason);
    return !plan.faults.empty();
  };
  auto destination = destination_of(design, options.into);
  if (fails(destination)) return plan;
  auto& layout = *destination;
  plan.table = layout.name();
  std::vector<std::string> expected{"name"};
  std::ranges::transform(layout.columns, std::back_inserter(expected), &TableColumn::name);
  auto sheet = read_sheet(std::move(bytes), expected);
  if (fails(sheet)) return plan;
  auto columns = match_columns(design, layout, *sheet);
  if (fails(columns)) return plan;

  SheetImporter importer(design, std::move(layout), *std::move(sheet), *std::move(columns), plan);
  importer.run(options.prunes);
  if (plan.faults.empty() && !plan.change.is_empty()) weigh_harms(package, importer, plan);
  if (plan.faults.empty()) return plan;
  plan.faults.resize(std::min(plan.faults.size(), kMostImportFaults));
  return {plan.table, plan.faults};
}

}  // namespace opengdd
