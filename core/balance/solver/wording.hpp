#pragma once

#include "core/balance/solver/solve.hpp"

namespace opengdd {

/// "holds", "solved", "conflict" or "undecided".
std::string_view name_of(Solution::Status status);
/// What was found, with a line for each change, or for each rule of a conflict.
Explanation describe_solution(const View& view, const Solution& solution);

}  // namespace opengdd
