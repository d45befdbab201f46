#include "core/ide/actions/providers.hpp"

#include "core/balance/repair.hpp"
#include "core/balance/solver/solve.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/value.hpp"

namespace opengdd {
namespace {

/// A repair sweeps every rule that reads its number.
constexpr std::size_t kMostRulesSweptAtOnce = 100;
constexpr std::size_t kMostRulesSolvedAtOnce = 60;

/// A fix writes every digit, since an equation may need them. Its title does not.
std::string number_in_title(double number) {
  const std::string full = format_readable(number, Digits::Full);
  return parse_number(full) == number ? full : "about " + format_readable(number);
}

std::string title_of_repair(const Repair& repair) {
  const auto shown = [](const NumberChange& change) { return number_in_title(change.number); };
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
  proposal.change.add(set_numbers(book.design(), repair->followers));
  if (const std::size_t count = repair->followers.size(); count > 0) {
    proposal.title +=
        count == 1 ? ", with the number that follows" : fmt::format(", with the {} numbers that follow", count);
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
      parts.push_back(fmt::format("{} to [{}, {}]", key, number_in_title(range.low), number_in_title(range.high)));
    }
    actions.fix(finding, "Narrow the range of " + join(parts, ", and of "), std::move(change));
  }
}

void offer_solution(ActionList& actions, const Finding& finding, const FalseRule& /*fault*/) {
  // The answer is the same for every false rule.
  if (std::exchange(actions.has_offered_solution, true)) return;
  const bool is_costly = full_ids(actions.design(), kKindOf<names::Rule>).size() > kMostRulesSolvedAtOnce;
  actions.fix_by_computing(
      finding, is_costly, "Change numbers so that every rule holds",
      [book = actions.book()]() -> std::optional<Proposal> {
        const NumbersByName changes = solve(book->design(), {}, {}, book->cancellation()).value_or(Solution()).changes;
        if (changes.empty()) return std::nullopt;
        return Proposal{fmt::format("Change {} so that every rule holds", count_of(changes.size(), "number")),
                        set_numbers(book->design(), changes)};
      },
      ActionList::Repeat::Kept);
}

void offer_agreeing_with_answer(ActionList& actions, const Finding& finding, const OverriddenValue& overridden) {
  const auto quantity = quantity_of(actions.design(), overridden.key);
  if (!quantity) return;
  const Place value = *place_of_number(actions.design(), *quantity, Environment::Authored);
  const Place answer = *place_of_number(actions.design(), *quantity, Environment::Defaults);
  actions.fix(finding, fmt::format("Set {} to {} in the default answer", overridden.key, value.text()),
              Change().replace(answer, std::string(value.text())));
  actions.fix(finding, fmt::format("Set {} to {}", overridden.key, answer.text()),
              Change().replace(value, std::string(answer.text())));
}

}  // namespace opengdd
