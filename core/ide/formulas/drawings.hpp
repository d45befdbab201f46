#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/compute/build.hpp"

// Formulas for the views that draw them. A line that takes too long to follow the typing is not drawn.

namespace opengdd {

struct ShownFormula {
  /// The line of the file on which it ends, from 0.
  std::size_t last_line = 0;
  /// That line, without its indentation or the marks of a quote.
  std::string last_text;
  /// As after the line in the editor, or else why there is none.
  std::string result;
  /// A `table` or a `plot`, as HTML.
  std::string chart;
};

std::vector<ShownFormula> shown_formulas(const Design& design, const File& file);

struct DrawnPlot {
  std::string line;
  std::string svg;
};

/// The package's `plot` lines, each `width` pixels wide.
std::vector<DrawnPlot> drawn_plots(const Build& build, int width);

}  // namespace opengdd
