#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

const Shape& clocks_shape();
Shape unchanged_shape();

/// §4b.2, on clocks.json.
void check_clocks(Check& check);
/// §4b.2 "Mode tags", for one bracketed word of a heading.
void check_mode_tag(Check& check, Span tag);
/// §4b.3, for a test's `unchanged`, apart from its shape.
void check_unchanged(const View& view, Findings findings, const JsonValue& unchanged);
void refer_to_unchanged(Check& check, const JsonValue& unchanged);

}  // namespace opengdd
