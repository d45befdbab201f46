#include "core/table/row_gestures.hpp"
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/compute/checked_rename.hpp"
#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/display_names.hpp"
#include "core/model/edits/editor.hpp"
#include "core/model/edits/record_edits.hpp"
#include "core/model/occurrences.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "core/table/table_spots.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// Makes new records from the fields of a model.
class RecordCopier {
 public:
  RecordCopier(const Design& design, const TableLayout& layout) : design_(design), layout_(layout) {}

  RowEdit copy(const std::string& id, const Value& model) {
    RowEdit row{id};
    for (const Value& member : model.members_and_notes()) {
      const FieldSpec* spec = layout_.schema == nullptr ? nullptr : layout_.schema->field(member.name());
      if (spec != nullptr && has_single_mirror(design_, *spec)) continue;
      row.fields.emplace_back(member.name(),
                              spec != nullptr && spec->is_unique ? unused(*spec, member) : Datum(member));
    }
    return row;
  }

 private:
  struct UniqueValues {
    /// As JSON.
    std::set<std::string> texts;
    double highest = 0;
  };

  /// The value itself if no record holds it, or else a new number or a numbered text. Missing for any other kind.
  Datum unused(const FieldSpec& spec, const Value& value) {
    const bool is_new = !held_.contains(spec.name);
    UniqueValues& held = held_[spec.name];
    for (const Record& record : is_new ? records_of(design_, {layout_.collection}) : std::vector<Record>()) {
      const Value field = record.fields[spec.name];
      if (field.exists()) held.texts.insert(field.as_json());
      held.highest = std::max(held.highest, field.number());
    }
    if (held.texts.insert(value.as_json()).second) return Datum(value);
    if (value.is_number()) {
      held.highest = std::floor(std::max(held.highest, value.number())) + 1;
      return Datum::number(held.highest);
    }
    // Another option or link is the designer's to choose.
    if (spec.type != FieldType::String || !spec.options.empty()) return {};
    for (std::size_t n = 2;; ++n) {
      Datum numbered = Datum::text(fmt::format("{}{}{}", value.text(), spec.must_be_kebab_case ? '-' : ' ', n));
      if (held.texts.insert(numbered.value().as_json()).second) return numbered;
    }
  }

  Design design_;
  const TableLayout& layout_;
  /// By the name of a `unique` field.
  std::map<std::string, UniqueValues> held_;
};

Result<std::string> id_for(const TableLayout& layout, std::string_view words) {
  std::string id = layout.is_tuning() ? std::string(trim(words)) : id_from_words(words);
  if (id.empty()) return Failure{"An id needs a letter from a to z, or a digit."};
  return id;
}

Result<GestureChange> with_row(Result<Change> change, const std::string& id) {
  if (!change) return change.error();
  return GestureChange{*std::move(change), id};
}

/// In a file, a link or an option that has yet to be chosen is `""`, to be typed into. In a table it is an empty cell.
bool is_unchosen(const Value& field) {
  const std::vector<Value> values = field.is_list() ? field.items() : std::vector{field};
  return values.size() == 1 && values.front().is_text() && values.front().text().empty();
}

/// The required fields, with `words` for its name unless they are just its id.
Result<RowEdit> starting_record(const Design& design, const TableLayout& layout, const std::string& id,
                                std::string_view words) {
  Editor editor(design);
  const auto created = create_record(editor, {.collection = layout.collection, .id = id});
  if (!created) return Failure{fmt::format("`{}` cannot be added to `{}`.", id, layout.name())};
  const Datum start = Datum::parse(created->new_files.begin()->second).value_or(Datum());
  const auto name = std::ranges::find_if(layout.columns, [](const TableColumn& column) {
    const bool is_free = column.spec == nullptr || (column.spec->options.empty() && !column.spec->must_be_kebab_case);
    return column.type == ColumnType::Text && is_name_field(column.field) && is_free;
  });
  const bool is_named = name != layout.columns.end() && words != id;
  std::vector<std::pair<std::string, Datum>> fields;
  if (is_named) fields.emplace_back(name->field, Datum::text(words));
  for (const Value& field : start.value().members()) {
    if (is_unchosen(field)) continue;
    if (!is_named || field.name() != name->field) fields.emplace_back(field.name(), field);
  }
  return RecordCopier(design, layout).copy(id, Datum::group(std::move(fields)).value());
}

RowEdit copy_of_key(const TableLayout& layout, const std::string& id, const TableRow& model) {
  RowEdit row{id};
  for (std::size_t i = 1; i < layout.columns.size(); ++i)
    row.fields.emplace_back(layout.columns[i].field, model.cells[i].value());
  return row;
}

/// `edits` are in the order of the text.
bool is_replaced(Span span, const std::vector<TextEdit>& edits) {
  const auto edit = std::ranges::partition_point(edits, [&](const TextEdit& each) { return each.span.end < span.end; });
  return edit != edits.end() && edit->span.covers(span);
}

}  // namespace

Result<GestureChange> add_row(const Design& design, const TableLayout& layout, std::string_view words) {
  const auto id = id_for(layout, words);
  if (!id) return id.error();
  if (find_row(design, layout, *id)) return Failure{fmt::format("`{}` already has `{}`.", layout.name(), *id)};
  const auto row = layout.is_tuning() ? RowEdit{*id, {{std::string(kValueColumn), Datum::number(0)}}}
                                      : starting_record(design, layout, *id, trim(words));
  return row ? with_row(edit_table(design, layout, {{*row}}), *id) : row.error();
}

Result<GestureChange> duplicate_rows(const Design& design, const TableLayout& layout,
                                     const std::vector<std::string>& ids) {
  if (ids.empty()) return Failure{"Select the rows to duplicate."};
  RecordCopier copier(design, layout);
  RowEdits edits;
  std::set<std::string> new_ids;
  for (const std::string& id : ids) {
    const auto model = row_named(design, layout, id);
    if (!model) return model.error();
    if (!layout.is_tuning() && !is_readable(design, record_path(owned_name(layout.collection, id))))
      return Failure{fmt::format("`{}` cannot be read in full. Mend its error first.", id)};
    std::string new_id;
    for (std::size_t n = 2; new_id.empty() || find_row(design, layout, new_id) || !new_ids.insert(new_id).second; ++n)
      new_id = fmt::format("{}{}{}", id, layout.is_tuning() ? '_' : '-', n);
    edits.rows.push_back(layout.is_tuning()
                             ? copy_of_key(layout, new_id, *model)
                             : copier.copy(new_id, value_of(design, names::Record{layout.collection, id})));
  }
  return with_row(edit_table(design, layout, edits), edits.rows.front().id);
}

Result<GestureChange> rename_row(Package& package, const TableLayout& layout, const std::string& id,
                                 std::string_view words) {
  const auto new_id = id_for(layout, words);
  if (!new_id) return new_id.error();
  return with_row(*new_id == id ? Change() : rename_keeping_results(package, name_of_row(layout, id), *new_id),
                  *new_id);
}

Result<GestureChange> delete_rows(const Design& design, const TableLayout& layout,
                                  const std::vector<std::string>& ids) {
  if (ids.empty()) return Failure{"Select the rows to delete."};
  auto change = edit_table(design, layout, {.removed = ids});
  if (!change) return change.error();
  GestureChange deletion{*std::move(change)};
  for (const std::string& id : ids) {
    for (const Occurrence& use : occurrences_of(design, name_of_row(layout, id))) {
      const File& file = *use.file;
      if (!use.use || use.use == Use::Incidental || deletion.change.removals.contains(file.path)) continue;
      const auto edits = deletion.change.edits.find(file.path);
      const bool goes_too = edits != deletion.change.edits.end() && is_replaced(use.span, edits->second);
      std::string sentence = fmt::format("{}, line {}{}{}", file.path, file.buffer.line_of(use.span.begin) + 1,
                                         ids.size() > 1 ? ": " + id : "", goes_too ? " (this link goes too)" : "");
      if (deletion.uses.empty() || deletion.uses.back() != sentence) deletion.uses.push_back(std::move(sentence));
    }
  }
  return deletion;
}

}  // namespace opengdd
