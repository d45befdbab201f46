#pragma once

#include "core/format/formulas/types.hpp"

namespace opengdd {

/// Fills in the meanings, locals, mentions and faults of a line that has none yet.
void resolve_formula(const View& view, FormulaLine& line, const SignatureSource& signatures);
/// With the signatures that the index has.
void resolve_formula(const View& view, FormulaLine& line);

/// The name of its FormulaSignature. Empty for a check or a view.
std::string signature_name(const FormulaLine& line);

}  // namespace opengdd
