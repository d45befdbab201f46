#pragma once

#include <optional>
#include <vector>

#include "core/balance/solver/refutation.hpp"

namespace opengdd {

/// Moves one unknown at a time, exactly: to a short decimal at which every constraint that reads it holds.
class Fitting {
 public:
  Fitting(const System& system, Wholeness wholeness, Work& work);

  std::vector<std::size_t> false_constraints(const Point& point);
  /// The number nearest to `target`, and whole if the unknown looks like a count and can be.
  std::optional<double> nearest_fit(const Point& point, std::size_t unknown, double target);
  /// Turns a point that nearly satisfies the system into one that does, with as few digits as it can.
  std::optional<Point> rounded_solution(const Point& point, const std::vector<bool>& free);
  /// Brings each unknown of a solution as near to its start as the others allow.
  void minimize_changes(Point& point);

 private:
  bool mend_each(Point& point, const std::vector<bool>& free);

  const System& system_;
  Wholeness wholeness_;
  Work& work_;
  Point start_;
  std::vector<Enclosure> enclosures_;
};

}  // namespace opengdd
