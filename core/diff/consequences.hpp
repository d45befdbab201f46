#pragma once

#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/design.hpp"

namespace opengdd {

// What a change does to the things that formulas compute, with the default answers and under the presets. A preset is
// named only for what the defaults do not already show.

/// Each figure and column of both designs whose result moves. A column's citations are its first records that move.
std::vector<Difference> compare_results(const Design& before, const Design& after);
/// Each check that turns false or true, and each rule that turns false under a preset, also under a new one.
/// A check of a collection has those records as its citations, with the arithmetic.
std::vector<Difference> compare_checks(const Design& before, const Design& after);

// What changes an exported number, though no number is written differently.

/// §5: the keys that several questions set, where those now come in another order. The last one decides.
std::vector<Difference> compare_answer_order(const Design& before, const Design& after);
/// The open numbers that a pin or a formula computes in both designs, with the default answers, to different results.
std::vector<Difference> compare_computed_numbers(const Design& before, const Design& after);
/// §1b: the fields that became open, or are so no longer. Each is `<collection>.<field>.open`.
std::vector<Difference> compare_open_fields(const Design& before, const Design& after);

}  // namespace opengdd
