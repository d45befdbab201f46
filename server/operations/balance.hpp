#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "core/balance/overview.hpp"
#include "core/balance/sliders.hpp"
#include "core/balance/solver/solve.hpp"
#include "protocol/wire/fields.hpp"

namespace opengdd {

struct BalanceRequest {
  /// They must have passed check_answers.
  TypedPairs answers;
  /// Numbers to reason with in place of the written ones. The overview then has only what they affect.
  std::optional<NumbersByName> supposed;
};

/// Valid until the package changes.
struct BalanceOutcome {
  /// What the supposed numbers move.
  SliderMove move;
  /// The overview points into it.
  std::unique_ptr<RuleBook> book;
  Result<Overview> overview;
};

BalanceOutcome balance_of(const Design& design, const BalanceRequest& request, const Cancellation& cancellation = {});

// What `balance --json` and `solve --json` print, and their requests answer. Each is valid until the package changes.

constexpr auto describe(wire::Of<Option> /*type*/) { return WIRE_OBJECT(Option, id, label); }

constexpr auto describe(wire::Of<RuleOverview> /*type*/) {
  const auto witness = [](const RuleOverview& rule) {
    return rule.outlook == Outlook::Breakable ? std::optional(rule.witness) : std::nullopt;
  };
  return WIRE_OBJECT(RuleOverview, name, line, state | one_of("holds|fails|waits|invalid"),
                     outlook | one_of("always-holds|breakable|undecided"), summary,
                     false_under | kOptional | "The presets that break it, as in `difficulty=hard`. None in a trial.")
      .with("witness", witness)
      .named("BalanceRule");
}

constexpr auto describe(wire::Of<CheckOverview> /*type*/) {
  const auto collection = [](const CheckOverview& check) {
    return check.tally.collection.empty() ? std::nullopt : std::optional(check.tally.collection);
  };
  return WIRE_OBJECT(CheckOverview, name, line, file, line_number, state | one_of("holds|fails|waits|invalid"),
                     outlook | one_of("always-holds|breakable|undecided") | "Null in a trial.", summary,
                     false_under | "The presets that break it, as in `difficulty=hard`. None in a trial.")
      .with("collection", collection)
      .named("BalanceCheck");
}

constexpr auto describe(wire::Of<PresetValue> /*type*/) { return WIRE_OBJECT(PresetValue, text, number); }

constexpr auto describe(wire::Of<PresetOverview> /*type*/) {
  return WIRE_OBJECT(PresetOverview, question, option, label, is_chosen, figures | "One for each figure.",
                     failing | "The rules, checks and results of formulas that fail.")
      .named("BalancePreset");
}

namespace api {

/// A text, or a number.
struct TypedAnswer {
  std::string text;
  static constexpr wire::ByHand kWire{"string"};
};
void from_json(const nlohmann::json& json, TypedAnswer& answer);
TypedPairs pairs_of(const std::map<std::string, TypedAnswer>& answers);

struct Stretch {
  std::optional<double> low;
  std::optional<double> high;
  std::optional<std::string_view> low_rule;
  std::optional<std::string_view> high_rule;
  WIRE(Stretch, low | "A null end has no bound.", high, low_rule, high_rule);
};

struct Scale {
  double low = 0;
  double high = 0;
  double step = 0;
  WIRE(Scale, low, high, step);
};

struct SetBy {
  std::string_view question;
  std::optional<std::string_view> option;
  bool is_typed = false;
  WIRE(SetBy, question, option, is_typed);
};

struct Slider {
  std::string key;
  std::string_view kind;
  std::optional<double> value;
  std::optional<double> written;
  std::optional<double> by_default;
  std::optional<SetBy> set_by;
  bool is_whole = false;
  std::optional<std::string_view> follows;
  std::optional<std::pair<double, double>> range;
  Scale scale;
  std::vector<Stretch> safe;
  std::optional<bool> is_safe;
  std::vector<std::string_view> rules;
  std::string summary;
  WIRE(Slider, key | "A key, or the address of an open record field.", kind | one_of("ranged|open"),
       value | "The number in force.", written, by_default | named("default"),
       set_by | "The answer that it comes from, which is then what a slider edits.", is_whole,
       follows | "The rule that is its formula.", range, scale, safe, is_safe, rules, summary)
      .named("BalanceNumber");
};

struct Prompt {
  std::string_view id;
  std::string_view prompt;
  std::vector<Option> options;
  std::variant<std::string, double> by_default;
  WIRE(Prompt, id, prompt, options | "None when the answer is a number.", by_default | named("default"))
      .named("Question");
};

struct FalseCheck {
  std::string record;
  std::string name;
  std::string summary;
  WIRE(FalseCheck, record, name, summary);
};

struct SkippedCheck {
  std::string_view collection;
  std::string_view name;
  std::vector<std::string_view> records;
  std::string summary;
  WIRE(SkippedCheck, collection, name, records, summary);
};

struct Figure {
  std::string_view name;
  std::string line;
  std::string_view file;
  std::size_t line_number = 0;
  std::string text;
  std::optional<double> number;

  WIRE(Figure, name, line | "Its formula.", file, line_number | "From 1.",
       text | "Its value for people, or why it has none.", number)
      .named("BalanceFigure");
};

struct Balance {
  std::optional<std::string> problem;
  std::vector<Prompt> questions;
  std::vector<RuleOverview> rules;
  std::vector<Slider> numbers;
  std::vector<FalseCheck> false_checks;
  std::vector<SkippedCheck> skipped_checks;
  std::vector<Figure> figures;
  std::vector<CheckOverview> checks;
  std::vector<PresetOverview> presets;
  std::vector<FalseCheck> wrong_results;
  std::vector<FalseCheck> wrong_under_presets;
  WIRE(Balance, problem | "Why there is no picture.", questions | "Those that can set a number.", rules, numbers,
       false_checks | "For each record that fails one.", skipped_checks, figures, checks,
       presets | "The build with each option in turn, and the other answers as they are.",
       wrong_results |
           "The stored and open results that are stale or cannot be used, each with its address as `record`.",
       wrong_under_presets | "The results that another preset cannot use, so that its build cannot be exported.");
};

/// As it would stand in a file, since some readers tell 2 from 2.0.
struct FileNumber {
  double number = 0;
  static constexpr wire::ByHand kWire{"number"};
};
void to_json(nlohmann::json& json, FileNumber number);

struct Solved {
  std::string_view status;
  std::string summary;
  std::optional<std::map<std::string, FileNumber>> changes;
  std::map<std::string, FileNumber> guesses;
  std::optional<std::set<std::string>> conflict;
  std::optional<bool> is_minimal;
  std::vector<std::string> cannot_keep;
  std::vector<std::string> locks;
  std::vector<std::string> counts;
  std::map<std::string, std::vector<std::string>> false_under;
  WIRE(Solved, status | one_of("holds|solved|conflict|undecided"), summary, changes | kOptional,
       guesses | kOptional | "For open numbers that have no guess, and are left so.", conflict | kOptional,
       is_minimal | kOptional, cannot_keep | kOptional, locks | kOptional, counts | kOptional,
       false_under | kOptional | "What other presets still break, each with those presets, as in `difficulty=hard`.");
};

}  // namespace api

std::vector<api::Prompt> questions_that_set_numbers(const Design& design);
api::Balance balance_report(const Design& design, const Result<Overview>& overview, const TypedPairs& answers);

struct SolveOutcome {
  api::Solved report;
  /// The report for people.
  Explanation text;
  /// Empty unless numbers were found.
  Change change;
  /// Whether the rules hold once that change is made.
  bool is_met = false;
};

/// Fails for an answer that the design does not take, and for a lock that names no number.
Result<SolveOutcome> plan_solve(const Design& design, const TypedPairs& answers, const Locks& locks,
                                const Cancellation& cancellation = {});

}  // namespace opengdd
