#include <fmt/format.h>

#include <algorithm>

#include "core/balance/wording.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "server/operations/balance.hpp"
#include "server/operations/views/views.hpp"

// Each entry's line starts with its name, which is how balance_actions.cpp knows what the cursor is on.

namespace opengdd::views {
namespace {

constexpr std::size_t kLongestSummary = 200;

struct BalanceEntry {
  std::vector<std::string> cells;
  /// By cell. Those that it does not reach are plain.
  std::vector<std::optional<Style>> styles;
  /// Indented lines under it.
  std::vector<std::string> details;
};

void add_section(TextView& drawn, std::string_view heading, const std::vector<BalanceEntry>& entries,
                 const std::vector<Align>& aligns = {}) {
  if (entries.empty()) return;
  if (drawn.lines > 0) drawn.add_line("");
  drawn.add_line(heading, Style::Heading);
  std::vector<std::vector<std::string>> rows;
  for (const BalanceEntry& entry : entries) {
    std::ranges::transform(entry.cells, std::back_inserter(rows.emplace_back()), one_line);
    rows.back().front().insert(0, "  ");
  }
  auto entry = entries.begin();
  for (const AlignedLine& line : align_columns(rows, aligns)) {
    drawn.add_line(line.text);
    for (std::size_t cell = 0; cell < entry->styles.size(); ++cell) {
      if (const auto style = entry->styles[cell]) drawn.highlight(line.cells[cell], *style);
    }
    for (const std::string& detail : entry->details) drawn.add_line("      " + detail);
    ++entry;
  }
}

std::string reading_text(const Reading& reading, bool is_result) {
  if (!reading.number) return "?";
  return format_readable(*reading.number, is_result || reading.is_computed() ? Digits::Brief : Digits::Full);
}

BalanceEntry number_entry(const NumberOverview& number, const std::map<std::string_view, KeySetter>& setters,
                          const ViewState& view) {
  const Quantity in_force = number.as_built();
  const std::string name(in_force.name);
  const std::string gauge = draw_gauge(in_force, number.safe);
  std::vector<std::string> notes;
  if (view.locks.contains(name)) notes.emplace_back("Locked.");
  if (const auto setter = setters.find(name); setter != setters.end()) {
    const auto& [question, option, place] = setter->second;
    notes.push_back(fmt::format("Set by {}{}{}.", question, option.empty() ? "" : "=", option));
  } else if (in_force.is_open && number.follows.empty()) {
    notes.emplace_back(in_force.written ? "A guess." : "No guess yet.");
  }
  notes.push_back(number.follows.empty() ? describe_safe_values(number.safe)
                                         : fmt::format("Follows by rule `{}`.", number.follows));
  const bool is_safe = !in_force.written || number.safe.contains(*in_force.written);
  return {{name, reading_text(number.in_force, !number.follows.empty()), std::string(before(gauge, ' ')),
           std::string(before(after(gauge, ' '), ' ')), std::string(after_last(gauge, ' ')), join(notes, " ")},
          {Style::Name,
           {},
           Style::Faint,
           is_safe ? Style::Good : Style::Bad,
           Style::Faint,
           view.locks.contains(name) ? Style::Heading : Style::Faint}};
}

/// The keys that have no gauge. They are the levers of a design whose balance is in formulas.
std::vector<BalanceEntry> decided_entries(const Design& design, const Overview& overview) {
  std::set<std::string_view> gauged;
  for (const NumberOverview& number : overview.numbers) gauged.insert(number.quantity.name);
  std::vector<BalanceEntry> entries;
  for (const std::string_view key : keys_of(design)) {
    if (gauged.contains(key) || formula_for(design, key) != nullptr) continue;
    const auto source = what_computes(design, key);
    entries.push_back({{std::string(key), reading_text(default_build(design).read(key), source.has_value()),
                        source ? fmt::format("Follows by {}.", *source) : ""},
                       {Style::Name, {}, Style::Faint}});
  }
  return entries;
}

/// Its name and its state, and under them the presets that break it.
BalanceEntry state_entry(const RuleOverview& rule) {
  constexpr std::array kStates{"holds", "FALSE", "waits", "invalid"};
  BalanceEntry entry{{std::string(rule.name), kStates.at(static_cast<std::size_t>(rule.state))},
                     {Style::Name, rule.is_sound() ? Style::Good : Style::Bad}};
  const auto presets = describe_false_under(rule.false_under);
  if (presets && rule.is_sound()) entry.details.push_back(*presets);
  return entry;
}

BalanceEntry rule_entry(const Build& build, const RuleOverview& rule) {
  const Judgement judgement = telling_judgement(build, rule.name);
  const std::string sides =
      judgement.lack ? "" : both_sides(find_rule(build.view(), rule.name)->comparison, judgement.result);
  std::string outlook = rule.outlook == Outlook::AlwaysHolds ? "proved" : "";
  if (rule.outlook == Outlook::Breakable && rule.is_sound()) outlook = "breakable";
  BalanceEntry entry = state_entry(rule);
  entry.cells.insert(entry.cells.end(), {sides, outlook, rule.line});
  entry.styles.insert(entry.styles.end(), {std::nullopt, Style::Faint, Style::Faint});
  if (!rule.is_sound()) entry.details.push_back(rule.summary);
  return entry;
}

BalanceEntry check_entry(const CheckOverview& check) {
  constexpr std::size_t kMostFailures = 10;
  const CheckTally& tally = check.tally;
  BalanceEntry entry = state_entry(check);
  entry.styles.emplace_back(Style::Faint);
  std::string& subject = entry.cells.emplace_back();
  if (tally.fault) {
    entry.details.push_back(check.summary);
  } else if (tally.collection.empty()) {
    subject = check.line;
    if (!tally.failures.empty()) entry.details.push_back(tally.failures.front().judgement.reason());
  } else {
    subject = fmt::format("for {} of {} in {}", tally.failures.empty() ? tally.held : tally.failures.size(),
                          tally.held + tally.failures.size() + tally.skipped.size(), tally.address_of());
    for (const auto& [id, judgement] : std::span(tally.failures).first(std::min(tally.failures.size(), kMostFailures)))
      entry.details.push_back(fmt::format("{}  {}", tally.address_of(id), judgement.reason()));
  }
  return entry;
}

BalanceEntry figure_entry(const FigureOverview& figure) {
  const auto& [formula, result] = figure;
  BalanceEntry entry{{formula.line->name, result.lack ? "?" : shortened(result.text()), formula.line->result_words()},
                     {Style::Name, {}, Style::Faint}};
  if (result.lack) entry.details.push_back(result.text());
  return entry;
}

std::string verdict_on(const Overview& overview) {
  std::vector<std::string_view> names;
  const auto add = [&](const RuleOverview& each) {
    if (!each.is_sound()) names.push_back(each.name);
  };
  std::ranges::for_each(overview.rules, add);
  std::ranges::for_each(overview.checks, add);
  if (!names.empty()) return fmt::format("{} FALSE: {}", names.size(), shortened(join(names, ", ")));
  return "None false";
}

}  // namespace

std::optional<std::string> what_computes(const Design& design, std::string_view name) {
  if (const FormulaLine* line = formula_for(design, name)) return fmt::format("the formula `{}`", line->name);
  const auto quantity = quantity_of(design, name);
  const auto formula = quantity ? default_build(design).formulas().of(*quantity) : std::nullopt;
  return formula ? std::optional(fmt::format("rule `{}`", formula->rule_name)) : std::nullopt;
}

Result<TextView> draw_balance(const ViewContext& context, const ViewState& view) {
  const TypedPairs answers = answers_in_force(context.design);
  const auto [move, book, overview] = balance_of(context.folder.package(), {answers}, context.cancellation);
  TextView drawn{"balance"};
  if (!overview) {
    drawn.add_line(overview.error().reason, Style::Bad);
    return drawn;
  }
  const auto setters = setters_under(context.design, answers);
  std::vector<BalanceEntry> numbers;
  std::vector<BalanceEntry> rules;
  std::vector<BalanceEntry> checks;
  std::vector<BalanceEntry> figures;
  std::ranges::transform(overview->numbers, std::back_inserter(numbers),
                         [&](const NumberOverview& number) { return number_entry(number, setters, view); });
  std::ranges::transform(overview->rules, std::back_inserter(rules), std::bind_front(rule_entry, book->build()));
  std::ranges::transform(overview->checks, std::back_inserter(checks), check_entry);
  std::ranges::transform(overview->figures, std::back_inserter(figures), figure_entry);
  add_section(drawn, "Numbers", numbers, {Align::Left, Align::Right, Align::Right});
  add_section(drawn, "Decided numbers", decided_entries(context.design, *overview), {Align::Left, Align::Right});
  add_section(drawn, "Rules", rules);
  add_section(drawn, "Checks", checks);
  add_section(drawn, "Figures", figures, {Align::Left, Align::Right});
  if (drawn.lines == 0) drawn.add_line("This design has no numbers yet.");
  // The figures are often off the screen while a number is nudged.
  drawn.summary = verdict_on(*overview);
  for (const BalanceEntry& figure : figures) {
    if (is_number(figure.cells[1]) && drawn.summary.size() < kLongestSummary)
      drawn.summary += fmt::format(" · {} {}", figure.cells[0], figure.cells[1]);
  }
  return drawn;
}

}  // namespace opengdd::views
