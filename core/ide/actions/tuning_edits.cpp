#include "core/ide/actions/tuning_edits.hpp"

#include <unordered_map>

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

}  // namespace

std::optional<Change> add_entries(const EditableJson& tuning, Table table, const std::vector<NewJsonChild>& entries) {
  const JsonValue& object = tuning.root[name_of(table)];
  if (!object.exists()) return Change::of(tuning.file.path, add_table(tuning, table, entries));
  if (!object.is_object()) return std::nullopt;

  std::unordered_map<std::string_view, const JsonValue*> last_of_family;
  for (const JsonValue& member : object.children) {
    for (std::string_view family = before_last(member.key, '.'); !family.empty(); family = before_last(family, '.'))
      last_of_family[family] = &member;
  }
  const JsonValue* const last = object.children.empty() ? nullptr : &object.children.back();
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

  Change change;
  for (const auto& [sibling, group] : after_sibling)
    change.add(tuning.file.path, tuning.editor.insert(object, sibling, group));
  return change;
}

}  // namespace opengdd
