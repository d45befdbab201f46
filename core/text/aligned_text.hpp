#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

enum class Align : std::uint8_t { Left, Right };

struct AlignedLine {
  std::string text;
  /// Where each cell's text is, without its padding.
  std::vector<Span> cells;
};

/// Lines the cells up by their `display_width`. Each must be one line. A row may be short, and a column that `aligns`
/// does not reach is aligned left. A very long cell pushes only the rest of its own row. No line ends in a blank.
std::vector<AlignedLine> align_columns(const std::vector<std::vector<std::string>>& rows,
                                       const std::vector<Align>& aligns = {}, std::string_view gap = "  ");

/// Written one above the other, `line` and `indent + carets` mark a place.
struct MarkedLine {
  std::string line;
  std::string indent;
  std::string carets;
};

/// The line of `text` on which `place` starts, cut to a readable width.
MarkedLine mark_place(std::string_view text, Span place);

}  // namespace opengdd
