#include "core/table/table_edits.hpp"

#include "core/model/numbers.hpp"
#include "core/syntax/dotted_names.hpp"

namespace opengdd {
namespace {

Result<Datum> range_after(const View& view, const RowEdit& row, const Value& number) {
  const Value old = range_entry_of(view, row.id);
  const Datum* low = cell_in(row, kMinColumn);
  const Datum* high = cell_in(row, kMaxColumn);
  if (low == nullptr && high == nullptr) return Datum(old);
  if ((low == nullptr || !low->exists()) && (high == nullptr || !high->exists())) return Datum();
  std::vector<Value> ends = old.items();
  ends.resize(2, number);
  const Value min = low == nullptr ? ends[0] : low->value();
  const Value max = high == nullptr ? ends[1] : high->value();
  if (!min.is_number() || !max.is_number())
    return Failure{fmt::format("The range of `{}` needs both a `min` and a `max`.", row.id)};
  return Datum::list({Datum(min), Datum(max)});
}

}  // namespace

const Datum* cell_in(const RowEdit& row, std::string_view field) {
  const auto found = std::ranges::find_if(row.fields, [&](const auto& cell) { return cell.first == field; });
  return found == row.fields.end() ? nullptr : &found->second;
}

Result<KeyEdit> key_edit_for(const View& view, const RowEdit& row) {
  const TuningNumber* old = find_key(view, row.id);
  if (old == nullptr && !is_legal_key(row.id)) {
    const std::string fault = key_grammar_fault(row.id);
    return Failure{fmt::format("`{}` cannot be a key. {}", shortened(row.id),
                               fault.empty() ? join(reserved_word_faults(row.id), " ") : fault)};
  }
  const Datum* value = cell_in(row, kValueColumn);
  const Datum* open = cell_in(row, kOpenColumn);
  KeyEdit edit{row.id, value != nullptr ? *value : Datum(entry_of(view, row.id))};
  edit.is_open = open != nullptr ? open->value().is_true() : old != nullptr && old->is_open;
  if (!edit.number.exists()) edit.number = Datum::null();
  if (edit.number.value().is_null() && !edit.is_open)
    return Failure{fmt::format("`{}` needs a `value`. Only an open number can be without one.", row.id)};
  auto range = range_after(view, row, edit.number.value());
  if (!range) return range.error();
  edit.range = *std::move(range);
  return edit;
}

Result<Change> edit_table(const Design& design, const TableLayout& layout, const RowEdits& edits) {
  Editor editor(design);
  if (!layout.is_tuning()) return edit_records(editor, {{layout.collection, edits}});
  std::vector<KeyEdit> keys;
  keys.reserve(edits.rows.size());
  for (const RowEdit& row : edits.rows) {
    auto key = key_edit_for(design, row);
    if (!key) return key.error();
    keys.push_back(*std::move(key));
  }
  return edit_keys(editor, keys, edits.removed);
}

}  // namespace opengdd
