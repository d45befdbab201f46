#pragma once

#include "core/compute/evaluator/machine.hpp"

namespace opengdd::evaluator {

/// Fills in `chart` for a `table` or `plot` line, whose frame is open. A cell without a result is empty, and the first
/// such lack is given back. Where there is no chart at all, `chart` is left as it is.
Operand draw_view(Machine& machine, const FormulaLine& line, const std::vector<Code>& code,
                  std::optional<Chart>& chart);

}  // namespace opengdd::evaluator
