#include "core/ide/actions/number_actions.hpp"

#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/ide/actions/tuning_edits.hpp"
#include "core/ide/occurrences.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// The key that a finding on a number is about.
std::string key_of_number(const View& view, const Finding& finding) {
  if (finding.code == Code::TuningRangeValue) return finding.place.piece->json->root.key;
  for (const Occurrence& name : occurrences_in(finding.place.file(), finding.place.in_file())) {
    if (!name.is_of(kKey)) continue;
    for (const auto& assignment : view.all(kAssignment, name.symbol->name)) {
      if (view.place_of(assignment).span == finding.place.span) return name.symbol->name;
    }
  }
  return "";
}

/// From half to double, which is a start that most numbers can live with.
Range starting_range(double number) {
  if (number == 0 || !std::isfinite(number * 2)) return {std::min(number, 0.0), std::max(number, 1.0)};
  const double half = is_whole(number) ? std::trunc(number / 2) : number / 2;
  return {std::min(half, number * 2), std::max(half, number * 2)};
}

void offer_move(ActionList& actions, const EditableJson& tuning, const std::string& key, const TuningNumber& number) {
  const JsonValue& table = tuning.root[name_of(number.is_open ? Table::Open : Table::Values)];
  const JsonValue& entry = table[key];
  const std::string written = number.number ? std::string(entry.span.in(tuning.file.text()))
                                            : format_number(range_of(actions.view(), key).value_or(Range()).low);
  auto change = add_entries(tuning, number.is_open ? Table::Values : Table::Open, {{key, written}});
  if (!change) return;
  change->add(kTuningFile, JsonEditor::remove(table, entry));
  const std::string title = fmt::format(fmt::runtime(number.is_open ? "Decide `{}`: move it to `values`"
                                                                    : "Leave `{}` to the builder: move it to `open`"),
                                        key);
  Action& action = actions.refactor(Action::Kind::Rewrite, title, std::move(*change));
  if (!number.number) select_inserted(action, kTuningFile, written);
}

void offer_range(ActionList& actions, const EditableJson& tuning, const std::string& key, const TuningNumber& number) {
  const Range range = starting_range(number.number.value_or(0));
  const std::string ends = fmt::format("{}, {}", format_number(range.low), format_number(range.high));
  if (auto change = add_entries(tuning, Table::Ranges, {{key, "[" + ends + "]"}})) {
    select_inserted(
        actions.refactor(Action::Kind::Rewrite, fmt::format("Add a range for `{}`", key), std::move(*change)),
        kTuningFile, ends);
  }
}

}  // namespace

void offer_range_fixes(ActionList& actions, const Finding& finding) {
  if (finding.code != Code::TuningRangeValue && finding.code != Code::PersonalizationSetsRange) return;
  const std::string key = key_of_number(actions.view(), finding);
  const auto range = range_of(actions.view(), key);
  const EditableJson* tuning = actions.json(kTuningFile);
  if (!range || range->low > range->high || tuning == nullptr) return;

  const std::string written(finding.place.in_file().in(actions.file().text()));
  const bool is_below = parse_number(written) < range->low;
  const Span end = tuning->root[name_of(Table::Ranges)][key].children.at(is_below ? 0 : 1).span;
  const std::string bound(end.in(tuning->file.text()));
  actions.fix(finding, fmt::format("Move `{}` into its range: {}", key, bound),
              Change::of(actions.file().path, {finding.place.in_file(), bound}));
  actions.fix(finding, fmt::format("Widen the range of `{}` to include {}", key, written),
              Change::of(kTuningFile, {end, written}));
}

void offer_key_removal(ActionList& actions, const Finding& finding) {
  const EditableJson* tuning = finding.code == Code::AdviceKeyUnused ? actions.json(kTuningFile) : nullptr;
  if (tuning == nullptr) return;
  const std::string& key = finding.place.piece->json->root.key;
  if (actions.view().all(kKey, key).size() > 1) return;
  Change change;
  for (const Table table : {Table::Values, Table::Open, Table::Ranges}) {
    const JsonValue& entries = tuning->root[name_of(table)];
    if (entries[key].exists()) change.add(kTuningFile, JsonEditor::remove(entries, entries[key]));
  }
  actions.fix(finding, fmt::format("Remove `{}`", key), std::move(change));
}

void offer_key_refactorings(ActionList& actions, Span range) {
  const File& file = actions.file();
  const auto name = address_at(file, range.begin);
  std::string key = name && name->is_of(kKey) ? name->symbol->name : "";
  if (!name && file.type->layout == Layout::Tables) key = file.pieces[file.piece_index_at(range.begin)]->json->root.key;
  const auto entries = actions.view().all(kKey, key);
  const EditableJson* tuning =
      entries.size() == 1 && !entries.front()->is_malformed ? actions.json(kTuningFile) : nullptr;
  if (tuning == nullptr) return;
  offer_move(actions, *tuning, key, *entries.front());
  if (!actions.view().has(kRange, key)) offer_range(actions, *tuning, key, *entries.front());
}

}  // namespace opengdd
