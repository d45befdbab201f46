#include "core/diff/record_lines.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/compute/judgements.hpp"
#include "core/diff/settings.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string address_of_line(std::string_view collection, std::string_view table, std::string_view name) {
  return fmt::format("{}.{}.{}", collection, table, name);
}

/// By address.
using NormalForms = std::map<std::string, std::string>;

NormalForms normal_forms_of_lines(const Design& design, std::string_view collection) {
  NormalForms forms;
  for (const FormulaLine& column : columns_of(design, collection))
    forms[address_of_line(collection, kColumnsField, column.name)] = normal_form_of_line(column);
  for (const FormulaLine& check : checks_of(design, collection))
    forms[address_of_line(collection, kChecksField, check.name)] = normal_form_of_line(check);
  return forms;
}

/// The check of the earlier design that has the same name, or else the same meaning. Null when there is none.
const FormulaLine* earlier_check_like(const FormulaLine& check, std::span<const FormulaLine> earlier) {
  auto found = std::ranges::find(earlier, check.name, &FormulaLine::name);
  if (found == earlier.end()) found = std::ranges::find(earlier, normal_form_of_line(check), normal_form_of_line);
  return found == earlier.end() ? nullptr : &*found;
}

std::optional<Difference> newly_false(const Design& before, const Design& after, const CheckTally& tally) {
  const FormulaLine* earlier = earlier_check_like(*tally.check, checks_of(before, tally.collection));
  const CheckTally old =
      earlier == nullptr ? CheckTally() : tally_of(default_build(before), tally.collection, *earlier);
  std::set<std::string_view> failed_before;
  for (const CheckFailure& failure : old.failures) failed_before.insert(failure.record);

  std::vector<Excerpt> records;
  for (const auto& [id, judgement] : tally.failures) {
    const names::Record record{std::string(tally.collection), std::string(id)};
    if (!failed_before.contains(id))
      records.push_back(Excerpt::at(value_of(after, record).place(), judgement.reason()));
  }
  if (records.empty() && (!tally.fault || old.fault)) return std::nullopt;
  const std::string reason = records.empty() ? tally.fault->reason : "for " + count_of(records.size(), "record");
  const Excerpt name = Excerpt::at(place_of_check(after, tally.collection, *tally.check),
                                   address_of_line(tally.collection, kChecksField, tally.check->name));
  return Difference{Difference::Subject::Rule, Difference::Kind::NewlyFalse, name, "", reason, std::move(records)};
}

}  // namespace

void refine_line_differences(const Design& before, const Design& after, std::string_view collection,
                             std::vector<Difference>& differences) {
  const NormalForms old = normal_forms_of_lines(before, collection);
  const NormalForms fresh = normal_forms_of_lines(after, collection);
  const auto mean_the_same = [&](const Difference& earlier, const Difference& later) {
    const auto was = old.find(earlier.name.text);
    const auto is = fresh.find(later.name.text);
    return was != old.end() && is != fresh.end() && was->second == is->second;
  };
  std::erase_if(differences, [&](const Difference& each) { return mean_the_same(each, each); });

  const std::string checks = address_of_line(collection, kChecksField, "");
  std::set<std::string> renamed;
  for (Difference& added : differences) {
    if (added.kind != Difference::Kind::Added || !added.name.text.starts_with(checks)) continue;
    const auto removed = std::ranges::find_if(differences, [&](const Difference& each) {
      return each.kind == Difference::Kind::Removed && !renamed.contains(each.name.text) && mean_the_same(each, added);
    });
    if (removed == differences.end()) continue;
    renamed.insert(removed->name.text);
    added.kind = Difference::Kind::Renamed;
    added.before = removed->name.text;
    added.after = added.name.text;
  }
  std::erase_if(differences, [&](const Difference& each) { return renamed.contains(each.name.text); });
}

std::vector<Difference> newly_false_checks(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  for (const CheckTally& tally : tallies_of(default_build(after))) {
    if (auto difference =
            tally.is_sound() || tally.collection.empty() ? std::nullopt : newly_false(before, after, tally))
      differences.push_back(std::move(*difference));
  }
  return differences;
}

}  // namespace opengdd
