#pragma once

#include <string>
#include <vector>

#include "core/index/file.hpp"
#include "core/model/design.hpp"
#include "core/text/color.hpp"

namespace opengdd {

struct Swatch {
  /// `#RRGGBB`
  Span span;
  Color color;
};

/// The colors of direction.json's palettes.
std::vector<Swatch> swatches_in(const Design& design, const File& file);

/// `#RRGGBB` to write over `span`, in the letter case that is there, or else in the file's.
std::string color_text(const Design& design, const File& file, Span span, const Color& color);

}  // namespace opengdd
