#pragma once

#include "core/format/direction/color.hpp"
#include "core/index/package.hpp"

namespace opengdd {

struct ColoredToken {
  enum class Type : std::uint8_t { Variable, Function, Class, Property, Choice, Number, Operator };

  Span span;
  Type type = Type::Variable;
  /// A number that no build may change.
  bool is_decided = false;
};

/// The citations that resolve, and the parts of rule lines, in the pieces that touch `range`. None overlap.
std::vector<ColoredToken> colored_tokens(const Package& package, const File& file, Span range);

struct Swatch {
  /// `#RRGGBB`
  Span span;
  Color color;
};

/// The colors of direction.json's palettes.
std::vector<Swatch> swatches_in(const File& file);

/// `#RRGGBB` to write over `span`, in the letter case that is there, or else in the file's.
std::string color_text(const File& file, Span span, const Color& color);

}  // namespace opengdd
