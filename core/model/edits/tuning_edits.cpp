#include "core/model/edits/tuning_edits.hpp"

#include <unordered_map>

#include "core/format/advice/nested_keys.hpp"
#include "core/format/kinds.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// A new table goes after the one that usually precedes it.
TextEdit add_table(const EditableJson& tuning, Table table, const std::vector<NewJsonChild>& entries) {
  const JsonValue* previous = nullptr;
  for (const std::string_view name : std::span(kTableNames).first(static_cast<std::size_t>(table))) {
    if (tuning.root[name].exists()) previous = &tuning.root[name];
  }
  return tuning.editor.insert(tuning.root, previous, {{std::string(name_of(table)), json_object_text(entries)}});
}

std::vector<NewJsonChild> flat_members(std::string_view text, const JsonValue& entry) {
  std::vector<NewJsonChild> members;
  for (const FlatEntry& flat : flattened(entry)) {
    const std::string_view written = flat.value->span.in(text);
    members.push_back(
        {flat.key, line_end(written, 0) == written.size() ? std::string(written) : write_json(*flat.value)});
  }
  return members;
}

}  // namespace

std::optional<Change> add_entries(Editor& editor, Table table, const std::vector<NewJsonChild>& entries) {
  const EditableJson* tuning = editor.json(kTuningFile);
  return tuning == nullptr ? std::nullopt : add_entries(*tuning, table, entries);
}

std::optional<Change> add_entries(const EditableJson& tuning, Table table, const std::vector<NewJsonChild>& entries) {
  const JsonValue& object = tuning.root[name_of(table)];
  if (!object.exists()) return Change::of(tuning.file.path, add_table(tuning, table, entries));
  if (!object.is_object()) return std::nullopt;

  Change change;
  for (const auto& [sibling, group] : by_preceding_entry(object, entries))
    change.add(tuning.file.path, tuning.editor.insert(object, sibling, group));
  return change;
}

std::map<const JsonValue*, std::vector<NewJsonChild>> by_preceding_entry(const JsonValue& table,
                                                                         const std::vector<NewJsonChild>& entries) {
  std::unordered_map<std::string_view, const JsonValue*> last_of_family;
  for (const JsonValue& member : table.children) {
    for (std::string_view family = before_last(member.key, '.'); !family.empty(); family = before_last(family, '.'))
      last_of_family[family] = &member;
  }
  const JsonValue* const last = table.children.empty() ? nullptr : &table.children.back();
  std::map<const JsonValue*, std::vector<NewJsonChild>> after_sibling;
  std::vector<NewJsonChild> without_siblings;
  for (const NewJsonChild& entry : entries) {
    std::string_view family = before_last(entry.key, '.');
    while (!family.empty() && !last_of_family.contains(family)) family = before_last(family, '.');
    (family.empty() ? without_siblings : after_sibling[last_of_family[family]]).push_back(entry);
  }
  std::stable_sort(without_siblings.begin(), without_siblings.end(), [](const NewJsonChild& a, const NewJsonChild& b) {
    return before(a.key, '.') < before(b.key, '.');
  });
  for (NewJsonChild& entry : without_siblings) after_sibling[last].push_back(std::move(entry));
  return after_sibling;
}

std::optional<Change> remove_key(Editor& editor, std::string_view key) {
  const EditableJson* tuning = editor.json(kTuningFile);
  if (tuning == nullptr) return std::nullopt;
  Change change;
  for (const Table table : {Table::Values, Table::Open, Table::Ranges}) {
    const JsonValue& entries = tuning->root[name_of(table)];
    if (entries[key].exists()) change.add(kTuningFile, tuning->editor.remove(entries, entries[key]));
  }
  return change;
}

std::optional<Change> move_key(Editor& editor, const std::string& key, double fallback) {
  const EditableJson* tuning = editor.json(kTuningFile);
  if (tuning == nullptr) return std::nullopt;
  const TuningNumber& number = *find_key(editor.design(), key);
  const JsonValue& table = tuning->root[name_of(number.is_open ? Table::Open : Table::Values)];
  const std::string written =
      number.number ? std::string(table[key].span.in(tuning->file.text())) : format_number(fallback);
  auto change = add_entries(*tuning, number.is_open ? Table::Values : Table::Open, {{key, written}});
  if (!change) return std::nullopt;
  change->add(kTuningFile, tuning->editor.remove(table, table[key]));
  if (!number.number) change->select(tuning->file.path, written);
  return change;
}

std::optional<Change> flatten_keys(Editor& editor) {
  const EditableJson* tuning = editor.json(kTuningFile);
  if (tuning == nullptr) return std::nullopt;
  std::set<std::size_t> ignored;
  for (const RepeatedKey& repeat : editor.tuning_document().repeated_keys) ignored.insert(repeat.ignored.begin);
  Change change;
  for (const Table table : {Table::Values, Table::Open, Table::Ranges}) {
    const JsonValue& object = tuning->root[name_of(table)];
    std::map<std::string, std::size_t> counts;
    for (const JsonValue& entry : object.members()) {
      for (const FlatEntry& flat : flattened(entry)) ++counts[flat.key];
    }
    for (const JsonValue& entry : object.members()) {
      if (!is_nested_entry(entry)) continue;
      const std::vector<NewJsonChild> members = flat_members(tuning->file.text(), entry);
      const bool would_lose_a_number =
          ignored.lower_bound(entry.span.begin) != ignored.lower_bound(entry.span.end) ||
          std::ranges::any_of(members, [&](const NewJsonChild& member) { return counts[member.key] > 1; });
      if (!would_lose_a_number) change.add(kTuningFile, tuning->editor.replace(object, entry, members));
    }
  }
  return change.is_empty() ? std::nullopt : std::optional(change);
}

std::optional<Change> open_keys(Editor& editor, const NumbersByName& guesses) {
  const EditableJson* tuning = editor.json(kTuningFile);
  if (tuning == nullptr || !editor.tuning_document().repeated_keys.empty()) return std::nullopt;
  std::vector<KeyEdit> edits;
  for (const JsonValue& entry : tuning->root[name_of(Table::Values)].members()) {
    if (const auto guess = guesses.find(entry.key); guess != guesses.end())
      edits.push_back({entry.key, guess->second, Datum(range_entry_of(editor.design(), entry.key)), true});
  }
  auto change = edit_keys(editor, edits, {});
  return change ? std::optional(*std::move(change)) : std::nullopt;
}

Change set_numbers(const View& view, const NumbersByName& numbers) {
  Change change;
  std::map<std::string, std::vector<NewJsonChild>> missing;
  for (const auto& [name, number] : numbers) {
    if (const auto quantity = quantity_of(view, name)) {
      const auto place =
          quantity->written != number ? place_of_number(view, *quantity, Environment::Authored) : std::nullopt;
      if (place) change.replace(*place, format_number(number));
      continue;
    }
    const Name named = quantity_name(name);
    const auto* field = std::get_if<names::FieldValue>(&named);
    if (field == nullptr) continue;
    if (const Value value = value_of(view, *field); value.exists()) {
      change.replace(value.place(), format_number(number));
    } else {
      missing[record_path(owned_name(field->collection, field->record))].push_back(
          {field->field, format_number(number)});
    }
  }
  for (const auto& [path, fields] : missing) {
    const File* file = view.contents(path);
    if (file != nullptr && is_readable(view, path) && file->json().root.is_object())
      change.add(path, JsonEditor(file->text(), file->json().root).insert(file->json().root, nullptr, fields));
  }
  return change;
}

}  // namespace opengdd
