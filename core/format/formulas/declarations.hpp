#pragma once

#include <string_view>
#include <vector>

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

// Each declares the formulas of a piece, records the names in them, and reports their faults.

/// On a block of a chapter.
void declare_fence_lines(Check& check, const std::vector<ChapterLine>& lines);
/// On a `_collection.json`.
void declare_record_lines(Check& check);

/// On the package's folder: declares the type of every figure, column, function and parameter.
void declare_formula_signatures(Check& check);

/// On a rule of tuning.json that is a formula for `address`, which is written at `span`.
void declare_equation(Check& check, std::string_view address, Span span);

}  // namespace opengdd
