#include "core/ide/completion/in_adoption.hpp"

#include "core/format/contracts/adoption.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/kinds.hpp"

namespace opengdd {
namespace {

/// Whether `path` runs `depth` steps into the designer's map of this name.
bool is_in_designer_map(JsonPath path, std::string_view map, std::size_t depth) {
  return path.size() == 2 + depth && path[1]->key == map;
}

}  // namespace

void add_adoption_keys(Candidates& candidates, const File& file, JsonPath path, const Candidates::Filter& is_absent) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return;
  const Adoption adoption(file);
  const auto add = [&](const JsonValue& declared, std::string_view help) {
    if (is_absent(declared.key)) candidates.add({declared.key, Completion::Kind::Field, "", declared[help].string});
  };
  if (is_in_designer_map(path, "answers", 0)) {
    for (const JsonValue& question : adoption.questions) {
      if (adoption.is_asked(question.key)) add(question, "asks");
    }
  } else if (is_in_designer_map(path, "values", 0)) {
    for (const JsonValue& value : adoption.declarations) {
      if (adoption.is_active(value.key)) add(value, "description");
    }
  } else if (is_in_designer_map(path, "rows", 0)) {
    for (const JsonValue& set : adoption.row_sets) add(set, "description");
  } else if (is_in_designer_map(path, "rows", 2)) {
    for (const JsonValue& field : adoption.fields_of(path[2]->key)) add(field, "description");
  }
}

void add_adoption_values(Candidates& candidates, const File& file, JsonPath path) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return;
  const Adoption adoption(file);
  const std::string& key = path.back()->key;
  if (is_in_designer_map(path, "answers", 1)) {
    for (const JsonValue& option : adoption.options_of(key)) {
      candidates.add({option.key, Completion::Kind::Choice, "", option["meaning"].string});
    }
  } else if (is_in_designer_map(path, "values", 1)) {
    if (accepts_form(adoption.declarations[key], "citation")) candidates.add_names(kKey, "");
  } else if (is_in_designer_map(path, "rows", 3)) {
    const JsonValue& field = adoption.fields_of(path[2]->key)[key];
    for (const std::string_view option : strings_of(field["options"])) {
      candidates.add({std::string(option), Completion::Kind::Choice});
    }
    if (!field["type"].is("citation")) return;
    for (const AnyKind* kind : std::initializer_list<const AnyKind*>{&kSection, &kKey, &kAdoption, &kContractValue}) {
      candidates.add_names(*kind, kind->prefix);
    }
  }
}

}  // namespace opengdd
