#include "core/balance/overview.hpp"

#include <set>

#include "core/balance/wording.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/model/rules.hpp"

namespace opengdd {
namespace {

template <typename Names>
Overview overview_of_names(RuleBook& book, const Names& keys, const Names& rules) {
  Overview overview;
  if (!are_keys_known(book.design())) {
    overview.failure = {"tuning.json is missing or cannot be read. Correct it to see its numbers."};
    return overview;
  }
  for (const std::string_view key : keys) {
    const auto quantity = book.quantity(key);
    if (!quantity || !quantity->can_move() || quantity->is_record_field) continue;
    overview.numbers.push_back({*quantity, safe_values_of(book, *quantity), book.rules_reading(key)});
  }
  for (const std::string_view rule : rules) overview.rules.push_back(overview_of_rule(book, rule));
  return overview;
}

}  // namespace

RuleOverview overview_of_rule(RuleBook& book, std::string_view rule) {
  RuleOverview overview{.name = rule};
  if (const Rule* written = find_rule(book.design(), rule)) overview.line = written->line;
  const RuleModel* model = book.model(rule);
  if (model == nullptr) {
    overview.summary = "Not judged: the rule is too long, or it or something that it reads has an error.";
    return overview;
  }
  const Proof proof = prove(*model);
  overview.outlook = proof.outlook;
  if (proof.outlook == Outlook::Breakable) overview.witness = model->numbers_by_name(proof.witness);

  const auto failing = model->failing_environment();
  if (const auto numbers = model->numbers_in(failing.value_or(Environment::Defaults)); numbers && failing) {
    overview.state = RuleState::Fails;
    overview.summary = fmt::format("Broken now: {}.", describe_failure(*model, *numbers));
  } else {
    overview.state = numbers ? RuleState::Holds : RuleState::Waits;
    overview.summary = describe_proof(*model, proof);
  }
  return overview;
}

Overview overview_of(const Design& design, const Cancellation& cancellation) {
  RuleBook book(design, cancellation);
  std::vector<std::string_view> rules;
  for (const RuleEntry& rule : rules_of(design)) rules.push_back(rule.name);
  return overview_of_names(book, keys_of(design), rules);
}

Overview overview_of_trial(const Design& design, const NumbersByName& trial, const Cancellation& cancellation) {
  RuleBook book(design, cancellation, trial);
  std::set<std::string_view> keys;
  std::set<std::string_view> rules;
  for (const auto& [tried, number] : trial) {
    const NameList& known = full_ids(design, kKindOf<names::Key>);
    if (const auto key = known.find(tried); key != known.end()) keys.insert(*key);
    for (const std::string_view rule : book.rules_reading(tried)) rules.insert(rule);
  }
  for (const std::string_view rule : rules) {
    const RuleModel* model = book.model(rule);
    if (model == nullptr) continue;
    for (const Quantity& quantity : model->quantities) keys.insert(quantity.name);
  }
  return overview_of_names(book, keys, rules);
}

}  // namespace opengdd
