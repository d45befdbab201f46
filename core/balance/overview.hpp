#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/balance/proof.hpp"
#include "core/balance/safe_values.hpp"

// The whole picture, for the `balance` command and the Balance view.

#include "core/balance/proof.hpp"
#include "core/balance/safe_values.hpp"

namespace opengdd {

/// A ranged or open tuning key.
struct NumberOverview {
  Quantity quantity;
  SafeValues safe;
  std::vector<std::string_view> rules;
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

/// Valid until the package changes.
struct Overview {
  std::vector<NumberOverview> numbers;
  std::vector<RuleOverview> rules;
  /// Why there is no picture.
  std::optional<Failure> failure;
};

RuleOverview overview_of_rule(RuleBook& book, std::string_view rule);

/// In the order of tuning.json.
Overview overview_of(const Design& design, const Cancellation& cancellation = {});

/// The entries that could differ from `overview_of` if the numbers in `trial` were written.
Overview overview_of_trial(const Design& design, const NumbersByName& trial, const Cancellation& cancellation = {});

}  // namespace opengdd
