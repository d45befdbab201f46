#include "core/balance/repair.hpp"

#include <algorithm>

#include "core/balance/counts.hpp"
#include "core/balance/criteria.hpp"
#include "core/balance/following.hpp"
#include "core/balance/number_line.hpp"
#include "core/balance/proof.hpp"
#include "core/balance/safe_values.hpp"
#include "core/balance/sweep.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"

namespace opengdd {
namespace {

/// Bounds the work for a rule that reads hundreds of numbers, and the length of the menu.
constexpr std::size_t kMostNumbersTried = 32;

std::optional<NumberChange> nearest_safe_change(RuleBook& book, const Quantity& quantity,
                                                const std::vector<Follower>& followers, Environment environment) {
  const auto present = quantity.number_in(environment);
  const auto place = place_of_number(book.design(), quantity, environment);
  if (!present || !place) return std::nullopt;
  std::vector<Range> shown;
  std::vector<Range> whole;
  const bool prefers_whole = may_be_count(book.design(), quantity);
  for (const SafeStretch& stretch : safe_values_of(book, quantity, followers, environment).stretches) {
    shown.push_back(stretch.shown);
    if (const auto part = prefers_whole ? whole_part_of(stretch.exact) : std::nullopt) whole.push_back(*part);
  }
  const auto nearest = nearest_in(whole.empty() && !is_count(book.design(), quantity) ? shown : whole, *present);
  return nearest ? std::optional(NumberChange{*place, *nearest}) : std::nullopt;
}

/// The followers that move with the repaired number. When the false rule is a follower's formula, the repair makes the
/// number fit that follower, so followers whose formulas are false stay as they are.
std::vector<Follower> followers_in_repair(RuleBook& book, const Quantity& quantity, std::string_view rule) {
  std::vector<Follower> followers = followers_moving_with(book, quantity);
  if (std::ranges::none_of(followers, [&](const Follower& each) { return each.formula.rule_name == rule; }))
    return followers;
  return followers_moving_with(book, quantity, [&](const Follower& follower) {
    const RuleModel* formula = book.model(follower.formula.rule_name);
    return formula != nullptr && !formula->failing_environment();
  });
}

/// Grows boxes over which the rule is proved, towards the box of its ranges.
class Narrower {
 public:
  Narrower(const View& view, const RuleModel& model, bool keeps_whole)
      : view_(view), model_(model), keeps_whole_(keeps_whole), whole_(box_of(model)), least_(whole_) {
    for (std::size_t i = 0; i < whole_.size() && narrowable_.size() < kMostNumbersTried; ++i) {
      const auto kept = numbers_to_keep(view, model.quantities[i]);
      if (!kept) continue;
      least_[i] = *kept;
      narrowable_.push_back(i);
    }
  }

  std::vector<Narrowing> run() {
    std::vector<Narrowing> found;
    if (is_proved(whole_) || !is_proved(least_)) return found;
    for (const std::size_t i : narrowable_) {
      Box box = whole_;
      box[i] = least_[i];
      if (!is_proved(box)) continue;
      widen(box, i);
      add_narrowing(box, found);
    }
    if (!found.empty()) return found;
    Box box = evenly_widened();
    for (const std::size_t i : narrowable_) widen(box, i);
    add_narrowing(box, found);
    return found;
  }

 private:
  /// What a narrower range must still hold, or the package would gain an error.
  static std::optional<Range> numbers_to_keep(const View& view, const Quantity& quantity) {
    const auto present = quantity.written ? quantity.written : quantity.by_default;
    if (!quantity.range || !present) return std::nullopt;
    Range kept{*present, *present};
    for (const auto& assignment : assignments_of(view, quantity.name)) {
      kept = {std::min(kept.low, assignment->number), std::max(kept.high, assignment->number)};
    }
    return quantity.range->contains(kept.low) && quantity.range->contains(kept.high) ? std::optional(kept)
                                                                                     : std::nullopt;
  }

  /// Proofs that need a search are the slow ones, so they are kept brief and only so many are tried.
  bool is_proved(const Box& box) {
    constexpr std::size_t kBriefSearch = 100;
    if (enclosure_.over(box) == Truth::Holds) return true;
    const bool can_search = model_.rule().repeats_a_variable() && searches_left_ > 0;
    if (!can_search) return false;
    --searches_left_;
    return prove_over(model_, box, kBriefSearch).outlook == Outlook::AlwaysHolds;
  }

  /// Moves each end of one range outwards, to the furthest short decimal at which the rule is still proved.
  void widen(Box& box, std::size_t i) {
    for (double Range::*const end : {&Range::low, &Range::high}) {
      const double start = box[i].*end;
      const auto is_proved_at = [&](double number) {
        box[i].*end = number;
        return is_proved(box);
      };
      if (is_proved_at(whole_[i].*end)) continue;
      double good = start;
      double bad = whole_[i].*end;
      for (;;) {
        const double middle = median_of({std::min(good, bad), std::max(good, bad)});
        if (middle == good || middle == bad) break;
        (is_proved_at(middle) ? good : bad) = middle;
      }
      if (!is_proved_at(short_end(i, good, start))) box[i].*end = start;
    }
  }

  /// An end at `bound` or just inside it. A count's end is whole.
  double short_end(std::size_t i, double bound, double limit) const {
    const double whole = bound < limit ? std::ceil(bound) : std::floor(bound);
    const bool is_usable = keeps_whole_ && may_be_count(view_, model_.quantities[i]) &&
                           Range{std::min(bound, limit), std::max(bound, limit)}.contains(whole);
    return is_usable ? whole + 0.0 : short_decimal_from(bound, limit);
  }

  /// Widens all ranges by the same fraction first. Otherwise the first to be widened would leave no room for the rest.
  Box evenly_widened() {
    constexpr int kShares = 20;
    for (int shares = kShares - 1; shares > 0; --shares) {
      Box box = least_;
      for (const std::size_t i : narrowable_) {
        for (double Range::*const end : {&Range::low, &Range::high}) {
          const double reach = std::lerp(least_[i].*end, whole_[i].*end, static_cast<double>(shares) / kShares);
          box[i].*end = short_end(i, reach, least_[i].*end);
        }
      }
      if (is_proved(box)) return box;
    }
    return least_;
  }

  /// A range of one number is no range, and the advice must go once the change is made.
  void add_narrowing(const Box& box, std::vector<Narrowing>& found) const {
    Narrowing narrowing;
    for (const std::size_t i : narrowable_) {
      if (box[i] == whole_[i]) continue;
      if (box[i].low == box[i].high) return;
      narrowing.push_back({model_.quantities[i].name, box[i]});
    }
    if (prove_over(model_, box, budget_for(model_.rule())).outlook == Outlook::AlwaysHolds)
      found.push_back(std::move(narrowing));
  }

  const View& view_;
  const RuleModel& model_;
  bool keeps_whole_;
  Enclosure enclosure_{model_.rule()};
  Box whole_;
  Box least_;
  std::vector<std::size_t> narrowable_;
  std::size_t searches_left_ = 400;
};

}  // namespace

std::vector<std::string_view> numbers_to_repair(RuleBook& book, std::string_view rule) {
  std::vector<std::string_view> names;
  const RuleModel* model = book.model(rule);
  if (model == nullptr || !model->failing_environment()) return names;
  std::vector<Quantity> candidates = model->quantities;
  for (const Quantity& quantity : model->quantities)
    std::ranges::copy(sources_of(book, quantity), std::back_inserter(candidates));
  std::stable_partition(candidates.begin(), candidates.end(), [](const Quantity& each) { return each.can_move(); });
  for (const Quantity& quantity : candidates) {
    if (names.size() < kMostNumbersTried && !is_among(quantity.name, names) &&
        formula_for(book.design(), quantity.name) == nullptr)
      names.push_back(quantity.name);
  }
  return names;
}

std::optional<Repair> repair_by(RuleBook& book, std::string_view rule, std::string_view number) {
  const std::vector<Follower> followers = followers_in_repair(book, *book.quantity(number), rule);
  std::set<std::string_view> replaced;
  for (const Follower& follower : followers) replaced.insert(follower.quantity.name);
  auto model = book.model(rule, replaced);
  const auto index = model && model->failing_environment() ? model->index_of(number) : std::nullopt;
  if (!index) return std::nullopt;
  Quantity& quantity = model->quantities[*index];
  Repair repair{quantity.name};
  for (const Environment environment : kEnvironments) {
    if (model->failing_environment() != environment) continue;
    const auto change = nearest_safe_change(book, quantity, followers, environment);
    if (!change) return std::nullopt;
    const bool is_default = environment == Environment::Defaults && quantity.by_default;
    (is_default ? repair.by_default : repair.written) = change;
    (is_default ? quantity.by_default : quantity.written) = change->number;
  }
  Scenario repaired{.rewritten = {{std::string(number), quantity.written.value_or(0)}}};
  if (repair.by_default) repaired.supposed.emplace(number, repair.by_default->number);
  repaired.rewritten.merge(recompute(RuleBook(book.design(), {}, repaired), followers));
  repaired.rewritten = with_results(book.design(), repaired, Refresh::Affected, book.cancellation());
  // The safe values took the results of figures and columns as fixed.
  const Build after = book.build().with(repaired);
  for (const std::string_view other : rules_reading_results(book.design())) {
    if (after.judge(other).fails() && (other == rule || book.build().judge(other).holds())) return std::nullopt;
  }
  repair.followers = std::move(repaired.rewritten);
  repair.followers.erase(std::string(number));
  return repair;
}

std::vector<Narrowing> narrowings_of(RuleBook& book, std::string_view rule) {
  const auto model = RuleModel::in_a_build(book.formulas(), *find_rule(book.design(), rule));
  if (!model) return {};
  const std::vector<Narrowing> whole = Narrower(book.design(), *model, true).run();
  return whole.empty() ? Narrower(book.design(), *model, false).run() : whole;
}

}  // namespace opengdd
