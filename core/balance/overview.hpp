#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/balance/proof.hpp"
#include "core/balance/prospects.hpp"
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
};

/// A rule with the present numbers. It waits while an open number has no guess.
enum class RuleState : std::uint8_t { Holds, Fails, Waits, Invalid };

struct RuleOverview {
  std::string_view name;
  std::string_view line;
  RuleState state = RuleState::Invalid;
  /// Nothing for an invalid rule.
  std::optional<Outlook> outlook;
  NumbersByName witness;
  /// Why it fails or is invalid, or else what is proved.
  std::string summary;
};

struct FigureOverview {
  WrittenFormula formula;
  Evaluation result;
};

/// The build with one answer changed.
struct PresetOverview {
  std::string_view question;
  Option option;
  bool is_chosen = false;
  /// One for each of the overview's figures.
  std::vector<Evaluation> figures;
  /// The names of the checks and rules that are false.
  std::vector<std::string_view> failing;
};

/// Valid until the package changes.
struct Overview {
  std::vector<NumberOverview> numbers;
  std::vector<RuleOverview> rules;
  std::vector<CheckTally> checks;
  /// One for each of the checks, or none in an overview of changes.
  std::vector<Prospect> prospects;
  std::vector<FigureOverview> figures;
  std::vector<WrongResult> wrong_results;
  /// One for each option of the questions that set numbers. None without figures or checks.
  std::vector<PresetOverview> presets;

  /// What the names of open record fields point into, since no file spells them.
  std::shared_ptr<const std::vector<std::string>> addresses;
};

// Both need a tuning.json that can be read.

/// In the order of tuning.json, and then of the records.
Overview overview_of(RuleBook& book);
/// The numbers and rules that the scenario's rewritten and supposed numbers affect, and all figures and checks. The
/// book must outlive it.
Overview overview_of_changes(RuleBook& book);

}  // namespace opengdd
