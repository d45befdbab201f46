#include "core/balance/following.hpp"

#include <fmt/format.h>

#include "core/balance/criteria.hpp"
#include "core/balance/followers.hpp"
#include "core/model/collections.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"

namespace opengdd {
namespace {

using NumbersIfAny = std::map<std::string, std::optional<double>, std::less<>>;

/// The stored results, and those of open keys and fields, whose `written` is the guess.
std::vector<StoredResult> declared_results_of(const Build& build) {
  std::vector<StoredResult> results = build.stored_results();
  for (const FormulaLine* line : figures_and_columns_of(build.view())) {
    if (keeping_of(build.view(), *line) != Keeping::Open) continue;
    for (const Record& record : Criterion{.line = line}.records(build.view())) {
      StoredResult result = build.stored_result(*line, record);
      if (quantity_of(build.view(), result.address)) results.push_back(std::move(result));
    }
  }
  return results;
}

NumbersIfAny fresh_results_of(const Build& build) {
  NumbersIfAny fresh;
  for (const StoredResult& result : declared_results_of(build)) fresh.emplace(result.address, result.fresh.number);
  return fresh;
}

/// Brings `known` and `numbers` up to date with the build's results, and returns those that have a new number.
std::vector<std::string> settle_results(const Build& build, NumbersIfAny& known, NumbersByName& numbers) {
  std::vector<std::string> moved;
  for (const auto& [address, line, written, fresh] : declared_results_of(build)) {
    if (std::exchange(known[address], fresh.number) == fresh.number) continue;
    if (!fresh.number) {
      // What an earlier round gave it is out of date.
      numbers.erase(address);
      continue;
    }
    moved.push_back(address);
    const bool needs_no_guess = !written && keeping_of(build.view(), *line) == Keeping::Open;
    if (!needs_no_guess && (written != fresh.number || numbers.contains(address))) numbers[address] = *fresh.number;
  }
  return moved;
}

/// A formula reads a stored result fresh, but a decided follower as written. So each round settles all the results, and
/// then all their followers, until no follower moves. `known` has the results that need no writing. What depends on a
/// cycle keeps its number.
NumbersByName numbers_at_fixed_point(const Design& design, Scenario scenario, NumbersIfAny known,
                                     const Cancellation& cancellation) {
  const NumbersByName given = scenario.rewritten;
  NumbersByName& numbers = scenario.rewritten;
  std::set<std::string> followed;
  std::set<std::string> unsettled;
  // Each round of a chain settles a follower, so what still moves after a round for each depends on a cycle.
  for (std::size_t round = 0; round <= 2 * followed.size(); ++round) {
    const std::vector<std::string> moved =
        settle_results(default_build(design).with(scenario).polling(cancellation), known, numbers);
    RuleBook book(design, cancellation, scenario);
    const NumbersByName followers = recompute(book, followers_of(book, {moved.begin(), moved.end()}));
    if (followers.empty()) return numbers;
    const bool is_late = round > followed.size();
    if (is_late) unsettled.insert(moved.begin(), moved.end());
    for (const auto& [address, number] : followers) {
      numbers[address] = number;
      (is_late ? unsettled : followed).insert(address);
    }
  }
  for (const std::string& address : unsettled) numbers.erase(address);
  numbers.insert(given.begin(), given.end());
  return numbers;
}

/// What a change is compared with. It holds nothing that points into the package.
struct NumbersBefore {
  explicit NumbersBefore(const Design& design) {
    for (const RuleEntry& entry : rules_of(design)) {
      if (entry.rule->comparison != Comparison::Equal) continue;
      for (const std::string& name : entry.rule->names) {
        if (const auto quantity = quantity_of(design, name))
          read_by_rules.try_emplace(name, quantity->written, quantity->by_default);
      }
    }
    for (const StoredResult& result : declared_results_of(default_build(design))) {
      written_results.emplace(result.address, result.written);
      fresh_results.emplace(result.address, result.fresh.number);
    }
  }

  /// As written, and with the default answers.
  std::map<std::string, std::pair<std::optional<double>, std::optional<double>>, std::less<>> read_by_rules;
  NumbersIfAny written_results;
  NumbersIfAny fresh_results;
};

/// The new numbers of the followers of what was changed. One that was itself changed keeps its number.
NumbersByName followers_of_changes(const Design& design, const NumbersBefore& before) {
  RuleBook book(design);
  std::vector<std::string_view> sources;
  NumbersByName set_by_hand;
  for (const auto& [name, old] : before.read_by_rules) {
    const auto quantity = quantity_of(design, name);
    if (!quantity || old == std::pair(quantity->written, quantity->by_default)) continue;
    sources.emplace_back(name);
    if (!quantity->is_open && quantity->written && quantity->written != old.first)
      set_by_hand.emplace(name, *quantity->written);
  }
  return recompute(book, followers_of(book, sources), set_by_hand);
}

/// Removes each stored field that was up to date, and whose formula now reads an absent field. One that the schema or
/// another file needs stays, and gets advice.
RecordEdits removals_of_results(const Design& design, const NumbersBefore& before,
                                const std::vector<StoredResult>& results) {
  std::map<std::pair<std::string, std::string>, RowEdit> rows;
  for (const auto& [address, line, written, fresh] : results) {
    if (line->collection.empty() || !written || !fresh.lack || fresh.lack->kind != Lack::Kind::AbsentField) continue;
    const auto old = before.fresh_results.find(address);
    if (old == before.fresh_results.end() || old->second != written) continue;
    const auto field = std::get<names::FieldValue>(quantity_name(address));
    const FieldSpec& spec = *spec_of(design, {field.collection, field.field});
    const bool is_cited = count_uses(design, field, Use::Prose) + count_uses(design, field, Use::Rule) > 0;
    if (!spec.is_required && !spec.when && !is_cited)
      rows.try_emplace({field.collection, field.record}, RowEdit{field.record})
          .first->second.fields.emplace_back(field.field, Datum());
  }
  RecordEdits edits;
  for (auto& [record, row] : rows) edits[record.first].rows.push_back(std::move(row));
  return edits;
}

Result<Change> change_that_follows(const Design& design, const NumbersBefore& before,
                                   std::vector<StoredResult> results) {
  Scenario scenario{.rewritten = followers_of_changes(design, before)};
  NumbersIfAny known = before.fresh_results;
  std::vector<StoredResult> set_by_hand = std::move(results);
  std::erase_if(set_by_hand, [&](const StoredResult& result) {
    const auto old = before.written_results.find(result.address);
    return old == before.written_results.end() || old->second == result.written;
  });
  for (const StoredResult& result : set_by_hand) known.erase(result.address);
  const NumbersByName numbers = numbers_at_fixed_point(design, std::move(scenario), std::move(known), {});
  for (const StoredResult& result : set_by_hand) {
    // A spreadsheet's own formula may differ in the last digit.
    constexpr double kRoundingError = 1e-13;
    const auto fresh = numbers.find(result.address);
    const bool is_wrong = fresh == numbers.end() ? result.written && !result.fresh.number
                                                 : !result.written || std::abs(*result.written - fresh->second) >
                                                                          std::abs(fresh->second) * kRoundingError;
    if (is_wrong) return check_settable(design, result.address).map([] { return Change(); });
  }
  return set_numbers(design, numbers);
}

}  // namespace

Result<Change> make_and_follow(Draft& draft, const Change& change) {
  if (change.is_empty()) return Change();
  Package& package = draft.package();
  const NumbersBefore before(package);
  draft.make(change);
  std::vector<StoredResult> results = declared_results_of(default_build(package));
  const bool may_remove = !removals_of_results(package, before, results).empty();
  Result<Change> followers = change_that_follows(package, before, std::move(results));
  if (!followers || !may_remove) return followers;
  // Only the final numbers say which branch a formula takes.
  draft.make(*followers);
  Editor editor(package);
  return edit_records(editor, removals_of_results(package, before, declared_results_of(default_build(package))));
}

Result<Change> with_followers(Package& package, const Change& change) {
  Draft draft(package);
  return draft.finish_with(make_and_follow(draft, change));
}

Result<> check_settable(const View& view, std::string_view address) {
  const FormulaLine* line = formula_for(view, address);
  if (line == nullptr) return {};
  const auto written = where_written(view, *line);
  return Failure{
      fmt::format("`{}` is computed by the formula `{}`{}. Change that formula, or a number that it reads.", address,
                  shortened(line->syntax.words()),
                  written ? fmt::format(" ({}:{})", written->place.file().path, written->place.line()) : "")};
}

NumbersByName with_results(const Design& design, Scenario scenario, Refresh refresh, const Cancellation& cancellation) {
  NumbersIfAny known = refresh == Refresh::All ? NumbersIfAny() : fresh_results_of(default_build(design));
  return numbers_at_fixed_point(design, std::move(scenario), std::move(known), cancellation);
}

NumbersByName stale_numbers_of(const Design& design, const Cancellation& cancellation) {
  RuleBook book(design, cancellation);
  std::vector<std::string_view> read;
  for (const RuleEntry& entry : rules_of(design))
    read.insert(read.end(), entry.rule->names.begin(), entry.rule->names.end());
  return with_results(design, {.rewritten = recompute(book, followers_of(book, read))}, Refresh::All, cancellation);
}

}  // namespace opengdd
