#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "core/index/check.hpp"
#include "core/model/design.hpp"

namespace opengdd {

/// Paces advice that computes formulas. A keystroke pays for a small package, whose advice then never flickers, and
/// makes no start on a large one. What is left is done in slices.
class AdvicePace {
 public:
  /// Calls `advance` until it gives nothing, and then returns true. If the slice ends first, it suspends the check.
  /// `advance` gives the steps that it took beside the Build's. It may be cut short, and then gets twice as many.
  bool finish(Check& check, const Design& design, const std::function<std::optional<std::size_t>()>& advance);

 private:
  bool is_new_ = true;
  bool is_finished_ = false;
  std::size_t allowance_ = 0;
};

/// On the package's folder: computes every figure, view and column, and tells of those that fail.
void advise_on_failing_formulas(Check& check);

}  // namespace opengdd
