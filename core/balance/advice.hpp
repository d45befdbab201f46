#pragma once

#include <string>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

class Check;

/// On an entry of tuning.json: tells when its rule can be broken inside its ranges, by some answers, or by the numbers
/// that a build computes.
void advise_on_rule(Check& check);

// Each of these two tells of the checks that are false, the stored results that are stale, and the answers that would
// make them so. Much work is done in slices.

/// On a `_collection.json`, for its `_checks` and `_columns`.
void advise_on_checks(Check& check);
/// On the package, for its fences, and for the rules that read open figures or columns.
void advise_on_fences(Check& check);

/// Where advice on these answers goes: at each option that is not its question's default.
std::vector<Place> places_of_answers(const View& view, const TypedPairs& answers);
/// `"bitter" to "difficulty" and "long" to "winter"`
std::string answers_in_words(const TypedPairs& answers);

}  // namespace opengdd
