#pragma once

#include <span>
#include <string>

#include "core/balance/solver/solve.hpp"

namespace opengdd {

/// "holds", "solved", "conflict" or "undecided".
std::string_view name_of(Solution::Status status);
/// "rule `survive` with `crowd=many`", or "check `sturdy` of `collections.foes.rat`".
std::string describe_requirement(const Requirement& requirement);
/// "make `hurts` hold and keep rule `survive` with `crowd=many`"
std::string describe_aim(std::span<const Requirement> requirements);
/// What was found, with a line for each change, or for each rule of a conflict.
Explanation describe_solution(const View& view, const Solution& solution);

}  // namespace opengdd
