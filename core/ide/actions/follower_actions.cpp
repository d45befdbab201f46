#include "core/ide/actions/providers.hpp"

#include "core/balance/criteria.hpp"
#include "core/balance/followers.hpp"
#include "core/balance/following.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/questions.hpp"
#include "core/model/value.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

/// The new numbers of a follower, and of all that follows from what it reads.
NumbersByName numbers_updated_with(RuleBook& book, const Follower& target) {
  const std::vector<std::string_view> sources = target.formula.input_names();
  std::vector<Follower> followers = followers_of(book, sources.empty() ? std::vector{target.quantity.name} : sources);
  if (sources.empty()) followers.insert(followers.begin(), target);
  return recompute(book, followers);
}

/// With every stale result, so that one action is enough after a keystroke.
NumbersByName with_stale_results(const RuleBook& book, NumbersByName numbers) {
  return with_results(book.design(), {.rewritten = std::move(numbers)}, Refresh::All, book.cancellation());
}

std::string title_of_update(std::size_t count) {
  return count == 1 ? "Update the number that follows" : fmt::format("Update the {} numbers that follow", count);
}

/// The key or the record field that the cursor is on, or whose number it is on.
std::optional<Name> quantity_at(const File& file, std::size_t offset) {
  if (const auto found = address_at(file, offset)) return found->name;
  if (const Value entry = entry_at(file, offset); entry.exists()) return names::Key{entry.name()};
  const std::size_t colon =
      skip_back_while(file.text(), offset, [](char c) { return is_address_char(c) || is_blank(c); });
  const auto field = colon > 1 && file.text()[colon - 1] == ':' ? address_at(file, colon - 2) : std::nullopt;
  return field && field->is<names::FieldValue>() ? std::optional(field->name) : std::nullopt;
}

/// An answer, a contract and a timing promise each need the key as it is.
bool can_be_opened(const Design& design, const Quantity& quantity) {
  return !quantity.is_open && !quantity.is_record_field &&
         count_uses(design, quantity_name(quantity.name), Use::Field) == 0;
}

std::string title_of_opening(std::string_view name) {
  return fmt::format("Make `{}` open, so that each build computes it", name);
}

}  // namespace

void offer_recomputing(ActionList& actions, const Finding& finding, const FalseRule& fault) {
  RuleBook& book = *actions.book();
  const auto target = follower_defined_by(book.formulas(), *find_rule(book.design(), fault.rule));
  if (!target) return;
  const NumbersByName numbers = with_stale_results(book, numbers_updated_with(book, *target));
  if (numbers.contains(target->quantity.name))
    actions.fix(finding, title_of_update(numbers.size()), set_numbers(actions.design(), numbers));
}

void offer_updating_results(ActionList& actions, const Finding& finding, const StaleResult& fault) {
  if (std::exchange(actions.has_offered_update, true)) return;
  const NumbersByName numbers = stale_numbers_of(actions.design(), actions.book()->cancellation());
  if (numbers.contains(fault.address))
    actions.fix(finding, title_of_update(numbers.size()), set_numbers(actions.design(), numbers));
}

void offer_removing_results(ActionList& actions, const Finding& finding, const StaleResult& fault) {
  const Design& design = actions.design();
  const FormulaLine* column = formula_for(design, fault.address);
  const FieldSpec* spec = column == nullptr ? nullptr : spec_of(design, {column->collection, column->name});
  if (spec == nullptr || spec->is_required || !quantity_of(design, fault.address)) return;
  const Build build = default_build(design).polling(actions.book()->cancellation());
  const auto is_orphan = [&](const Record& record) {
    const auto lack = build.evaluate(*column, &record).lack;
    return lack && lack->kind == Lack::Kind::AbsentField;
  };
  if (!is_orphan({column->collection, after_last(before_last(fault.address, '.'), '.')})) return;
  RowEdits edits;
  for (const Record& record : records_for(design, *column)) {
    if (record.fields[column->name].exists() && is_orphan(record))
      edits.rows.push_back({std::string(record.id), {{column->name, Datum()}}});
  }
  if (const auto change = edit_records(actions.editor(), {{column->collection, edits}}))
    actions.fix(finding,
                fmt::format("Remove `{}` from the {} for which it has no result", column->name,
                            edits.rows.size() == 1 ? "record" : count_of(edits.rows.size(), "record")),
                *change);
}

void offer_opening_result(ActionList& actions, const Finding& finding, const AnswerChangesResult& result) {
  const Design& design = actions.design();
  std::string title = title_of_opening(result.name);
  if (result.collection.empty()) {
    const auto quantity = quantity_of(design, result.name);
    if (quantity && quantity->written && can_be_opened(design, *quantity))
      actions.fix(finding, std::move(title), open_keys(actions.editor(), {{result.name, *quantity->written}}));
    return;
  }
  // §12.1: an open field cannot be required.
  const Datum shape = Datum::with_members(value_of(design, names::Field{result.collection, result.name}),
                                          {{"open", true}, {"required", Datum()}});
  if (const auto change = edit_schemas(actions.editor(), {{result.collection, kRecordSchemaField, result.name, shape}}))
    actions.fix(finding, std::move(title), *change);
}

void offer_updating_followers(ActionList& actions, Span range) {
  const auto name =
      is_readable(actions.design(), kTuningFile) ? quantity_at(actions.file(), range.begin) : std::nullopt;
  if (!name) return;
  const std::string address = address_of(*name);
  RuleBook& book = *actions.book();
  const auto quantity = book.quantity(address);
  const auto formula = quantity ? book.formulas().of(*quantity) : std::nullopt;
  NumbersByName numbers = formula ? numbers_updated_with(book, {*quantity, *formula}) : NumbersByName();
  if (!numbers.contains(address)) numbers = recompute(book, followers_of(book, {address}));
  const auto reads_it = [&](const FormulaLine* line) {
    return keeping_of(book.design(), *line) != Keeping::Shown && is_input(book.build().inputs_of(*line), address);
  };
  if (!numbers.empty() || std::ranges::any_of(figures_and_columns_of(book.design()), reads_it))
    numbers = with_stale_results(book, std::move(numbers));
  if (!numbers.empty())
    actions.refactor(Action::Kind::Fix, title_of_update(numbers.size()), set_numbers(actions.design(), numbers));
}

void offer_open_followers(ActionList& actions, const Finding& finding, std::string_view rule) {
  RuleBook& book = *actions.book();
  const auto target = follower_defined_by(book.formulas(), *find_rule(book.design(), rule));
  if (!target || target->quantity.is_open || target->quantity.is_record_field) return;
  std::vector<std::string_view> moving;
  for (const Quantity& source : sources_of(book, target->quantity)) {
    if (finding.fault<BreakableRule>() != nullptr ? source.can_move()
                                                  : !assignments_of(book.design(), source.name).empty())
      moving.push_back(source.name);
  }
  std::vector<Follower> followers = followers_of(book, moving);
  NumbersByName guesses;
  for (Follower& follower : followers) {
    Quantity& quantity = follower.quantity;
    if (!can_be_opened(book.design(), quantity)) continue;
    guesses.emplace(quantity.name, *quantity.written);
    quantity.is_open = true;
  }
  if (!guesses.contains(target->quantity.name)) return;
  for (const auto& [name, number] : recompute(book, followers)) {
    if (guesses.contains(name)) guesses[name] = number;
  }
  actions.fix(
      finding,
      guesses.size() == 1
          ? title_of_opening(target->quantity.name)
          : fmt::format("Make the {} numbers that follow open, so that each build computes them", guesses.size()),
      open_keys(actions.editor(), guesses));
}

}  // namespace opengdd
