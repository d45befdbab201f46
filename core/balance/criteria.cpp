#include "core/balance/criteria.hpp"

#include <fmt/format.h>

#include "core/balance/followers.hpp"
#include "core/compute/flat_lines.hpp"
#include "core/model/columns.hpp"
#include "core/model/numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Judgement wrong_result(const std::string& reason) {
  return {
      .state = Judgement::State::Fails, .lack = Lack::of(Lack::Kind::Fault, "", reason), .complaint = {reason + '.'}};
}

Judgement judge_result(const Build& build, const FormulaLine& line, const Record& record) {
  using enum Judgement::State;
  const auto [address, formula, written, fresh] = build.stored_result(line, record);
  const auto quantity = quantity_of(build.view(), address);
  const Reading held = quantity ? build.read(address) : Reading();
  const bool is_open = keeping_of(build.view(), line) == Keeping::Open;
  if (is_open && quantity && !held.is_computed()) return {Holds};
  if (fresh.lack) {
    if (fresh.lack->kind == Lack::Kind::NoGuess || (fresh.lack->kind == Lack::Kind::AbsentField && !quantity))
      return {Holds};
    Judgement judgement = wrong_result(fmt::format("`{}` cannot be computed: {}", address, fresh.lack->reason));
    if (fresh.lack->kind == Lack::Kind::Unreadable) judgement.state = Invalid;
    return judgement;
  }
  const double number = fresh.number.value_or(0);
  if (quantity && quantity->range && !quantity->range->contains(number)) {
    return wrong_result(fmt::format("`{}` is computed as {}, which is outside its range, {}", address,
                                    format_outside(number, *quantity->range), describe_range(*quantity->range)));
  }
  if (is_open || held.is_computed() || held.number == number) return {Holds};
  const auto [old_text, fresh_text] = format_apart(held.number.value_or(number), number, Digits::Full);
  return wrong_result(fmt::format("`{}` {}, but its formula gives {}", address,
                                  held.number ? "holds " + old_text : "is missing", fresh_text));
}

}  // namespace

std::vector<Record> Criterion::records(const View& view) const {
  if (collection().empty()) return {Record()};
  std::vector<Record> records = records_of(view, {collection()});
  std::erase_if(records, [](const Record& record) { return !record.fields.is_group(); });
  return records;
}

Judgement Criterion::judge(const Build& build, const Record& record) const {
  if (kind == Kind::Rule) return build.judge(name);
  if (kind == Kind::Result) return judge_result(build, *line, record);
  return build.judge(*line, &record);
}

std::vector<CheckFailure> Criterion::failures(const Build& build) const {
  std::vector<CheckFailure> found;
  for (const Record& record : records(build.view())) {
    if (Judgement judgement = judge(build, record); judgement.fails())
      found.push_back({record.id, std::move(judgement)});
  }
  return found;
}

FormulaInputs Criterion::inputs(const Build& build) const {
  return build.inputs_of(line == nullptr ? build.ask(find_rule(build.view(), name)->line) : *line);
}

std::optional<Rule> plain_rule_of(const Design& design, const Criterion& criterion, const Record& record) {
  if (criterion.kind == Criterion::Kind::Result) return std::nullopt;
  if (criterion.kind == Criterion::Kind::Rule)
    return as_rule(design, default_build(design).ask(find_rule(design, criterion.name)->line));
  return record.id.empty() ? as_rule(design, *criterion.line) : as_rule(design, record, *criterion.line);
}

bool is_input(const FormulaInputs& inputs, std::string_view address) {
  const Name name = quantity_name(address);
  const auto* field = std::get_if<names::FieldValue>(&name);
  return field == nullptr ? inputs.keys.contains(std::string(address))
                          : inputs.fields.contains(owned_name(field->collection, field->field));
}

std::string condition_of(const FormulaLine& check) {
  return check.is_sound() ? check.result_words() : check.syntax.words();
}

std::vector<std::string_view> rules_reading_results(const Design& design) {
  const auto is_kept = [&](const FormulaLine* line) { return keeping_of(design, *line) != Keeping::Shown; };
  if (std::ranges::none_of(figures_and_columns_of(design), is_kept)) return {};
  const std::vector<RuleEntry> rules = rules_of(design);
  std::vector<std::string_view> results;
  for (const RuleEntry& entry : rules) {
    std::ranges::copy_if(entry.rule->names, std::back_inserter(results),
                         [&](const std::string& name) { return formula_for(design, name) != nullptr; });
  }
  RuleBook book(design);
  std::set<std::string_view> read(results.begin(), results.end());
  for (const Follower& follower : followers_of(book, results)) read.insert(follower.quantity.name);
  std::vector<std::string_view> names;
  for (const RuleEntry& entry : rules) {
    if (!entry.rule->error &&
        std::ranges::any_of(entry.rule->names, [&](const std::string& name) { return read.contains(name); }))
      names.push_back(entry.name);
  }
  return names;
}

std::vector<Criterion> criteria_of(const Design& design) {
  std::vector<Criterion> criteria;
  for (const std::string_view rule : rules_reading_results(design)) criteria.push_back({Criterion::Kind::Rule, rule});
  for (const FormulaLine* check : all_checks_of(design)) {
    if (check->is_sound()) criteria.push_back({Criterion::Kind::Check, check->name, check});
  }
  for (const FormulaLine* line : figures_and_columns_of(design)) {
    if (keeping_of(design, *line) != Keeping::Shown) criteria.push_back({Criterion::Kind::Result, line->name, line});
  }
  return criteria;
}

std::vector<Criterion> all_criteria_of(const Design& design) {
  std::vector<Criterion> criteria;
  for (const RuleEntry& entry : rules_of(design)) {
    if (!entry.rule->error) criteria.push_back({Criterion::Kind::Rule, entry.name});
  }
  std::ranges::copy_if(criteria_of(design), std::back_inserter(criteria), &Criterion::line);
  return criteria;
}

std::vector<WrongResult> wrong_results_of(const Build& build) {
  std::vector<WrongResult> wrong;
  for (const FormulaLine* line : figures_and_columns_of(build.view())) {
    if (keeping_of(build.view(), *line) == Keeping::Shown) continue;
    for (const Record& record : Criterion{.line = line}.records(build.view())) {
      Judgement judgement = judge_result(build, *line, record);
      if (!judgement.holds()) wrong.push_back({address_of_result(*line, record), line, std::move(judgement.complaint)});
    }
  }
  return wrong;
}

std::optional<Explanation> refusal_for_results(const Build& build) {
  const std::vector<WrongResult> wrong = wrong_results_of(build);
  if (wrong.empty()) return std::nullopt;
  const auto is_stale = [](const StoredResult& each) { return each.fresh.number && each.fresh.number != each.written; };
  std::string_view remedy = "Change the formula or what it reads, or remove a number that no longer has a result.";
  if (std::ranges::any_of(build.with({}).stored_results(), is_stale)) {
    remedy = "`opengdd-lsp fix` updates a stale one, and so does the editor's fix.";
  } else if (std::ranges::any_of(build.stored_results(), is_stale)) {
    remedy = "One stored number cannot fit every build: make it open, so that each build computes it.";
  }
  constexpr std::size_t kMostListed = 10;
  Explanation refusal{wrong.front().complaint.headline};
  for (std::size_t next = 1; next < std::min(wrong.size(), kMostListed); ++next)
    refusal.lines.push_back(wrong[next].complaint.headline);
  refusal.lines.push_back(fmt::format("{} of formulas cannot be used. {}", count_of(wrong.size(), "result"), remedy));
  return refusal;
}

}  // namespace opengdd
