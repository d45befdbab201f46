#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// §6 "The package-level test-block shape".
const Shape& test_shape();

/// §6, for one block of the build plan.
void check_test_block(Check& check);
/// §6 "Test headings", rules 2 and 3, on the build plan as a whole.
void check_test_order(Check& check);

/// §6 "The package-level test-block shape", for a written or a generated test. Leaves `direction_claims` unresolved.
void check_test_fields(const View& view, Findings findings, const JsonValue& test);

}  // namespace opengdd
