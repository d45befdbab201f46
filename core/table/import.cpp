#include "core/table/import.hpp"

#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/model/collections.hpp"
#include "core/model/edits/trial.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/inference.hpp"
#include "core/table/sheet_columns.hpp"
#include "core/table/sheet_schema.hpp"
#include "core/table/sheet_text.hpp"
#include "core/table/table_edits.hpp"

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
    name_rows();
    if (plan_.faults.empty()) place_unknown_columns();
    if (!plan_.faults.empty()) return;
    for (std::size_t index = 0; index < ids_.size() && plan_.faults.size() < kMostImportFaults; ++index)
      read_row(sheet_.rows[index], ids_[index]);
    settle_missing_rows(prunes);
    if (plan_.faults.empty()) make_change();
  }

  /// Says where in the sheet a finding on a record comes from. It reads nothing of the package.
  std::string place_of(const Harm& harm) const {
    const auto row = rows_by_id_.find(std::string(stem_of(harm.path)));
    if (collection_of(harm.path) != layout_.collection || row == rows_by_id_.end()) return harm.path;
    for (std::size_t column = 0; column < columns_.matches.size(); ++column) {
      const auto match = columns_.matches[column];
      if (match && !harm.member.empty() && layout_.columns[*match].field == harm.member)
        return sheet_.place_of(row->second, column);
    }
    return fmt::format("row {}", row->second);
  }

 private:
  void fault(std::size_t row, std::size_t column, std::string_view cause) {
    if (plan_.faults.size() < kMostImportFaults)
      plan_.faults.push_back(fmt::format("{}: {}", sheet_.place_of(row, column), cause));
  }

  void pass_over_rows() {
    for (SheetRow& row : sheet_.asides) {
      // A record may be called `total`.
      if (find_row(design_, layout_, id_from_words(row.cells[columns_.ids]))) {
        sheet_.rows.push_back(std::move(row));
      } else {
        plan_.notes.push_back(
            fmt::format("Row {} is passed over: it {}.", row.number,
                        row.cells == sheet_.header.cells ? "repeats the header" : "adds up the others"));
      }
    }
    if (!sheet_.titles.empty())
      plan_.notes.push_back(
          fmt::format("Row {} is the header. What stands above it is passed over.", sheet_.header.number));
  }

  std::variant<std::string, Failure> id_for(const SheetRow& row) {
    std::string_view words = plain_text_of(row.cells[columns_.ids]);
    const bool is_id = columns_.has_id_header && !words.empty();
    if (words.empty() && columns_.has_id_header && columns_.names) words = plain_text_of(row.cells[*columns_.names]);
    if (words.empty()) return Failure{"This cell names the row, so it cannot be empty."};
    if (layout_.is_tuning() || reader_.records().has_id(layout_.collection, words)) return std::string(words);
    if (!is_id && !reader_.records().find(layout_.collection, words).empty())
      return reader_.records().find_one(layout_.collection, words);
    if (std::string id = id_from_words(words); !id.empty()) return id;
    return Failure{
        fmt::format("{} gives no id. Write one in an `id` column: {}.", quote_json(shortened(words)), kKebabCaseWords)};
  }

  void name_rows() {
    for (const SheetRow& row : sheet_.rows) {
      if (row.cells.size() > sheet_.header.cells.size())
        fault(row.number, row.cells.size() - 1,
              "This cell has no header. Give its column one, or put quotation marks around a cell that holds a "
              "separator.");
      auto id = id_for(row);
      if (const auto* failure = std::get_if<Failure>(&id)) {
        fault(row.number, columns_.ids, failure->reason);
      } else if (const auto [first, is_new] =
                     rows_by_id_.emplace(ids_.emplace_back(std::get<std::string>(std::move(id))), row.number);
                 !is_new) {
        fault(
            row.number, columns_.ids,
            fmt::format("Row {} has the {} `{}` too. Give each row its own{}.", first->second, layout_.columns[0].name,
                        shortened(first->first), columns_.has_id_header ? "" : ", in a column called `id`"));
      }
    }
    if (!plan_.faults.empty() || layout_.is_tuning()) return;
    for (std::size_t index = 0; index < ids_.size(); ++index)
      reader_.records().expect(layout_.collection, ids_[index],
                               plain_text_of(sheet_.rows[index].cells[columns_.names.value_or(columns_.ids)]));
  }

  void place_unknown_columns() {
    for (std::size_t column = 0; column < sheet_.header.cells.size(); ++column) {
      const bool is_used =
          std::ranges::any_of(sheet_.rows, [&](const SheetRow& row) { return !trim(row.cells[column]).empty(); });
      if (trim(sheet_.header.cells[column]).empty() && is_used)
        plan_.notes.push_back(fmt::format("Column {} is passed over: it has no header.", column_letters(column)));
    }
    if (!layout_.is_tuning() && layout_.schema == nullptr) return add_columns();
    for (const std::size_t column : columns_.unknown) {
      if (column != columns_.ids)
        plan_.notes.push_back(fmt::format("Column {} ({}) is passed over: `{}` has no such {}.", column_letters(column),
                                          shortened(header(column)), plan_.table,
                                          layout_.is_tuning() ? "column" : "field"));
    }
  }

  std::string_view header(std::size_t column) const { return plain_text_of(sheet_.header.cells[column]); }

  /// For a collection without a schema. One without records gets a schema too.
  void add_columns() {
    const bool is_new = records_of(design_, {layout_.collection}).empty();
    if (is_new && sheet_.rows.empty())
      return plan_.faults.push_back("It has a header and no rows, so nothing shows what its columns hold.");
    const auto numbers =
        std::ranges::count_if(columns_.unknown, [&](std::size_t column) { return is_cell_number(header(column)); });
    if (is_new && !columns_.has_id_header && numbers > 0 && !columns_.names)
      return plan_.faults.push_back(fmt::format(
          "row {}: This row holds numbers, so it is no header. Add a row above it that names each column in words.",
          sheet_.header.number));
    FieldInference inference(design_, reader_.records(), layout_.collection, FieldInference::Source::Sheet);
    std::map<std::string, std::size_t> sources;
    for (const std::size_t column : columns_.unknown) {
      std::string field = field_from_header(header(column));
      if (field.empty()) field = "column_" + ascii_lower(column_letters(column));
      if (const auto [first, is_free] = sources.emplace(field, column); !is_free)
        return fault(
            sheet_.header.number, column,
            fmt::format("Column {} is `{}` too. Rename or remove one of them.", column_letters(first->second), field));
      columns_.matches[column] = layout_.columns.size();
      layout_.columns.push_back({field, is_new ? ColumnType::Any : infer_free_column(sheet_, column), field});
      if (is_new) infer_field(inference, column, field);
    }
    if (!is_new) return;
    // Only now do the fields stay where they are.
    for (const auto& [field, column] : sources)
      layout_.columns[columns_.matches[column].value_or(0)] = TableColumn::of(*new_schema_.field(field));
    has_new_schema_ = true;
  }

  void infer_field(FieldInference& inference, std::size_t column, const std::string& field) {
    std::size_t own = 0;
    for (std::size_t row = 0; row < ids_.size(); ++row)
      own += id_from_words(sheet_.rows[row].cells[column]) == ids_[row] ? 1U : 0U;
    InferredColumn inferred =
        infer_column(inference, sheet_, column, field, column == columns_.ids || own * 2 > ids_.size());
    if (inferred.doubt) plan_.notes.push_back(fmt::format("`{}` becomes text, because {}.", field, *inferred.doubt));
    if (folded_name(header(column)) != folded_name(field)) descriptions_[field] = header(column);
    plan_.new_fields.emplace_back(field, describe_field(inferred.spec));
    new_schema_.add(std::move(inferred.spec));
  }

  void read_row(const SheetRow& row, const std::string& id) {
    const std::optional<TableRow> old_row = has_new_schema_ ? std::nullopt : find_row(design_, layout_, id);
    const std::size_t faults = plan_.faults.size();
    ImportedRow imported{id, old_row ? ImportedRow::Fate::Changed : ImportedRow::Fate::Added};
    RowEdit edit{id};
    for (std::size_t index = 0; index < columns_.matches.size(); ++index) {
      const std::size_t match = columns_.matches[index].value_or(0);
      const TableColumn& column = layout_.columns[match];
      const Value old = old_row ? old_row->cells[match].value() : Value();
      if (column.type == ColumnType::Id || column.type == ColumnType::Computed ||
          is_untouched(row.cells[index], column, old, sheet_.mark))
        continue;
      // The blanks around a grid are some of its cells.
      const bool is_whole_cell = column.type == ColumnType::Grid && !is_guarded(row.cells[index]);
      auto read = reader_.read(column, is_whole_cell ? row.cells[index] : plain_text_of(row.cells[index]), old);
      if (const auto* failure = std::get_if<Failure>(&read)) {
        fault(row.number, index, failure->reason);
      } else if (auto& datum = std::get<Datum>(read); !datum.equals(old) && !is_left_closed(column, datum, old)) {
        imported.cells.push_back({column.name, text_of_cell(column, old), text_of_cell(column, datum.value())});
        edit.fields.emplace_back(column.field, std::move(datum));
      }
    }
    if (faults < plan_.faults.size()) return;
    if (old_row && edit.fields.empty()) {
      ++plan_.unchanged_rows;
      return;
    }
    if (!old_row) add_empty_lists(edit);
    if (layout_.is_tuning()) check_key(row, old_row, edit);
    plan_.rows.push_back(std::move(imported));
    edits_.rows.push_back(std::move(edit));
  }

  /// An empty `open` says what `false` does.
  bool is_left_closed(const TableColumn& column, const Datum& datum, const Value& old) const {
    return layout_.is_tuning() && column.name == kOpenColumn && datum.value().is_true() == old.is_true();
  }

  /// A required list with no entries shows as an empty cell.
  void add_empty_lists(RowEdit& edit) const {
    for (const TableColumn& column : layout_.columns) {
      if (column.type == ColumnType::List && column.spec->is_required && cell_in(edit, column.field) == nullptr)
        edit.fields.emplace_back(column.field, Datum::list({}));
    }
  }

  std::size_t sheet_column_of(std::string_view name) const {
    return index_among(layout_.index_of(name), columns_.matches).value_or(columns_.ids);
  }

  /// A sheet says both ends of a range, so neither is filled in for it.
  void check_key(const SheetRow& row, const std::optional<TableRow>& old, RowEdit& edit) {
    const bool sets_range = cell_in(edit, kMinColumn) != nullptr || cell_in(edit, kMaxColumn) != nullptr;
    for (const std::string_view end : {kMinColumn, kMaxColumn}) {
      if (sets_range && cell_in(edit, end) == nullptr)
        edit.fields.emplace_back(end, old ? Datum(old->cells[layout_.index_of(end).value_or(0)].value()) : Datum());
    }
    const auto result = key_edit_for(design_, edit);
    if (const auto* failure = std::get_if<Failure>(&result)) {
      const std::string_view column = sets_range ? kMinColumn : kValueColumn;
      return fault(row.number, old || is_legal_key(edit.id) ? sheet_column_of(column) : columns_.ids, failure->reason);
    }
    const Value number = std::get<KeyEdit>(result).number.value();
    const std::vector<Value> ends = std::get<KeyEdit>(result).range.value().items();
    if (ends.size() != 2) return;
    const Range range{ends[0].number(), ends[1].number()};
    if (range.low > range.high) {
      fault(row.number, sheet_column_of(kMinColumn),
            fmt::format("The range of `{}` runs backwards, from {}.", edit.id, describe_range(range)));
    } else if (number.is_number() && !range.contains(number.number())) {
      fault(row.number, sheet_column_of(kValueColumn), outside_range_message(number.number(), edit.id, range));
    }
  }

  void settle_missing_rows(bool prunes) {
    std::vector<std::string> missing;
    for (const std::string_view id : row_ids(design_, layout_)) {
      if (!rows_by_id_.contains(std::string(id))) missing.emplace_back(id);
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
    if (plan_.rows.empty() && !has_new_schema_) return;
    auto result = edit_table(design_, layout_, edits_);
    if (const auto* failure = std::get_if<Failure>(&result)) return plan_.faults.push_back(failure->reason);
    plan_.change = std::get<Change>(std::move(result));
    std::set<std::string> listed{std::string(kTuningFile)};
    for (const ImportedRow& row : plan_.rows) listed.insert(record_path(owned_name(layout_.collection, row.id)));
    for (const auto& [path, edits] : plan_.change.edits) {
      if (!listed.contains(path)) plan_.mirrored_paths.push_back(path);
    }
    if (!has_new_schema_) return;
    Editor editor(design_);
    auto schema = add_schema(editor, layout_.collection, schema_datum(new_schema_, descriptions_));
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
  /// Of each of the sheet's rows.
  std::vector<std::string> ids_;
  std::unordered_map<std::string, std::size_t> rows_by_id_;
  bool has_new_schema_ = false;
  RecordSchema new_schema_;
  std::map<std::string, std::string> descriptions_;
  RowEdits edits_;
};

/// One with no columns but `id` when the collection is new.
std::variant<TableLayout, Failure> destination_of(const Design& design, const std::string& into) {
  const std::string id = id_from_words(into.starts_with("collections.") ? after(into, '.') : into);
  auto layout = find_table(design, into);
  if (!layout) layout = find_table(design, id);
  if (!layout && id.empty())
    return Failure{fmt::format("{} cannot name a collection. Use {}.", quote_json(into), kKebabCaseWords)};
  if (!layout) layout = TableLayout{id, nullptr, {{std::string(kIdColumn), ColumnType::Id}}};
  if (auto failure = find_unreadable_file(design, *layout)) return *failure;
  return *layout;
}

/// Whether a record breaks its own schema, which a cell must not make it do.
bool is_fault_of_a_cell(const Harm& harm) {
  return harm.path.starts_with(kCollectionsFolder) && harm.code != Code::CollectionLinkDangling &&
         harm.code != Code::ProseCitationDangling;
}

void weigh_harms(Package& package, const SheetImporter& importer, ImportPlan& plan) {
  for (const Harm& harm : errors_brought_by(package, plan.change)) {
    if (!is_fault_of_a_cell(harm)) {
      plan.new_errors.push_back(fmt::format("{}: {}", harm.path, before(harm.message, '\n')));
    } else if (plan.faults.size() < kMostImportFaults) {
      plan.faults.push_back(fmt::format("{}: {}", importer.place_of(harm), harm.message));
    }
  }
}

}  // namespace

ImportPlan plan_import(Package& package, std::string bytes, const ImportOptions& options) {
  const Design design(package);
  ImportPlan plan{options.into};
  const auto fails = [&](const auto& result) {
    if (const auto* failure = std::get_if<Failure>(&result)) plan.faults.push_back(failure->reason);
    return !plan.faults.empty();
  };
  auto destination = destination_of(design, options.into);
  if (fails(destination)) return plan;
  auto& layout = std::get<TableLayout>(destination);
  plan.table = layout.name();
  std::vector<std::string> expected{"name"};
  std::ranges::transform(layout.columns, std::back_inserter(expected), &TableColumn::name);
  auto sheet = read_sheet(std::move(bytes), expected);
  if (fails(sheet)) return plan;
  auto columns = match_columns(design, layout, std::get<Sheet>(sheet));
  if (fails(columns)) return plan;

  SheetImporter importer(design, std::move(layout), std::get<Sheet>(std::move(sheet)),
                         std::get<SheetColumns>(std::move(columns)), plan);
  importer.run(options.prunes);
  if (plan.faults.empty() && !plan.change.is_empty()) weigh_harms(package, importer, plan);
  return plan.faults.empty() ? std::move(plan) : ImportPlan{plan.table, plan.faults};
}

}  // namespace opengdd
