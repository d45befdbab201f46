#pragma once

#include <functional>

#include "core/format/formulas/types.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// Fills in the meanings, locals, mentions and faults of a line that has none yet.
void resolve_formula(const View& view, FormulaLine& line, const SignatureSource& signatures);
/// With the signatures that the index has.
void resolve_formula(const View& view, FormulaLine& line);

/// The name of its FormulaSignature. Empty for a check or a view.
std::string signature_name(const FormulaLine& line);

/// Where a span of a formula's text lies in its piece.
using SpanInPiece = std::function<Span(Span)>;

/// Records a resolved line's mentions, and reports its faults.
void report_formula(Check& check, const FormulaLine& line, const SpanInPiece& in_piece);

/// For a line whose result is written into a key or a field.
void expect_storable(FormulaLine& line);

}  // namespace opengdd
