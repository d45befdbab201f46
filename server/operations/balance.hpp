#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "core/balance/overview.hpp"
#include "core/balance/sliders.hpp"
#include "core/balance/solver/solve.hpp"
#include "protocol/wire/fields.hpp"

namespace opengdd {

/// What is wrong with these answers. The operations below take only answers that have passed.
std::vector<Failure> rejected_answers(const Design& design, const TypedPairs& answers);

struct BalanceRequest {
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

constexpr auto describe(wire::Of<Option> /*type*/) {
  return wire::object("Option", wire::field("id", &Option::id), wire::field("label", &Option::label));
}

constexpr auto describe(wire::Of<RuleOverview> /*type*/) {
  using wire::field;
  const auto witness = [](const RuleOverview& rule) {
    return rule.outlook == Outlook::Breakable ? std::optional(rule.witness) : std::nullopt;
  };
  return wire::object("BalanceRule", field("name", &RuleOverview::name), field("line", &RuleOverview::line),
                      field("state", &RuleOverview::state).one_of("holds|fails|waits|invalid"),
                      field("outlook", &RuleOverview::outlook).one_of("always-holds|breakable|undecided"),
                      field("witness", witness), field("summary", &RuleOverview::summary));
}

namespace api {

using wire::field, wire::object, wire::optional_field;

struct Stretch {
  std::optional<double> low;
  std::optional<double> high;
  std::optional<std::string_view> low_rule;
  std::optional<std::string_view> high_rule;
  static constexpr auto kWire =
      object("Stretch", field("low", &Stretch::low, "A null end has no bound."), field("high", &Stretch::high),
             field("lowRule", &Stretch::low_rule), field("highRule", &Stretch::high_rule));
};

struct Scale {
  double low = 0;
  double high = 0;
  double step = 0;
  static constexpr auto kWire =
      object("Scale", field("low", &Scale::low), field("high", &Scale::high), field("step", &Scale::step));
};

struct SetBy {
  std::string_view question;
  std::optional<std::string_view> option;
  bool is_typed = false;
  static constexpr auto kWire = object("SetBy", field("question", &SetBy::question), field("option", &SetBy::option),
                                       field("isTyped", &SetBy::is_typed));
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
  static constexpr auto kWire =
      object("BalanceNumber", field("key", &Slider::key, "A key, or the address of an open record field."),
             field("kind", &Slider::kind).one_of("ranged|open"), field("value", &Slider::value, "The number in force."),
             field("written", &Slider::written), field("default", &Slider::by_default),
             field("setBy", &Slider::set_by, "The answer that it comes from, which is then what a slider edits."),
             field("isWhole", &Slider::is_whole), field("follows", &Slider::follows, "The rule that is its formula."),
             field("range", &Slider::range), field("scale", &Slider::scale), field("safe", &Slider::safe),
             field("isSafe", &Slider::is_safe), field("rules", &Slider::rules), field("summary", &Slider::summary));
};

struct Prompt {
  std::string_view id;
  std::string_view prompt;
  std::vector<Option> options;
  std::variant<std::string, double> by_default;
  static constexpr auto kWire = object("Question", field("id", &Prompt::id), field("prompt", &Prompt::prompt),
                                       field("options", &Prompt::options, "None when the answer is a number."),
                                       field("default", &Prompt::by_default));
};

struct FalseCheck {
  std::string record;
  std::string name;
  std::string summary;
  static constexpr auto kWire = object("FalseCheck", field("record", &FalseCheck::record),
                                       field("name", &FalseCheck::name), field("summary", &FalseCheck::summary));
};

struct SkippedCheck {
  std::string_view collection;
  std::string_view name;
  std::vector<std::string_view> records;
  std::string summary;
  static constexpr auto kWire =
      object("SkippedCheck", field("collection", &SkippedCheck::collection), field("name", &SkippedCheck::name),
             field("records", &SkippedCheck::records), field("summary", &SkippedCheck::summary));
};

struct Balance {
  std::optional<std::string> problem;
  std::vector<Prompt> questions;
  std::vector<RuleOverview> rules;
  std::vector<Slider> numbers;
  std::vector<FalseCheck> false_checks;
  std::vector<SkippedCheck> skipped_checks;
  static constexpr auto kWire =
      object("Balance", field("problem", &Balance::problem, "Why there is no picture."),
             field("questions", &Balance::questions, "Those that can set a number."), field("rules", &Balance::rules),
             field("numbers", &Balance::numbers), field("falseChecks", &Balance::false_checks),
             field("skippedChecks", &Balance::skipped_checks));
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
  static constexpr auto kWire =
      object("Solved", field("status", &Solved::status).one_of("holds|solved|conflict|undecided"),
             field("summary", &Solved::summary), optional_field("changes", &Solved::changes),
             optional_field("guesses", &Solved::guesses, "For open numbers that have no guess, and are left so."),
             optional_field("conflict", &Solved::conflict), optional_field("isMinimal", &Solved::is_minimal),
             optional_field("cannotKeep", &Solved::cannot_keep), optional_field("locks", &Solved::locks),
             optional_field("counts", &Solved::counts));
};

}  // namespace api

api::Balance balance_report(const Design& design, const Result<Overview>& overview, const TypedPairs& answers);
api::Solved solution_report(const View& view, const Solution& solution);

}  // namespace opengdd
