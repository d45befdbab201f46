#pragma once

// The sentences that advice, hovers, the terminal and the Balance view share. Names are in backticks.

#include "core/balance/proof.hpp"
#include "core/balance/safe_values.hpp"

namespace opengdd {

/// "a, b and c". A long list ends in a count of the rest.
std::string in_a_sentence(std::vector<std::string> items, std::string_view conjunction);

/// "8 * 0.1 = 0.8, which is not >= 1", or why it cannot be computed. The rule fails over `numbers`.
std::string describe_failure(const RuleModel& model, std::span<const double> numbers);

/// "`dash.speed` = 8 and `dash.duration` = 0.1": the numbers that a build chooses.
std::string describe_choice(const RuleModel& model, std::span<const double> numbers);

/// `can_move` is whether a build may choose any of its numbers.
std::string describe_always_holding(bool can_move);
/// A sentence or two that start with "Always holds", "Can be broken" or "Undecided".
std::string describe_proof(const RuleModel& model, const Proof& proof);

/// "It is false with `difficulty=hard`.", unless `summary` already names the only one of the presets.
std::optional<std::string> describe_false_under(const std::vector<std::string>& presets, std::string_view summary = {});

/// "Safe: 10 to 20", and what sets each bound.
std::string describe_safe_values(const SafeValues& safe);

/// What a gauge or a slider spans: the range, or else room around the number and its bounds.
Range scale_of(const Quantity& quantity, const SafeValues& safe);

/// "8 ····━━━●━━━━━━━━━━━━ 20": the scale, its safe part and the number.
std::string draw_gauge(const Quantity& quantity, const SafeValues& safe);

}  // namespace opengdd
