#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

/// §6 "The package-level test-block shape".
const Shape& test_shape();

/// Whether it is a scenario or a general test.
bool has_known_type(const JsonValue& test);

}  // namespace opengdd
