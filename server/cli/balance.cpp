#include "server/operations/balance.hpp"
#include "core/balance/wording.hpp"
#include "core/text/aligned_text.hpp"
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

std::string_view label_of(RuleState state, std::optional<Outlook> outlook) {
  if (state == RuleState::Invalid) return "invalid";
  if (state == RuleState::Fails) return "broken";
  if (outlook == Outlook::AlwaysHolds) return "proved";
  return outlook == Outlook::Breakable ? "breakable" : "undecided";
}

std::string rule_lines(const RuleOverview& rule) {
  return '\n' + report_line("  {} ({})", rule.name, label_of(rule.state, rule.outlook)) +
         report_line("    {}", rule.line) + report_line("    {}", rule.summary);
}

/// A row for each figure, and a column for each preset.
std::string figures_text(const api::Balance& report) {
  if (report.figures.empty()) return "";
  std::vector<std::vector<std::string>> rows;
  if (!report.presets.empty()) rows.emplace_back(2);
  for (const api::Preset& preset : report.presets) {
    if (!preset.is_chosen) rows.front().push_back(one_line(fmt::format("{}={}", preset.question, preset.option)));
  }
  for (std::size_t i = 0; i < report.figures.size(); ++i) {
    std::vector<std::string>& row =
        rows.emplace_back(std::vector{one_line(report.figures[i].name), one_line(report.figures[i].text)});
    for (const api::Preset& preset : report.presets) {
      if (!preset.is_chosen) row.push_back(one_line(preset.figures[i].text));
    }
  }
  std::string text = "\nFigures\n\n";
  for (const AlignedLine& line : align_columns(rows)) text += report_line("  {}", line.text);
  return text;
}

/// Those that are not false now.
std::string other_checks_text(const api::Balance& report) {
  std::string text;
  for (const api::CheckState& check : report.checks) {
    if (check.state == RuleState::Fails || check.state == RuleState::Invalid) continue;
    const std::string owner = check.collection ? fmt::format(" of collections.{}", *check.collection) : "";
    text += '\n' + report_line("  {}{} ({})", check.name, owner, label_of(check.state, check.outlook)) +
            report_line("    {}", check.line) + report_line("    {}", check.summary);
    if (check.false_under.size() > 1) text += report_line("    It is false with {}.", list_of(check.false_under, "or"));
  }
  return text.empty() ? "" : "\nChecks\n" + text;
}

std::string false_checks_text(const Overview& overview, bool only_failing) {
  std::string failing;
  std::string skipping;
  for (const CheckTally& tally : overview.checks) {
    if (tally.fault) failing += '\n' + report_line("  {}: {}", tally.address_of(), tally.fault_words());
    for (const auto& [id, judgement] : tally.failures) {
      failing += '\n' + report_line("  {}: {}", tally.address_of(id), judgement.complaint.headline);
      for (const std::string& line : judgement.complaint.lines) failing += report_line("    {}", line);
    }
    if (tally.skipped.empty() || tally.collection.empty() || only_failing) continue;
    skipping += '\n' + report_line("  {}: Check \"{}\"", tally.address_of(), tally.check->name) +
                report_line("    {}", tally.skipping_words());
  }
  std::string wrong;
  for (const WrongResult& result : overview.wrong_results) wrong += report_line("  {}", result.complaint.headline);
  return (failing.empty() ? "" : "\nFalse checks\n" + failing) +
         (wrong.empty() ? "" : "\nStale or unusable results\n\n" + wrong) +
         (skipping.empty() ? "" : "\nChecks that skip records\n" + skipping);
}

std::string overview_text(const Overview& overview, std::string_view answer_noun) {
  std::string text = overview.numbers.empty() ? "No number is ranged or open.\n" : "Numbers\n";
  for (const NumberOverview& number : overview.numbers) text += number_lines(number, answer_noun);
  if (overview.rules.empty()) return text + "\nThere are no rules.\n";

  text += "\nRules\n";
  std::map<std::string_view, std::size_t> counts;
  for (const RuleOverview& rule : overview.rules) {
    ++counts[label_of(rule.state, rule.outlook)];
    text += rule_lines(rule);
  }
  std::vector<std::string> tallies;
  tallies.reserve(counts.size());
  for (const auto& [label, count] : counts) tallies.push_back(fmt::format("{} {}", count, label));
  return text + fmt::format("\n{}: {}.\n", count_of(overview.rules.size(), "rule"), join(tallies, ", "));
}

/// Leaves the rules and the checks that are false or unreadable, also under another preset, and the wrong results.
void keep_failing(api::Balance& report) {
  const auto is_well = [](RuleState state) { return state == RuleState::Holds || state == RuleState::Waits; };
  std::erase_if(report.rules, [&](const RuleOverview& rule) { return is_well(rule.state); });
  std::erase_if(report.checks,
                [&](const api::CheckState& check) { return is_well(check.state) && check.false_under.empty(); });
  report.numbers.clear();
  report.figures.clear();
  report.presets.clear();
  report.skipped_checks.clear();
}

std::string failing_text(const api::Balance& report, const Overview& overview) {
  std::string text = report.rules.empty() ? "" : "\nRules\n";
  for (const RuleOverview& rule : report.rules) text += rule_lines(rule);
  text += other_checks_text(report) + false_checks_text(overview, true);
  return text.empty() ? "Nothing is false.\n" : text.substr(1);
}

/// Fails when a rule or a check is false or cannot be read, or a stored result is stale.
class BalanceCommand final : public Command {
 public:
  std::string name() const override { return "balance"; }
  std::string summary() const override { return "Show each number's safe values, and which rules can be broken"; }
  std::vector<Parameter> parameters() override {
    return {folder_parameter(folder_),
            answer_parameter(answers_),
            {"--failing", &wants_failing_, "Print only what is false"},
            {"--json", &wants_json_, "Print JSON"}};
  }

  int run(CommandContext& context) override {
    const Design design(context.require_package(folder_.value_or(".")).package());
    const TypedPairs answers = split_assignments(answers_);
    if (const auto valid = check_answers(design, answers); !valid) return context.refuse(valid.error());
    const auto [move, book, overview] = balance_of(design, {answers});
    api::Balance report = balance_report(design, overview, answers);
    if (wants_failing_) keep_failing(report);
    if (wants_json_) {
      context.print(indented_json(wire::write(report)));
    } else if (!overview) {
      context.print_error(overview.error().reason);
    } else if (wants_failing_) {
      context.print(failing_text(report, *overview));
    } else {
      context.print(overview_text(*overview, answers_.empty() ? "default answer" : "answer") + figures_text(report) +
                    other_checks_text(report) + false_checks_text(*overview, false));
    }
    return overview && is_sound(*overview) ? kExitSuccess : kExitFailure;
  }

 private:
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  bool wants_failing_ = false;
  bool wants_json_ = false;
};

}  // namespace

std::unique_ptr<Command> balance_command() { return std::make_unique<BalanceCommand>(); }

}  // namespace opengdd
