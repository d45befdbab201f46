#include "core/format/collections/folders.hpp"

#include "core/format/kinds.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {

const Naming kCollectionNaming{"§1b", collection_path, is_kebab_case, kKebabCaseAdvice, true};

CollectionPart collection_part_of(std::string_view path, const Entry& entry) {
  const bool is_named_well = is_kebab_case(collection_of(path));
  const std::string_view name = after(after(path, '/'), '/');
  if (name.empty())
    return entry.is_folder() && !entry.is_link && is_named_well ? CollectionPart::Collection
                                                                : CollectionPart::Misplaced;
  if (!is_named_well || contains(name, "/")) return CollectionPart::Unopened;
  if (!entry.is_file()) return CollectionPart::Misplaced;
  if (name == kSchemaFileName) return CollectionPart::Schema;
  return name.ends_with(".json") && is_kebab_case(stem_of(name)) ? CollectionPart::Record : CollectionPart::Misplaced;
}

void declare_collection(Check& check) { check.declare(kCollection, collection_of(check.path())); }

void check_collection_is_cited(Check& check) {
  const std::string_view collection = collection_of(check.path());
  if (check.is_used(kCollection, collection, {Use::Prose, Use::Rule, Use::Field})) return;
  check
      .report(Code::CollectionUncited, {},
              "Nothing refers to `collections.{}`. Cite it in a chapter, so that the builder knows its purpose.",
              collection)
      .filed_under(std::string(check.path()) + '/');
}

void report_misplaced_entry(Check& check) {
  const std::string_view path = check.path();
  const bool is_folder = check.own_entry().is_folder() && !check.own_entry().is_link;
  const bool is_in_collection = contains(after(path, '/'), "/");
  if (is_folder && is_in_collection) {
    check.report(Code::CollectionSubdirectory, {},
                 "{} is a folder inside a collection. Make it a collection of its own.", path);
  } else if (is_folder || (is_in_collection && check.own_entry().is_file() && path.ends_with(".json"))) {
    check.report(Code::CollectionIdGrammar, {}, "{} needs a name of {}.", path, kKebabCaseWords);
  } else {
    check.report(Code::CollectionStrayFile, {}, "{} does not belong here. {}", path,
                 is_in_collection ? "A collection holds only `.json` records and `_collection.json`."
                                  : "collections/ holds only a folder for each collection.");
  }
  check.reported().back().filed_under(std::string(path));
}

}  // namespace opengdd
