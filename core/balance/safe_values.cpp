#include "core/balance/safe_values.hpp"

#include <tuple>
#include <utility>

#include "core/balance/formula_bounds.hpp"
#include "core/balance/number_line.hpp"
#include "core/balance/sweep.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The rule's numbers in each environment where the number counts, without repeats.
std::vector<std::vector<double>> number_sets_of(RuleModel model, std::size_t index, Environment wanted) {
  Quantity& moving = model.quantities[index];
  moving.written = moving.written.value_or(0);
  const auto authored = model.numbers_in(Environment::Authored);
  const auto defaults = model.numbers_in(Environment::Defaults);
  // A default answer replaces the written number, so each of the two counts in one environment only.
  const bool is_replaced = moving.by_default && !moving.is_open;
  std::vector<std::vector<double>> sets;
  if (authored && (!is_replaced || wanted == Environment::Authored)) sets.push_back(*authored);
  // Guesses are tried only beside the defaults, so a rule that reads one has no other environment.
  if (defaults && (!is_replaced || sets.empty()) && !is_among(*defaults, sets)) sets.push_back(*defaults);
  return sets;
}

/// Keeps what lies in `holding`, and names `rule` at each new end.
void keep_only(SafeValues& safe, const std::vector<Range>& holding, std::string_view rule) {
  std::vector<SafeStretch> kept;
  for (const SafeStretch& stretch : safe.stretches) {
    auto range = std::ranges::lower_bound(holding, stretch.exact.low, {}, &Range::high);
    for (; range != holding.end() && range->low <= stretch.exact.high; ++range) {
      SafeStretch& part = kept.emplace_back(stretch);
      if (range->low > part.exact.low) std::tie(part.exact.low, part.low_rule) = std::pair(range->low, rule);
      if (range->high < part.exact.high) std::tie(part.exact.high, part.high_rule) = std::pair(range->high, rule);
    }
  }
  safe.stretches = std::move(kept);
}

void apply_rule(SafeValues& safe, std::string_view rule, const RuleModel& model, const std::vector<Condition>& demands,
                const Quantity& quantity, Environment environment) {
  const auto index = model.index_of(quantity.name);
  if (!index) return;
  const auto sets = number_sets_of(model, *index, environment);
  if (sets.empty()) return safe.skipped_rules.push_back(rule);
  for (const Condition& demand : demands) {
    Enclosure enclosure(demand);
    for (const std::vector<double>& numbers : sets) {
      std::size_t budget = budget_for(demand);
      const Sweep found = sweep(enclosure, numbers, *index, quantity.range.value_or(kEveryNumber), budget);
      keep_only(safe, found.holding, rule);
      safe.is_complete = safe.is_complete && found.is_complete;
      const bool is_listed = !safe.limiting_rules.empty() && safe.limiting_rules.back() == rule;
      if (!found.failing.empty() && !is_listed) safe.limiting_rules.push_back(rule);
    }
  }
}

/// Fills in how the stretch is shown. False when it holds nothing that the number could be.
bool finish_stretch(SafeStretch& stretch, const Quantity& quantity, std::optional<double> present) {
  const auto usable = quantity.must_be_whole ? whole_part_of(stretch.exact) : stretch.exact;
  if (!usable) return false;
  stretch.exact = *usable;
  stretch.shown = quantity.must_be_whole ? *usable : with_short_ends(*usable, present);
  if (quantity.range) {
    if (stretch.low_rule.empty()) stretch.shown.low = usable->low;
    if (stretch.high_rule.empty()) stretch.shown.high = usable->high;
    return true;
  }
  stretch.is_endless_below = usable->low < -kVast;
  stretch.is_endless_above = usable->high > kVast;
  if (present && usable->contains(*present)) return true;
  return usable->low <= kVast && usable->high >= -kVast;
}

/// The formulas that need no sweep. A formula holds wherever its follower can be computed, and a later formula that
/// reads the follower fails wherever it cannot.
std::set<std::string_view> formulas_covered_by_later_ones(const std::vector<Follower>& followers) {
  std::set<std::string_view> read;
  for (const Follower& follower : followers)
    std::ranges::copy(follower.formula.input_names(), std::inserter(read, read.end()));
  std::set<std::string_view> covered;
  for (const auto& [quantity, formula] : followers) {
    if (!quantity.range && !quantity.must_be_whole && read.contains(quantity.name)) covered.insert(formula.rule_name);
  }
  return covered;
}

/// Over all that `moving` can be, with these followers going along and every other number as it is.
FormulaBounds bounds_while_moving(RuleBook& book, const Quantity& moving, const std::set<std::string_view>& replaced) {
  const auto replacer = [&](const Quantity& each) {
    return replaced.contains(each.name) && each.name != moving.name ? book.formulas().of(each) : std::nullopt;
  };
  const auto leaf_bounds = [&](const Quantity& each) -> std::optional<Range> {
    if (each.name == moving.name) return moving.range.value_or(kEveryNumber);
    const Quantity fixed = book.quantity(each.name).value_or(each);
    if (!fixed.written || book.formulas().for_lack_of_a_number(fixed)) return std::nullopt;
    const double answered = fixed.by_default.value_or(*fixed.written);
    return Range{std::min(*fixed.written, answered), std::max(*fixed.written, answered)};
  };
  return {book.design(), replacer, leaf_bounds};
}

}  // namespace

bool SafeValues::contains(double number) const {
  return std::ranges::any_of(stretches, [&](const SafeStretch& stretch) { return stretch.exact.contains(number); });
}

std::vector<std::string_view> rules_reading(const Design& design, std::string_view name,
                                            const std::vector<Follower>& followers) {
  std::vector<std::string_view> rules = rules_naming(design, name);
  for (const Follower& follower : followers)
    std::ranges::copy(rules_naming(design, follower.quantity.name), std::back_inserter(rules));
  std::ranges::sort(rules);
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
  return rules;
}

SafeValues safe_values_of(RuleBook& book, const Quantity& quantity, const std::vector<Follower>& followers,
                          Environment environment, const std::set<std::string_view>& rules_left_out) {
  std::set<std::string_view> replaced;
  std::map<const Rule*, std::optional<Range>> follower_ranges;
  for (const Follower& follower : followers) {
    replaced.insert(follower.quantity.name);
    follower_ranges[follower.formula.rule] = follower.quantity.range;
  }
  const bool is_as_written = replaced.empty() && !book.formulas().for_lack_of_a_number(quantity);
  SafeValues safe;
  safe.stretches.push_back({.exact = quantity.range.value_or(kEveryNumber)});
  std::set<std::string_view> covered = formulas_covered_by_later_ones(followers);
  covered.insert(rules_left_out.begin(), rules_left_out.end());
  FormulaBounds bounds = bounds_while_moving(book, quantity, replaced);
  for (const std::string_view rule : rules_reading(book.design(), quantity.name, followers)) {
    if (covered.contains(rule) || (!replaced.empty() && bounds.proves(*find_rule(book.design(), rule)))) continue;
    const auto expanded = is_as_written ? std::nullopt : book.model(rule, replaced, quantity.name);
    const RuleModel* model = is_as_written ? book.model(rule) : (expanded ? &*expanded : nullptr);
    if (model == nullptr) {
      safe.skipped_rules.push_back(rule);
    } else {
      apply_rule(safe, rule, *model, model->rule().with_left_in(follower_ranges[&model->written_rule()]), quantity,
                 environment);
    }
  }

  const auto present = environment == Environment::Defaults ? quantity.number_in(environment) : quantity.written;
  for (SafeStretch stretch : std::exchange(safe.stretches, {})) {
    if (finish_stretch(stretch, quantity, present)) safe.stretches.push_back(stretch);
  }
  return safe;
}

}  // namespace opengdd
