#include "core/model/sites/in_adoption.hpp"

#include "core/format/contracts/adoption.hpp"
#include "core/format/contracts/folder.hpp"

namespace opengdd {
namespace {

/// Whether `path` runs `depth` steps into the designer's map of this name.
bool is_in_designer_map(JsonPath path, std::string_view map, std::size_t depth) {
  return path.size() == 2 + depth && path[1]->key == map;
}

}  // namespace

void add_adoption_keys(Site& site, const File& file, JsonPath path) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return;
  const Adoption adoption(file);
  const auto add = [&](const JsonValue& declared, std::string_view help) {
    site.words.push_back({declared.key, "", declared[help].string});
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

void add_adoption_values(Site& site, const File& file, JsonPath path) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return;
  const Adoption adoption(file);
  const std::string& key = path.back()->key;
  if (is_in_designer_map(path, "answers", 1)) {
    for (const JsonValue& option : adoption.options_of(key))
      site.words.push_back({option.key, "", option["meaning"].string});
  } else if (is_in_designer_map(path, "values", 1)) {
    if (accepts_form(adoption.declarations[key], "citation")) site.names.push_back({kKindOf<names::Key>});
  } else if (is_in_designer_map(path, "rows", 3)) {
    const JsonValue& field = adoption.fields_of(path[2]->key)[key];
    for (const std::string_view option : strings_of(field["options"])) site.words.push_back({std::string(option)});
    if (!field["type"].is("citation")) return;
    for (const NameKind kind :
         {kKindOf<names::Section>, kKindOf<names::Key>, kKindOf<names::Contract>, kKindOf<names::ContractValue>}) {
      site.names.push_back({kind, kind.prefix()});
    }
  }
}

}  // namespace opengdd
