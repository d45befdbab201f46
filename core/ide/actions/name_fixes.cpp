#include "core/ide/actions/providers.hpp"

#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/edits/file_edits.hpp"
#include "core/model/edits/name_edits.hpp"
#include "core/model/edits/record_edits.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"
#include "core/sheet/inference.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// Zero, unless a range that is waiting for the key rules that out.
std::string first_value(const View& view, std::string_view key) {
  const auto range = range_of(view, key);
  return range && !range->contains(0) ? format_number(range->low) : "0";
}

void offer_all_values(ActionList& actions, const Finding& finding, const std::string& own_key) {
  std::vector<NewJsonChild> entries;
  std::set<std::string> keys;
  for (const Finding* other : findings_of(actions.file())) {
    const auto* missing = other->fault<MissingKey>();
    if (missing == nullptr || !missing->may_be_value || !is_legal_key(missing->key) ||
        looks_like_file_name(missing->key) || find_formula(actions.design(), missing->key) != nullptr)
      continue;
    if (keys.insert(missing->key).second)
      entries.push_back({missing->key, first_value(actions.design(), missing->key)});
  }
  if (entries.size() < 2 || !keys.contains(own_key)) return;
  auto change = add_entries(actions.editor(), Table::Values, entries);
  if (change) change->select(std::string(kTuningFile), first_value(actions.design(), own_key), quote_json(own_key));
  actions.fix(finding, fmt::format("Create all {} missing values in this file", entries.size()), std::move(change));
}

}  // namespace

void offer_missing_key(ActionList& actions, const Finding& finding, const MissingKey& missing) {
  if (!is_legal_key(missing.key) || find_formula(actions.design(), missing.key) != nullptr) return;
  const auto offer = [&](std::string_view what, Table table, const std::string& number) {
    auto change = add_entries(actions.editor(), table, {{missing.key, number}});
    if (change)
      actions.fix(finding, fmt::format("Create {} `{}`", what, missing.key),
                  change->select(std::string(kTuningFile), number));
  };
  if (missing.may_be_value) offer("missing value", Table::Values, first_value(actions.design(), missing.key));
  if (missing.may_be_open) offer("open number", Table::Open, "null");
  if (missing.may_be_value) offer_all_values(actions, finding, missing.key);
}

void offer_missing_name(ActionList& actions, const Finding& finding, const MissingName& missing) {
  const Name name = name_of(missing);
  actions.fix(finding, fmt::format("Create {} `{}`", kind_of(name).noun(), full_id_of(name)),
              create_name(actions.editor(), name));
}

void offer_missing_record(ActionList& actions, const Finding& finding, const MissingRecord& missing) {
  actions.fix(finding, fmt::format("Create record `{}`", missing.id), create_record(actions.editor(), missing));
}

void offer_required_fields(ActionList& actions, const Finding& finding, const MissingField& /*missing*/) {
  auto added = add_required_fields(actions.editor(), finding.place);
  if (!added) return;
  const bool is_one = added->names.size() == 1;
  actions.fix(finding,
              is_one ? fmt::format("Add the required field `{}`", added->names.front()) : "Add the required fields",
              std::move(added->change));
}

void offer_link_back(ActionList& actions, const Finding& finding, const OneWayLink& link) {
  actions.fix(finding, fmt::format("Link back from `{}` of `{}`", after_last(link.mirror, '.'), link.target),
              link_back(actions.editor(), link), safe_if(!is_contested(actions.design(), link)));
}

void offer_required_file(ActionList& actions, const Finding& finding, const MissingFile& missing) {
  if (actions.design().entry(missing.path) != nullptr) return;
  actions.fix(finding, "Create " + missing.path, create_required_file(actions.editor(), missing.path));
}

void offer_schema(ActionList& actions) {
  const std::string& path = actions.file().path;
  const auto collection = find_collection(actions.design(), collection_of(path));
  if (!collection || before_last(path, '/') != collection_path(collection->id)) return;
  actions.refactor(Action::Kind::Rewrite, fmt::format("Write a schema for `{}` from its records", collection->id),
                   write_inferred_schema(actions.editor(), *collection));
}

}  // namespace opengdd
