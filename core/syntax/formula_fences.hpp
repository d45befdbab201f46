#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/chapter.hpp"

namespace opengdd {

/// A formula of a fence, with the lines that continue it.
struct FencedFormula {
  Span span;
  /// What stands at `span`, with blanks for the `>` of a quote, so that every offset stays.
  std::string text;
};

struct FormulaFence {
  /// From the start of its opening line to the end of its last.
  Span span;
  /// The lines between the opener and the closer.
  Span body;
  std::vector<FencedFormula> formulas;
};

/// The fences whose language is `formulas`, in order. A line continues a formula when it is indented further than that
/// formula's first line.
std::vector<FormulaFence> formula_fences(std::string_view text, const std::vector<ChapterLine>& lines);

}  // namespace opengdd
