#pragma once

#include "core/compute/build.hpp"
#include "core/model/edits/draft.hpp"
#include "core/text/result.hpp"

namespace opengdd {

// Keeps the written numbers in step with their formulas: the followers of rules, stored results, and the guesses of
// open numbers that are computed. A chain may mix them in any order.

/// The change, with every such number that it would leave behind. Fails, naming the formula, when the change itself
/// gives a figure's or a column's result another number. Pointers become invalid as after a trial.
Result<Change> with_followers(Package& package, const Change& change);
/// The same in a draft: makes the change, and returns what is left to make.
Result<Change> make_and_follow(Draft& draft, const Change& change);

/// Fails, naming the formula, for a key or a field that a figure or a column computes.
Result<> check_settable(const View& view, std::string_view address);

/// Which results to bring up to date.
enum class Refresh : std::uint8_t { Affected, All };

/// The scenario's rewritten numbers, which must already include their followers, with the results of figures and
/// columns and all that follows from those. Its answers must be the defaults.
NumbersByName with_results(const Design& design, Scenario scenario, Refresh refresh,
                           const Cancellation& cancellation = {});

/// The new number of everything that is stale or missing.
NumbersByName stale_numbers_of(const Design& design, const Cancellation& cancellation = {});

}  // namespace opengdd
