#include "core/ide/actions/balance_fixes.hpp"

#include "core/balance/repair.hpp"
#include "core/format/paths.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void write_number(Change& change, const Place& place, double number) {
  change.add(place.file().path, {place.in_file(), format_number(number)});
}

std::string title_of_repair(const Repair& repair) {
  const auto shown = [](const NumberChange& change) { return format_number(change.number); };
  if (repair.written && repair.by_default) {
    return fmt::format("Set {} to {}, and its default answer to {}", repair.name, shown(*repair.written),
                       shown(*repair.by_default));
  }
  if (repair.by_default)
    return fmt::format("Set {} to {} in the default answer", repair.name, shown(*repair.by_default));
  return repair.written ? fmt::format("Set {} to {}", repair.name, shown(*repair.written)) : "";
}

/// Rewrites only the ends that move.
void write_range(Change& change, const Piece& entry, Range range) {
  const auto ends = entry.json->root.elements();
  if (ends[0].number != range.low) write_number(change, {&entry, ends[0].span}, range.low);
  if (ends[1].number != range.high) write_number(change, {&entry, ends[1].span}, range.high);
}

}  // namespace

void offer_repairs(ActionList& actions, const Finding& finding) {
  constexpr std::array kFalseRuleCodes{Code::TuningRuleFailed, Code::TuningRuleGuessFailed, Code::TuningRuleInvalid,
                                       Code::TuningRuleGuessUncomputable};
  if (!is_among(finding.code, kFalseRuleCodes) || finding.place.file().path != kTuningFile) return;
  RuleBook book(actions.view().package());
  for (const Repair& repair : repairs_of(book, finding.place.piece->json->root.key)) {
    Change change;
    for (const auto& part : {repair.written, repair.by_default}) {
      if (part) write_number(change, part->place, part->number);
    }
    actions.fix(finding, title_of_repair(repair), std::move(change));
  }
}

void offer_narrower_ranges(ActionList& actions, const Finding& finding) {
  if (finding.code != Code::AdviceRuleBreakable) return;
  RuleBook book(actions.view().package());
  for (const Narrowing& narrowing : narrowings_of(book, finding.place.piece->json->root.key)) {
    Change change;
    std::vector<std::string> parts;
    for (const auto& [key, range] : narrowing) {
      write_range(change, actions.view().all(kRange, key).back().piece(), range);
      parts.push_back(fmt::format("{} to [{}, {}]", key, format_number(range.low), format_number(range.high)));
    }
    actions.fix(finding, "Narrow the range of " + join(parts, ", and of "), std::move(change));
  }
}

}  // namespace opengdd
