#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/balance/criteria.hpp"
#include "core/balance/proof.hpp"
#include "core/balance/safe_values.hpp"
#include "core/compute/judgements.hpp"

// The whole picture, for the `balance` command and the Balance view.

namespace opengdd {

/// A ranged or open tuning key, or an open record field, that no figure or column computes.
struct NumberOverview {
  Quantity quantity;
  SafeValues safe;
  std::vector<std::string_view> rules;
  /// The rule that is its formula, if it has one.
  std::string_view follows;
  /// What the build has. The safe values are those of this number.
  Reading in_force;

  /// With that number in the place of the written one.
  Quantity as_built() const;
};

/// A rule or a check with the present numbers. It waits while an open number has no guess, or its fields are absent.
enum class RuleState : std::uint8_t { Holds, Fails, Waits, Invalid };

struct RuleOverview {
  std::string_view name;
  std::string line;
  RuleState state = RuleState::Invalid;
  /// Nothing for an invalid rule.
  std::optional<Outlook> outlook;
  NumbersByName witness;
  /// Why it fails or is invalid, or else what is proved.
  std::string summary;
  /// The presets that break it, as in "difficulty=hard". None in an overview of changes.
  std::vector<std::string> false_under;

  bool is_sound() const { return state == RuleState::Holds || state == RuleState::Waits; }
};

/// In an overview of changes it has no outlook.
struct CheckOverview : RuleOverview {
  CheckTally tally;
  std::string_view file;
  std::size_t line_number = 0;
};

struct FigureOverview {
  WrittenFormula formula;
  Evaluation result;
};

struct PresetValue {
  std::string text;
  std::optional<double> number;
};

/// The build with one answer changed.
struct PresetOverview {
  std::string_view question;
  std::string_view option;
  std::string_view label;
  bool is_chosen = false;
  /// One for each of the overview's figures.
  std::vector<PresetValue> figures;
  /// The names of the rules, checks and results that fail.
  std::vector<std::string_view> failing;
};

/// Valid until the package changes.
struct Overview {
  std::vector<NumberOverview> numbers;
  std::vector<RuleOverview> rules;
  std::vector<CheckOverview> checks;
  std::vector<FigureOverview> figures;
  std::vector<WrongResult> wrong_results;
  /// Those that only another preset makes wrong, each for its first record. None in an overview of changes.
  std::vector<WrongResult> wrong_under_presets;
  /// One for each option of the questions that set numbers. None without figures or checks.
  std::vector<PresetOverview> presets;

  /// What the names of open record fields point into, since no file spells them.
  std::shared_ptr<const std::vector<std::string>> addresses;

  /// Whether no rule or check is false or unreadable, and no result is stale.
  bool is_sound() const;
};

// Both need a tuning.json that can be read.

/// In the order of tuning.json, and then of the records.
Overview overview_of(RuleBook& book);
/// The numbers and rules that the scenario's rewritten and supposed numbers affect, and all figures and checks. The
/// book must outlive it.
Overview overview_of_changes(RuleBook& book);

}  // namespace opengdd
