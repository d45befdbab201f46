#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// §12.2 and §4 "Reading a citation in prose", for the content of one inline code span.
void check_inline_code(Check& check, Span content);

}  // namespace opengdd
