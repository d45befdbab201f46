#pragma once

#include <random>
#include <vector>

#include "core/balance/solver/refutation.hpp"

namespace opengdd {

/// The derivative to assume for `floor`: 1, as for the line that it approximates, or its true 0.
enum class FloorSlope : std::uint8_t { Climbing, Flat };

/// Looks for numbers by stepping from each false constraint to just inside it, along its gradient, until none is false.
/// An equality is met only nearly. Its random moves come from a fixed seed.
class Projection {
 public:
  /// `box` holds every solution.
  Projection(const System& system, Box box, Wholeness wholeness, Work& work);

  /// Moves only the unknowns that are `free`. Each step overshoots by `margin`, a share of the sides' size.
  bool run(Point& point, const std::vector<bool>& free, double margin, std::size_t most_steps);
  /// The unit in which an unknown's moves are measured: the width of its range, or else its size.
  double scale_of(std::size_t unknown) const { return scales_[unknown]; }
  /// How often each constraint has been found false.
  const std::vector<std::size_t>& failure_counts() const { return failure_counts_; }

 private:
  bool step_towards(const Constraint& constraint, const RuleResult& result, Point& point, const std::vector<bool>& free,
                    double margin, FloorSlope floor_slope);
  void restart_at_random(const Constraint& constraint, Point& point, const std::vector<bool>& free);
  void place(std::size_t unknown, double number, Point& point);
  /// From 0 up to 1.
  double chance();

  const System& system_;
  Box box_;
  Wholeness wholeness_;
  Work& work_;
  Point start_;
  std::vector<double> scales_;
  std::vector<std::size_t> failure_counts_;
  /// The standard fixes its numbers, which it does not do for the distributions.
  std::minstd_rand random_;
};

}  // namespace opengdd
