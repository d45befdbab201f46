#include "core/balance/overview.hpp"

#include "core/balance/presets.hpp"
#include "core/balance/wording.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/numbers.hpp"

namespace opengdd {
RuleOverview overview_of_rule(RuleBook& book, std::string_view rule) {
  RuleOverview overview{.name = rule, .line = find_rule(book.design(), rule)->line};
  const RuleModel* model = book.model(rule);
  auto built = model == nullptr ? std::nullopt : RuleModel::in_a_build(book.formulas(), model->written_rule());
  if (!built) {
    overview.summary = "Not judged: the rule is too long, or it or something that it reads has an error.";
    return overview;
  }
  for (Quantity& quantity : built->quantities) quantity.written = book.quantity(quantity.name)->written;
  const Proof proof = prove_for_all_builds(book.design(), *built);
  overview.outlook = proof.outlook;
  if (proof.outlook == Outlook::Breakable) overview.witness = built->numbers_by_name(proof.witness);
  const auto failing = model->failing_environment();
  if (const auto numbers = model->numbers_in(failing.value_or(Environment::Defaults)); numbers && failing) {
    overview.state = RuleState::Fails;
    overview.summary = fmt::format("Broken now: {}.", describe_failure(*model, *numbers));
  } else {
    overview.state = numbers ? RuleState::Holds : RuleState::Waits;
    overview.summary = describe_proof(*built, proof);
  }
  return overview;
}

namespace {

template <typename Names>
Overview overview_of_names(RuleBook& book, const Names& numbers, const Names& rules) {
  Overview overview;
  if (!are_keys_known(book.design())) {
    overview.failure = {"tuning.json is missing or cannot be read. Correct it to see its numbers."};
    return overview;
  }
  for (const std::string_view name : numbers) {
    const auto quantity = book.quantity(name);
    if (!quantity || !quantity->can_move() || pin_of(book.design(), *quantity)) continue;
    const std::vector<Follower> followers = followers_moving_with(book, *quantity);
    overview.numbers.push_back({*quantity, safe_values_of(book, *quantity, followers, Environment::Authored),
                                rules_reading(book.design(), name, followers),
                                book.formulas().of(*quantity).value_or(Formula()).rule_name});
  }
  for (const std::string_view rule : rules) overview.rules.push_back(overview_of_rule(book, rule));
  return overview;
}

std::vector<FalseCheck> false_checks_of(const RuleBook& book) {
  const Design& design = book.design();
  std::optional<NumbersByName> answered = book.supposition().answered;
  if (answered) answered->insert(book.supposition().trial.begin(), book.supposition().trial.end());
  std::vector<FalseCheck> found;
  for (const Collection& collection : collections_of(design)) {
    const auto checks = checks_of(design, collection.id);
    for (const Record& record : checks.empty() ? std::vector<Record>() : records_of(design, collection)) {
      book.cancellation().poll();
      std::vector<CheckResult> results = check_results_of(design, record, answered ? &*answered : nullptr);
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].state != CheckResult::State::Fails) continue;
        found.push_back({address_of(names::Record{std::string(collection.id), std::string(record.id)}), checks[i].name,
                         std::move(results[i].complaint)});
      }
    }
  }
  return found;
}

}  // namespace

Overview overview_of(RuleBook& book) {
  std::vector<std::string_view> numbers = keys_of(book.design());
  const auto fields = std::make_shared<const std::vector<std::string>>(open_fields_of(book.design()));
  numbers.insert(numbers.end(), fields->begin(), fields->end());
  std::vector<std::string_view> rules;
  for (const RuleEntry& rule : rules_of(book.design())) rules.push_back(rule.name);
  Overview overview = overview_of_names(book, numbers, rules);
  overview.false_checks = false_checks_of(book);
  overview.addresses = fields;
  return overview;
}

Overview overview_of_trial(RuleBook& book) {
  std::set<std::string_view> numbers;
  std::set<std::string_view> rules;
  for (const auto& tried : book.supposition().trial) numbers.insert(tried.first);
  const std::vector<Follower> followers = followers_of(book, {numbers.begin(), numbers.end()});
  for (const Follower& follower : followers) numbers.insert(follower.quantity.name);
  for (const std::string_view number : numbers)
    std::ranges::copy(rules_naming(book.design(), number), std::inserter(rules, rules.end()));
  for (const std::string_view rule : rules) {
    const RuleModel* model = book.model(rule);
    if (model == nullptr) continue;
    for (const Quantity& quantity : model->quantities) {
      numbers.insert(quantity.name);
      for (const Quantity& source : sources_of(book, quantity)) numbers.insert(source.name);
    }
  }
  return overview_of_names(book, numbers, rules);
}

}  // namespace opengdd
