#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

const Shape& clocks_shape();
Shape runtime_address_shape();

/// §4b.2, on clocks.json.
void check_clocks(Check& check);
/// §4b.2 "Mode tags", for one bracketed word of a heading.
void check_mode_tag(Check& check, Span tag);

}  // namespace opengdd
