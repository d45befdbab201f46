#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/balance/term_graph.hpp"

namespace opengdd {

/// How `floor` counts towards a slope: as the line that its steps climb, or as the flat of each step.
enum class FloorSlope : std::uint8_t { Climbing, Flat };

/// How fast the left side less the right grows with each variable. The condition can be computed over `numbers`.
std::vector<double> gradient_of(const Condition& condition, std::span<const double> numbers, FloorSlope floor_slope);

}  // namespace opengdd
