#include "server/commands/balance.hpp"

#include <nlohmann/json.hpp>

#include "core/balance/wording.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "server/balance_json.hpp"
#include "server/commands/command.hpp"

namespace opengdd {
namespace {

std::string number_lines(const NumberOverview& number) {
  const Quantity& quantity = number.quantity;
  std::string heading(quantity.name);
  if (quantity.written) heading += " = " + format_number(*quantity.written);
  if (quantity.is_open) heading += quantity.written ? " (a guess)" : " (open, with no guess)";
  if (quantity.by_default) heading += fmt::format(" (default answer: {})", format_number(*quantity.by_default));
  return fmt::format("\n  {}\n    {}\n    {}\n", heading, draw_gauge(quantity, number.safe),
                     describe_safe_values(number.safe));
}

std::string_view label_of_rule(const RuleOverview& rule) {
  if (rule.state == RuleState::Invalid) return "invalid";
  if (rule.state == RuleState::Fails) return "broken";
  if (rule.outlook == Outlook::AlwaysHolds) return "proved";
  return rule.outlook == Outlook::Breakable ? "breakable" : "undecided";
}

std::string overview_text(const Overview& overview) {
  std::string text = overview.numbers.empty() ? "No number is ranged or open.\n" : "Numbers\n";
  for (const NumberOverview& number : overview.numbers) text += number_lines(number);
  if (overview.rules.empty()) return text + "\nThere are no rules.\n";

  text += "\nRules\n";
  std::map<std::string_view, std::size_t> counts;
  for (const RuleOverview& rule : overview.rules) {
    ++counts[label_of_rule(rule)];
    text += fmt::format("\n  {} ({})\n    {}\n    {}\n", rule.name, label_of_rule(rule), rule.line, rule.summary);
  }
  std::vector<std::string> tallies;
  tallies.reserve(counts.size());
  for (const auto& [label, count] : counts) tallies.push_back(fmt::format("{} {}", count, label));
  return text + fmt::format("\n{}: {}.\n", count_of(overview.rules.size(), "rule"), join(tallies, ", "));
}

}  // namespace

int run_balance(const BalanceOptions& options) {
  const Overview overview = overview_of(require_package(options.folder));
  if (options.wants_json) {
    print(indented_json(balance_json(overview)));
  } else if (overview.problem.empty()) {
    print(printable(overview_text(overview)));
  } else {
    print_error(overview.problem);
  }
  const bool has_bad_rule = std::ranges::any_of(overview.rules, [](const RuleOverview& rule) {
    return rule.state == RuleState::Fails || rule.state == RuleState::Invalid;
  });
  return has_bad_rule || !overview.problem.empty() ? kExitFailure : kExitSuccess;
}

}  // namespace opengdd
