#include "server/operations/balance.hpp"
#include "core/balance/wording.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

std::string number_lines(const NumberOverview& number, std::string_view answer_noun) {
  const Quantity& quantity = number.quantity;
  std::string heading(quantity.name);
  if (quantity.written) heading += " = " + format_readable(*quantity.written, Digits::Full);
  if (quantity.is_open && (number.follows.empty() || quantity.by_default))
    heading += quantity.written ? " (a guess)" : " (open, with no guess)";
  if (quantity.by_default)
    heading += fmt::format(" ({}: {})", answer_noun, format_readable(*quantity.by_default, Digits::Full));
  if (!number.follows.empty()) heading += fmt::format(" (follows by rule {})", number.follows);
  Quantity in_force = quantity;
  in_force.written = number.in_force.number;
  return '\n' + report_line("  {}", heading) + report_line("    {}", draw_gauge(in_force, number.safe)) +
         report_line("    {}", describe_safe_values(number.safe));
}

std::string_view label_of_rule(const RuleOverview& rule) {
  if (rule.state == RuleState::Invalid) return "invalid";
  if (rule.state == RuleState::Fails) return "broken";
  if (rule.outlook == Outlook::AlwaysHolds) return "proved";
  return rule.outlook == Outlook::Breakable ? "breakable" : "undecided";
}

std::string checks_text(const Overview& overview) {
  std::string failing;
  std::string skipping;
  for (const CheckTally& tally : overview.checks) {
    if (tally.fault) failing += '\n' + report_line("  {}: {}", tally.address_of(), tally.fault_words());
    for (const auto& [id, judgement] : tally.failures) {
      failing += '\n' + report_line("  {}: {}", tally.address_of(id), judgement.complaint.headline);
      for (const std::string& line : judgement.complaint.lines) failing += report_line("    {}", line);
    }
    if (tally.skipped.empty()) continue;
    skipping += '\n' + report_line("  {}: Check \"{}\"", tally.address_of(), tally.check->name) +
                report_line("    {}", tally.skipping_words());
  }
  return (failing.empty() ? "" : "\nFalse checks\n" + failing) +
         (skipping.empty() ? "" : "\nChecks that skip records\n" + skipping);
}

std::string overview_text(const Overview& overview, std::string_view answer_noun) {
  std::string text = overview.numbers.empty() ? "No number is ranged or open.\n" : "Numbers\n";
  for (const NumberOverview& number : overview.numbers) text += number_lines(number, answer_noun);
  if (overview.rules.empty()) return text + "\nThere are no rules.\n";

  text += "\nRules\n";
  std::map<std::string_view, std::size_t> counts;
  for (const RuleOverview& rule : overview.rules) {
    ++counts[label_of_rule(rule)];
    text += '\n' + report_line("  {} ({})", rule.name, label_of_rule(rule)) + report_line("    {}", rule.line) +
            report_line("    {}", rule.summary);
  }
  std::vector<std::string> tallies;
  tallies.reserve(counts.size());
  for (const auto& [label, count] : counts) tallies.push_back(fmt::format("{} {}", count, label));
  return text + fmt::format("\n{}: {}.\n", count_of(overview.rules.size(), "rule"), join(tallies, ", "));
}

/// Fails when a rule or a check is false, or cannot be read.
class BalanceCommand final : public Command {
 public:
  std::string name() const override { return "balance"; }
  std::string summary() const override { return "Show each number's safe values, and which rules can be broken"; }
  std::vector<Parameter> parameters() override {
    return {folder_parameter(folder_), answer_parameter(answers_), {"--json", &wants_json_, "Print JSON"}};
  }

  int run(CommandContext& context) override {
    const Design design(context.require_package(folder_.value_or(".")).package());
    const TypedPairs answers = split_assignments(answers_);
    if (const auto rejected = rejected_answers(design, answers); !rejected.empty()) return context.refuse(rejected);
    const auto [move, book, overview] = balance_of(design, {answers});
    if (wants_json_) {
      context.print(indented_json(wire::write(balance_report(design, overview, answers))));
    } else if (overview) {
      context.print(overview_text(*overview, answers_.empty() ? "default answer" : "answer") + checks_text(*overview));
    } else {
      context.print_error(overview.error().reason);
    }
    const auto is_bad = [](const RuleOverview& rule) {
      return rule.state == RuleState::Fails || rule.state == RuleState::Invalid;
    };
    const bool is_sound = overview && std::ranges::none_of(overview->rules, is_bad) &&
                          std::ranges::all_of(overview->checks, &CheckTally::is_sound);
    return is_sound ? kExitSuccess : kExitFailure;
  }

 private:
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  bool wants_json_ = false;
};

}  // namespace

std::unique_ptr<Command> balance_command() { return std::make_unique<BalanceCommand>(); }

}  // namespace opengdd
