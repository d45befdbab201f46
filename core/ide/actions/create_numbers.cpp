#include "core/ide/actions/create_numbers.hpp"

#include <algorithm>

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/ide/actions/tuning_edits.hpp"
#include "core/ide/occurrences.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool is_creatable_key(const Occurrence& name) {
  return name.is_of(kKey) && !name.resolves() && name.use != Use::Text && is_legal_key(name.symbol->name);
}

/// `ranges.<key>` and the like would still dangle, or still fail, with just the number there.
bool takes_plain_value(const Occurrence& name, Code code) {
  return !name.address.in(name.file().text()).starts_with("ranges.") && code != Code::PersonalizationSetsTarget;
}

/// Zero, unless a range that is waiting for the key rules that out.
std::string first_value(const View& view, std::string_view key) {
  const auto range = range_of(view, key);
  return range && !range->contains(0) ? format_number(range->low) : "0";
}

void offer_all_values(ActionList& actions, const Finding& finding, std::string_view key, const EditableJson& tuning) {
  std::vector<NewJsonChild> entries;
  std::set<const Symbol*> seen;
  for (const Occurrence& name : occurrences_in(actions.file(), {0, actions.file().text().size()})) {
    if (!is_creatable_key(name) || !takes_plain_value(name, finding.code) || !seen.insert(name.symbol).second) continue;
    if (looks_like_file_name(name.symbol->name)) continue;
    entries.push_back({name.symbol->name, first_value(actions.view(), name.symbol->name)});
  }
  const auto mends_finding = [&](const NewJsonChild& entry) { return entry.key == key; };
  if (entries.size() < 2 || std::ranges::none_of(entries, mends_finding)) return;
  if (auto change = add_entries(tuning, Table::Values, entries)) {
    actions.fix(finding, fmt::format("Create all {} missing values in this file", entries.size()), std::move(*change));
  }
}

}  // namespace

void offer_missing_numbers(ActionList& actions, const Finding& finding) {
  const auto name = missing_name_of(finding);
  if (!name || !is_creatable_key(*name)) return;
  const EditableJson* tuning = actions.json(kTuningFile);
  if (tuning == nullptr || actions.view().has(kNestedKey, name->symbol->name)) return;

  const std::string& key = name->symbol->name;
  const auto offer = [&](std::string_view what, Table table, const std::string& number) {
    auto change = add_entries(*tuning, table, {{key, number}});
    if (change)
      select_inserted(actions.fix(finding, fmt::format("Create {} `{}`", what, key), std::move(*change)), kTuningFile,
                      number);
  };
  const bool is_bare = name->address == name->span;
  const bool must_be_decided =
      finding.code == Code::DirectionTimingKey || before(name->file().path, '/') == kContractsFolder;
  if (takes_plain_value(*name, finding.code)) offer("missing value", Table::Values, first_value(actions.view(), key));
  if (is_bare && !must_be_decided) offer("open number", Table::Open, "null");
  if (takes_plain_value(*name, finding.code)) offer_all_values(actions, finding, key, *tuning);
}

}  // namespace opengdd
