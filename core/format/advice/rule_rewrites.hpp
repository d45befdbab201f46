#pragma once

#include "core/format/tuning/evaluations.hpp"
#include "core/index/finding.hpp"

namespace opengdd {

// Each adds to the finding on a rule, when it applies: why the rule fails, and a fix that says the same within the
// grammar. `line` is the rule's JSON string, with its quotation marks.

/// For a rule that does not parse because of `ceil`, `abs` or `round`.
void offer_equivalent_functions(Finding& finding, const Rule& rule, Span line);
/// For a rule that is false only through rounding, as `0.7 + 0.2 + 0.1 == 1` is.
void offer_rounding_margin(Finding& finding, const Rule& rule, const RuleEvaluation& evaluation, Span line);

}  // namespace opengdd
