#pragma once

#include <functional>
#include <vector>

#include "core/text/range.hpp"

namespace opengdd {

/// The values of one number at which to try what intervals cannot reason about. All are short decimals.
struct Axis {
  /// An end beyond kVast is no end.
  Range domain;
  double present = 0;
  bool is_whole = false;

  /// In order, with the ends and the present value: evenly spread, or ever further apart towards a missing end.
  std::vector<double> samples() const;
  /// The value nearest to `bad` at which a bisection from `good` finds that `holds`.
  double last_holding(double good, double bad, const std::function<bool(double)>& holds) const;
};

}  // namespace opengdd
