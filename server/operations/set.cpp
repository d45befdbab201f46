#include <unordered_map>

#include "core/balance/preset_builds.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/draft.hpp"
#include "core/model/numbers.hpp"
#include "server/operations/name_lookup.hpp"
#include "server/operations/value_edits.hpp"

namespace opengdd {
namespace {

using ValuesByName = std::unordered_map<std::string, api::AnyValue>;

/// All that `set` can name in the files that a change touches.
ValuesByName values_in(const Design& design, const Change& change) {
  std::set<std::string> paths;
  for (const auto& [path, edits] : change.edits) paths.insert(path);
  for (const auto& [path, text] : change.new_files) paths.insert(path);
  ValuesByName values;
  for (const std::string_view key :
       paths.contains(std::string(kTuningFile)) ? keys_of(design) : std::vector<std::string_view>()) {
    values[std::string(key)] = api::AnyValue::of(entry_of(design, key));
    if (const Value range = range_entry_of(design, key); range.exists())
      values[std::string(kRangePrefix).append(key)] = api::AnyValue::of(range);
  }
  for (const PresetNumber& preset : preset_numbers_of(design))
    values[preset.name()] = api::AnyValue::of(Datum(preset.setter.number));
  for (const std::string& path : paths) {
    const names::Record record{std::string(collection_of(path)), std::string(stem_of(path))};
    for (const Value& field : value_of(design, record).members())
      values[address_of(record) + '.' + field.name()] = api::AnyValue::of(field);
  }
  return values;
}

std::vector<api::ValueChange> changes_between(ValuesByName before, const ValuesByName& after) {
  std::vector<api::ValueChange> changes;
  for (const auto& [name, value] : after) {
    const auto old = before.extract(name);
    if (!old || old.mapped() != value) changes.push_back({name, old ? old.mapped() : api::AnyValue(), value});
  }
  for (const auto& [name, value] : before) changes.push_back({name, value, {}});
  std::ranges::sort(changes, {}, &api::ValueChange::name);
  return changes;
}

/// A finding that only has other numbers in its message, as a rule that stays false does, is not new.
std::vector<ReportItem> new_among(const std::vector<ReportItem>& after, const std::vector<ReportItem>& before) {
  const auto identity = [](const ReportItem& item, bool has_numbers) {
    std::string words(has_numbers ? item.message : opengdd::before(item.message, '\n'));
    if (!has_numbers) std::erase_if(words, [](char c) { return is_digit(c) || c == '.' || c == '-'; });
    return std::tuple(item.code, item.file, words);
  };
  std::vector<ReportItem> fresh = after;
  std::vector<ReportItem> unmatched = before;
  for (const bool has_numbers : {true, false}) {
    std::multimap<std::tuple<Code, std::string, std::string>, ReportItem> known;
    for (const ReportItem& item : unmatched) known.emplace(identity(item, has_numbers), item);
    std::erase_if(fresh, [&](const ReportItem& item) { return !known.extract(identity(item, has_numbers)).empty(); });
    unmatched.clear();
    for (const auto& [key, item] : known) unmatched.push_back(item);
  }
  return fresh;
}

/// With the stored and open results that `export` would refuse.
std::vector<api::Falsehood> broken_promises_of(const Design& design, const Cancellation& cancellation) {
  std::vector<api::Falsehood> all = falsehoods_of(design, cancellation);
  std::ranges::transform(wrong_results_of(default_build(design).polling(cancellation)), std::back_inserter(all),
                         [](const WrongResult& each) {
                           return api::Falsehood{each.address, "", each.complaint.text()};
                         });
  return all;
}

Result<> refuse_errors(const std::vector<api::Problem>& problems) {
  constexpr std::size_t kMostListed = 20;
  std::string lines;
  std::size_t count = 0;
  for (const api::Problem& problem : problems) {
    if (problem.severity == "error" && ++count <= kMostListed) lines += "\n  " + text_of(problem);
  }
  if (count == 0) return {};
  return Failure{
      fmt::format("Nothing was changed, because this would add {}. Set other values along with these, or add `--force` "
                  "(in a tool, `force`).{}",
                  count_of(count, "error"), lines)};
}

}  // namespace

Result<api::SetOutcome> plan_set(Package& package, const SetRequest& request, const Cancellation& cancellation) {
  if (const auto valid = check_answers(View(package), request.answers); !valid) return valid.error();
  auto change = change_of_values(package, request, cancellation);
  if (!change) return change.error();
  const std::vector<ReportItem> old_findings = package_report(package).findings;
  api::SetOutcome outcome{{*std::move(change)}};
  ValuesByName new_values;
  {
    Draft draft(package);
    draft.make(outcome.change);
    outcome.new_findings = problems_among(package, new_among(package_report(package).findings, old_findings));
    if (const auto sound = request.is_forced ? Result<>() : refuse_errors(outcome.new_findings); !sound)
      return sound.error();
    outcome.newly_false = broken_promises_of(package, cancellation);
    new_values = values_in(package, outcome.change);
  }
  outcome.changes = changes_between(values_in(package, outcome.change), new_values);
  if (outcome.newly_false.empty()) return outcome;
  std::map<std::pair<std::string, std::string>, std::vector<TypedPairs>> known;
  for (const api::Falsehood& each : broken_promises_of(package, cancellation))
    known[{each.name, each.record}].push_back(each.preset);
  std::erase_if(outcome.newly_false, [&](const api::Falsehood& each) {
    return extends_any(each.preset, known[{each.name, each.record}]);
  });
  return outcome;
}

}  // namespace opengdd
