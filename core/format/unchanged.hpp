#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

Shape unchanged_shape();

/// §4b.3, for a test's `unchanged`, apart from its shape.
void check_unchanged(const View& view, Findings findings, const JsonValue& unchanged);
void refer_to_unchanged(Check& check, const JsonValue& unchanged);

}  // namespace opengdd
