#pragma once

#include <string>
#include <vector>

#include "core/compute/build.hpp"

namespace opengdd {

// What if a number were different? Each takes a sound line that is about no record.

struct Sensitivity {
  std::string name;
  /// The share by which the result moves when this key rises by a tenth.
  double change = 0;
};

struct Sensitivities {
  /// Those that move it, the greatest first. A key that a formula computes is not among them.
  std::vector<Sensitivity> keys;
  /// With a tenth more of these it has no result, as where a number must be whole.
  std::vector<std::string> untried;
};

/// Fails unless the line gives a number other than zero.
Result<Sensitivities> sensitivity_of(const Build& build, const FormulaLine& line);

/// The number nearest to that of the key or field `name` that makes `goal` true, with four significant digits where
/// those are enough. It looks outward in steps that grow by a tenth, so it may pass over a narrow stretch.
Result<double> seek_goal(const Build& build, const FormulaLine& goal, const std::string& name);

}  // namespace opengdd
