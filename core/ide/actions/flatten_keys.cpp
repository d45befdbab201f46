#include "core/ide/actions/flatten_keys.hpp"

#include "core/format/advice/nested_keys.hpp"
#include "core/format/kinds.hpp"
#include "core/format/paths.hpp"
#include "core/ide/occurrences.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {
namespace {

bool is_caused_by_nesting(const ActionList& actions, const Finding& finding) {
  if (finding.severity != Severity::Error || finding.code == Code::TuningKeyReserved) return false;
  const JsonPart* part = finding.place.piece->json.get();
  if (part != nullptr && part->role == JsonPart::Role::Entry && part->table != Table::Rules &&
      is_nested_entry(part->root)) {
    return true;
  }
  const auto name = address_at(actions.file(), finding.place.in_file().begin);
  return name && name->is_of(kKey) && !name->resolves() && actions.view().has(kNestedKey, name->symbol->name);
}

std::vector<NewJsonChild> flat_members(std::string_view text, const JsonValue& entry) {
  std::vector<NewJsonChild> members;
  for (const FlatEntry& flat : flattened(entry)) {
    const std::string_view written = flat.value->span.in(text);
    const bool is_on_one_line = written.find_first_of("\r\n") == std::string_view::npos;
    members.push_back({flat.key, is_on_one_line ? std::string(written) : write_json(*flat.value)});
  }
  return members;
}

}  // namespace

void offer_flat_keys(ActionList& actions, const Finding& finding) {
  const EditableJson* tuning = is_caused_by_nesting(actions, finding) ? actions.json(kTuningFile) : nullptr;
  if (tuning == nullptr) return;
  Change change;
  for (const Table table : {Table::Values, Table::Open, Table::Ranges}) {
    const JsonValue& object = tuning->root[name_of(table)];
    for (const JsonValue& entry : object.members()) {
      if (!is_nested_entry(entry)) continue;
      change.add(kTuningFile, tuning->editor.replace(object, entry, flat_members(tuning->file.text(), entry)));
    }
  }
  if (!change.edits.empty()) actions.fix(finding, "Flatten keys in tuning.json", std::move(change));
}

}  // namespace opengdd
