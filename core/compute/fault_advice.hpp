#pragma once

#include <cstddef>

#include "core/index/check.hpp"

namespace opengdd {

// The pace of advice that computes formulas. A keystroke pays for a small package, whose advice then never flickers,
// and makes no start on a large one. What is left is done in slices.
constexpr std::size_t kMostFilesAdvisedAtOnce = 300;
constexpr std::size_t kAdviceStepsAtOnce = 400'000;
constexpr std::size_t kAdviceStepsInSlice = 20'000;

/// On the package's folder: computes every figure, view and column, and tells of those that fail.
void advise_on_failing_formulas(Check& check);

}  // namespace opengdd
