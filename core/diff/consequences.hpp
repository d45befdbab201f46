#pragma once

#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/design.hpp"

namespace opengdd {

// What a change does to the things that formulas compute, with the default answers and under the presets that both
// designs have. A preset is named only for what the defaults do not already show.

/// Each figure and column of both designs whose result moves. A column's citations are its first records that move.
std::vector<Difference> compare_results(const Design& before, const Design& after);
/// Each check that turns false or true, and each rule over a figure or a column that turns under a preset.
/// A check of a collection has those records as its citations, with the arithmetic.
std::vector<Difference> compare_checks(const Design& before, const Design& after);

}  // namespace opengdd
