#pragma once

#include "core/syntax/formula.hpp"

namespace opengdd {

/// Fills in the tokens of `syntax.text`, with every word as a name, and its error if there are too many.
void read_formula_tokens(FormulaSyntax& syntax);

}  // namespace opengdd
