#pragma once

#include <cstddef>
#include <string>

#include "core/compute/build.hpp"

namespace opengdd {

/// What an editor's request may spend on formulas, in a Build's steps. A result that costs more is left out.
constexpr std::size_t kStepsForHover = 20'000'000;
constexpr std::size_t kStepsForLabel = 2'000'000;
constexpr std::size_t kStepsForAllLabels = 5'000'000;

/// What a column, or any expression about each record, gives over its collection.
struct ColumnSummary {
  std::size_t results = 0;
  /// "12 to 278", "true for 3", or the first record's result.
  std::string brief;
  /// The records without a result, and why the first has none.
  std::size_t lacks = 0;
  std::string first_lack;
};

ColumnSummary summarize_column(const Build& build, const FormulaLine& line);

/// "✓", or "✗ (guess)".
std::string verdict_mark(const Judgement& judgement);

/// What follows a line in the editor: "= 131.5", "803 >= 700 ✓", "12 to 278". Empty where that says nothing new, or
/// where there is a fault to read instead.
std::string brief_result(const Build& build, const FormulaLine& line);

}  // namespace opengdd
