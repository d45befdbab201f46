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
  return '\n' + report_line("  {}", heading) + report_line("    {}", draw_gauge(number.as_built(), number.safe)) +
         report_line("    {}", describe_safe_values(number.safe));
}

std::string_view label_of(const RuleOverview& rule) {
  if (rule.state == RuleState::Invalid) return "invalid";
  if (rule.state == RuleState::Fails) return "broken";
  if (rule.outlook == Outlook::AlwaysHolds) return "proved";
  return rule.outlook == Outlook::Breakable ? "breakable" : "undecided";
}

/// Also for a check, which may be of a collection.
std::string rule_lines(const RuleOverview& rule, std::string_view collection = {}) {
  const auto presets = describe_false_under(rule.false_under, rule.summary);
  return '\n' +
         report_line("  {}{}{} ({})", rule.name, collection.empty() ? "" : " of collections.", collection,
                     label_of(rule)) +
         report_line("    {}", rule.line) + report_line("    {}", rule.summary) +
         (presets ? report_line("    {}", *presets) : "");
}

std::string headed(std::string_view heading, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", heading, body);
}

std::string rules_text(const Overview& overview) {
  std::string text;
  for (const RuleOverview& rule : overview.rules) text += rule_lines(rule);
  return headed("Rules", text);
}

/// A row for each figure, and a column for each preset.
std::string figures_text(const Overview& overview) {
  if (overview.figures.empty()) return "";
  std::vector<std::vector<std::string>> rows(1, std::vector<std::string>(2));
  for (const auto& [formula, result] : overview.figures)
    rows.push_back({one_line(formula.line->name), one_line(result.text())});
  for (const PresetOverview& preset : overview.presets) {
    if (preset.is_chosen) continue;
    rows.front().push_back(one_line(fmt::format("{}={}", preset.question, preset.option)));
    for (std::size_t i = 0; i < preset.figures.size(); ++i) rows[i + 1].push_back(one_line(preset.figures[i].text));
  }
  if (overview.presets.empty()) rows.erase(rows.begin());
  std::string text = "\nFigures\n\n";
  for (const AlignedLine& line : align_columns(rows)) text += report_line("  {}", line.text);
  return text;
}

std::string results_text(const std::vector<WrongResult>& results) {
  std::string text;
  for (const WrongResult& result : results) text += report_line("  {}", result.complaint.headline);
  return text;
}

std::string checks_text(const Overview& overview) {
  std::string sound;
  std::string failing;
  std::string skipping;
  for (const CheckOverview& check : overview.checks) {
    const CheckTally& tally = check.tally;
    if (check.is_sound()) sound += rule_lines(check, tally.collection);
    if (tally.fault) failing += '\n' + report_line("  {}: {}", tally.address_of(), tally.fault_words());
    for (const auto& [id, judgement] : tally.failures) {
      failing += '\n' + report_line("  {}: {}", tally.address_of(id), judgement.complaint.headline);
      for (const std::string& line : judgement.complaint.lines) failing += report_line("    {}", line);
    }
    if (tally.skipped.empty() || tally.collection.empty()) continue;
    skipping += '\n' + report_line("  {}: Check \"{}\"", tally.address_of(), tally.check->name) +
                report_line("    {}", tally.skipping_words());
  }
  return headed("Checks", sound) + headed("False checks", failing) +
         headed("Stale or unusable results\n", results_text(overview.wrong_results)) +
         headed("Results that another preset cannot use\n", results_text(overview.wrong_under_presets)) +
         headed("Checks that skip records", skipping);
}

std::string overview_text(const Overview& overview, std::string_view answer_noun) {
  std::string text = overview.numbers.empty() ? "No number is ranged or open.\n" : "Numbers\n";
  for (const NumberOverview& number : overview.numbers) text += number_lines(number, answer_noun);
  if (overview.rules.empty()) return text + "\nThere are no rules.\n";

  text += rules_text(overview);
  std::map<std::string_view, std::size_t> counts;
  for (const RuleOverview& rule : overview.rules) ++counts[label_of(rule)];
  std::vector<std::string> tallies;
  tallies.reserve(counts.size());
  for (const auto& [label, count] : counts) tallies.push_back(fmt::format("{} {}", count, label));
  return text + fmt::format("\n{}: {}.\n", count_of(overview.rules.size(), "rule"), join(tallies, ", "));
}

/// Leaves the rules and the checks that are false or unreadable, also under another preset, and the wrong results.
void keep_failing(Overview& overview) {
  const auto is_well = [](const RuleOverview& each) { return each.is_sound() && each.false_under.empty(); };
  std::erase_if(overview.rules, is_well);
  std::erase_if(overview.checks, is_well);
  for (CheckOverview& check : overview.checks) check.tally.skipped.clear();
  overview.numbers.clear();
  overview.figures.clear();
  overview.presets.clear();
}

/// Fails when a rule or a check is false or cannot be read, or a stored result is stale.
class BalanceCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {folder_parameter(),
            answer_parameter(),
            {"--failing", &wants_failing_, "Print only what is false"},
            json_parameter()};
  }

  int run(CommandContext& context) override {
    const Design design(context.require_package(folder_path()).package());
    const TypedPairs answers = typed_answers();
    if (const auto valid = check_answers(design, answers); !valid) return context.refuse(valid.error());
    auto [move, book, overview] = balance_of(design, {answers});
    if (wants_failing_ && overview) keep_failing(*overview);
    if (wants_json()) {
      context.print(indented_json(wire::write(balance_report(design, overview, answers))));
    } else if (!overview) {
      context.print_error(overview.error().reason);
    } else if (wants_failing_) {
      const std::string text = rules_text(*overview) + checks_text(*overview);
      context.print(text.empty() ? "Nothing is false.\n" : text.substr(1));
    } else {
      context.print(overview_text(*overview, answers.empty() ? "default answer" : "answer") + figures_text(*overview) +
                    checks_text(*overview));
    }
    return overview && overview->is_sound() ? kExitSuccess : kExitFailure;
  }

 private:
  bool wants_failing_ = false;
};

}  // namespace

std::unique_ptr<Command> balance_command() { return std::make_unique<BalanceCommand>(); }

}  // namespace opengdd
