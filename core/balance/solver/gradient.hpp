#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/balance/term_graph.hpp"

namespace opengdd {

/// The derivative to assume for `floor`: 1, as for the line that it approximates, or its true 0.
enum class FloorSlope : std::uint8_t { Climbing, Flat };

/// How fast the left side less the right grows with each variable. The condition can be computed over `numbers`.
std::vector<double> gradient_of(const Condition& condition, std::span<const double> numbers, FloorSlope floor_slope);

}  // namespace opengdd
