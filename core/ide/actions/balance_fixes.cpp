#include "core/ide/actions/balance_fixes.hpp"

#include "core/balance/repair.hpp"
#include "core/model/occurrences.hpp"

namespace opengdd {
namespace {

/// A repair sweeps every rule that reads its number.
constexpr std::size_t kMostRulesSweptAtOnce = 100;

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

std::optional<Proposal> propose_repair(RuleBook& book, std::string_view rule, std::string_view number) {
  const auto repair = repair_by(book, rule, number);
  if (!repair) return std::nullopt;
  Proposal proposal{title_of_repair(*repair), {}};
  for (const auto& part : {repair->written, repair->by_default}) {
    if (part) proposal.change.replace(part->place, format_number(part->number));
  }
  return proposal;
}

/// Rewrites only the ends that move.
void write_range(Change& change, const Value& entry, Range range) {
  const std::vector<Value> ends = entry.items();
  if (ends[0].number() != range.low) change.replace(ends[0].place(), format_number(range.low));
  if (ends[1].number() != range.high) change.replace(ends[1].place(), format_number(range.high));
}

}  // namespace

void offer_repairs(ActionList& actions, const Finding& finding, const FalseRule& fault) {
  for (const std::string_view number : numbers_to_repair(*actions.book(), fault.rule)) {
    const bool is_costly = count_uses(actions.design(), quantity_name(number), Use::Rule) > kMostRulesSweptAtOnce;
    actions.fix_by_computing(
        finding, is_costly, fmt::format("Set {} to its nearest safe value", number),
        [book = actions.book(), rule = fault.rule, number] { return propose_repair(*book, rule, number); });
  }
}

void offer_narrower_ranges(ActionList& actions, const Finding& finding, const BreakableRule& fault) {
  for (const Narrowing& narrowing : narrowings_of(*actions.book(), fault.rule)) {
    Change change;
    std::vector<std::string> parts;
    for (const auto& [key, range] : narrowing) {
      write_range(change, range_entry_of(actions.design(), key), range);
      parts.push_back(fmt::format("{} to [{}, {}]", key, format_number(range.low), format_number(range.high)));
    }
    actions.fix(finding, "Narrow the range of " + join(parts, ", and of "), std::move(change), false);
  }
}

}  // namespace opengdd
