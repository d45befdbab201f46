#pragma once

#include <optional>
#include <vector>

#include "core/balance/solver/refutation.hpp"

namespace opengdd {

struct Found {
  /// Every constraint holds there, with as few unknowns moved as could be found, and each as little.
  std::optional<Point> point;
  /// Without a point: the constraints, those that were false most often first.
  std::vector<std::size_t> hardest;
};

Found search(const System& system, Wholeness wholeness, Work& work);

}  // namespace opengdd
