#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// §12.2 and §4 "Reading a citation in prose", for one span of inline code.
void check_inline_code(Check& check, const CodeSpan& code);

}  // namespace opengdd
