#include "server/workspace/balance_json.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "core/balance/counts.hpp"
#include "core/balance/number_line.hpp"
#include "core/balance/sliders.hpp"
#include "core/balance/solver/wording.hpp"
#include "core/balance/wording.hpp"
#include "core/model/questions.hpp"
#include "core/model/value.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

template <typename Value>
nlohmann::json or_null(const std::optional<Value>& value) {
  return value ? nlohmann::json(*value) : nlohmann::json();
}

template <typename Value>
nlohmann::json null_unless(bool is_there, const Value& value) {
  return is_there ? nlohmann::json(value) : nlohmann::json();
}

nlohmann::json stretch_json(const SafeStretch& stretch) {
  return {{"low", null_unless(!stretch.is_endless_below, stretch.shown.low)},
          {"high", null_unless(!stretch.is_endless_above, stretch.shown.high)},
          {"lowRule", null_unless(!stretch.is_endless_below && !stretch.low_rule.empty(), stretch.low_rule)},
          {"highRule", null_unless(!stretch.is_endless_above && !stretch.high_rule.empty(), stretch.high_rule)}};
}

nlohmann::json setter_json(const KeySetter& setter) {
  return {{"question", setter.question},
          {"option", null_unless(!setter.option.empty(), setter.option)},
          {"isTyped", !setter.place}};
}

nlohmann::json number_json(const View& view, const NumberOverview& number,
                           const std::map<std::string_view, KeySetter>& setters) {
  Quantity quantity = number.quantity;
  quantity.written = number.in_force.number;
  const auto setter = setters.find(quantity.name);
  const Range scale = scale_of(quantity, number.safe);
  nlohmann::json safe = nlohmann::json::array();
  for (const SafeStretch& stretch : number.safe.stretches) safe.push_back(stretch_json(stretch));
  return {{"key", quantity.name},
          {"isWhole", quantity.must_be_whole},
          {"follows", null_unless(!number.follows.empty(), number.follows)},
          {"kind", quantity.is_open ? "open" : "ranged"},
          {"value", or_null(quantity.written)},
          {"written", or_null(quantity_of(view, quantity.name)->written)},
          {"setBy", setter == setters.end() ? nlohmann::json() : setter_json(setter->second)},
          {"default", or_null(quantity.by_default)},
          {"range", null_unless(quantity.range.has_value(), std::array{scale.low, scale.high})},
          {"scale",
           {{"low", scale.low},
            {"high", scale.high},
            {"step", is_count(view, quantity) ? 1 : decimal_step_for(scale.high - scale.low)}}},
          {"safe", std::move(safe)},
          {"isSafe", null_unless(quantity.written.has_value(), number.safe.contains(quantity.written.value_or(0)))},
          {"rules", number.rules},
          {"summary", describe_safe_values(number.safe)}};
}

nlohmann::json rule_json(const RuleOverview& rule) {
  // In the order of the two enumerations.
  constexpr std::array kStates{"holds", "fails", "waits", "invalid"};
  constexpr std::array kOutlooks{"always-holds", "breakable", "undecided"};
  return {{"name", rule.name},
          {"line", rule.line},
          {"state", kStates.at(static_cast<std::size_t>(rule.state))},
          {"outlook",
           rule.outlook ? nlohmann::json(kOutlooks.at(static_cast<std::size_t>(*rule.outlook))) : nlohmann::json()},
          {"witness", null_unless(rule.outlook == Outlook::Breakable, rule.witness)},
          {"summary", rule.summary}};
}

/// Those that can set a number.
nlohmann::json questions_json(const Design& design) {
  nlohmann::json list = nlohmann::json::array();
  for (const Question& question : questions_of(design)) {
    nlohmann::json options = nlohmann::json::array();
    for (const Option& option : question.options) options.push_back({{"id", option.id}, {"label", option.label}});
    if (question.key.empty() &&
        std::ranges::all_of(question.options, [](const Option& each) { return each.sets.empty(); }))
      continue;
    const Value& fallback = question.default_answer;
    list.push_back(
        {{"id", question.id},
         {"prompt", question.prompt},
         {"options", std::move(options)},
         {"default", fallback.is_number() ? nlohmann::json(fallback.number()) : nlohmann::json(fallback.text())}});
  }
  return list;
}

nlohmann::json conflict_json(const Conflict& conflict) {
  std::set<std::string> rules;
  std::vector<std::string> kept;
  for (const Requirement& requirement : conflict.requirements) {
    if (requirement.kind == Requirement::Kind::Rule) rules.insert(requirement.name);
    if (!requirement.is_goal()) kept.push_back(describe_requirement(requirement));
  }
  nlohmann::json json{{"conflict", rules}, {"isMinimal", conflict.is_minimal}};
  if (!kept.empty()) json["cannotKeep"] = kept;
  if (!conflict.locks.empty()) json["locks"] = conflict.locks;
  if (!conflict.counts.empty()) json["counts"] = conflict.counts;
  return json;
}

}  // namespace

nlohmann::json balance_json(const Design& design, const Overview& overview, const TypedPairs& answers) {
  const auto setters = setters_under(design, answers);
  nlohmann::json numbers = nlohmann::json::array();
  nlohmann::json rules = nlohmann::json::array();
  for (const NumberOverview& number : overview.numbers) numbers.push_back(number_json(design, number, setters));
  for (const RuleOverview& rule : overview.rules) rules.push_back(rule_json(rule));
  nlohmann::json checks = nlohmann::json::array();
  nlohmann::json skipping = nlohmann::json::array();
  for (const CheckTally& tally : overview.checks) {
    const std::string& name = tally.check->name;
    if (tally.fault)
      checks.push_back({{"record", tally.address_of()}, {"name", name}, {"summary", tally.fault_words()}});
    for (const auto& [id, judgement] : tally.failures)
      checks.push_back({{"record", tally.address_of(id)}, {"name", name}, {"summary", judgement.complaint.text()}});
    if (tally.skipped.empty()) continue;
    skipping.push_back({{"collection", tally.collection},
                        {"name", name},
                        {"records", tally.skipped},
                        {"summary", tally.skipping_words()}});
  }
  return {{"problem", overview.failure ? nlohmann::json(overview.failure->reason) : nlohmann::json()},
          {"questions", questions_json(design)},
          {"numbers", std::move(numbers)},
          {"rules", std::move(rules)},
          {"falseChecks", std::move(checks)},
          {"skippedChecks", std::move(skipping)}};
}

nlohmann::json solution_json(const View& view, const Solution& solution) {
  // A whole number is written as one, since some readers tell 2 from 2.0.
  const auto numbers_json = [](const NumbersByName& numbers) {
    nlohmann::json json = nlohmann::json::object();
    for (const auto& [name, number] : numbers) json[name] = nlohmann::json::parse(format_number(number));
    return json;
  };
  nlohmann::json json{{"status", name_of(solution.status)}, {"summary", describe_solution(view, solution).headline}};
  if (solution.status == Solution::Status::Solved) json["changes"] = numbers_json(solution.changes);
  if (!solution.guesses.empty()) json["guesses"] = numbers_json(solution.guesses);
  if (solution.status == Solution::Status::Conflict) json.update(conflict_json(solution.conflict));
  return json;
}

}  // namespace opengdd
