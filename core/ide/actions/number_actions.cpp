#include "core/ide/actions/providers.hpp"

#include "core/index/paths.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// From half to double, which is a start that most numbers can live with.
Range starting_range(double number) {
  if (number == 0 || !std::isfinite(number * 2)) return {std::min(number, 0.0), std::max(number, 1.0)};
  const double half = is_whole(number) ? std::trunc(number / 2) : number / 2;
  return {std::min(half, number * 2), std::max(half, number * 2)};
}

void offer_range(ActionList& actions, const std::string& key, const TuningNumber& number) {
  const Range range = starting_range(number.number.value_or(0));
  const std::string ends = fmt::format("{}, {}", format_number(range.low), format_number(range.high));
  if (auto change = add_entries(actions.editor(), Table::Ranges, {{key, "[" + ends + "]"}})) {
    actions.refactor(Action::Kind::Rewrite, fmt::format("Add a range for `{}`", key),
                     change->select(std::string(kTuningFile), ends));
  }
}

}  // namespace

void offer_range_fixes(ActionList& actions, const Finding& finding, const OutOfRange& outside) {
  const auto range = range_of(actions.design(), outside.key);
  if (!range || range->low > range->high || !is_readable(actions.design(), kTuningFile)) return;
  const std::string written(finding.place.text());
  const Place end =
      range_entry_of(actions.design(), outside.key).items().at(parse_number(written) < range->low ? 0 : 1).place();
  // Each replaces a number that the designer wrote, and only they know which of the two is wrong.
  actions.fix(finding, fmt::format("Move `{}` into its range: {}", outside.key, end.text()),
              Change().replace(finding.place, std::string(end.text())));
  actions.fix(finding, fmt::format("Widen the range of `{}` to include {}", outside.key, written),
              Change().replace(end, written));
}

void offer_key_removal(ActionList& actions, const Finding& finding, const UnusedKey& unused) {
  if (count_entries(actions.design(), unused.key) > 1) return;
  actions.fix(finding, fmt::format("Remove `{}`", unused.key), remove_key(actions.editor(), unused.key));
}

void offer_key_refactorings(ActionList& actions, Span range) {
  const Design& design = actions.design();
  const auto found = address_at(actions.file(), range.begin);
  if (found && !found->is<names::Key>()) return;
  const std::string key = found ? found->as<names::Key>()->id : entry_at(actions.file(), range.begin).name();
  const TuningNumber* number = count_entries(design, key) == 1 ? find_key(design, key) : nullptr;
  if (number == nullptr || number->is_malformed) return;
  actions.refactor(Action::Kind::Rewrite,
                   number->is_open ? fmt::format("Decide `{}`: move it to `values`", key)
                                   : fmt::format("Leave `{}` to the builder: move it to `open`", key),
                   move_key(actions.editor(), key, range_of(design, key).value_or(Range()).low));
  if (!has_range_entry(design, key)) offer_range(actions, key, *number);
}

}  // namespace opengdd
