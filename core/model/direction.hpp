#pragma once

#include <vector>

#include "core/model/value.hpp"

namespace opengdd {

// §9

struct PaletteColor {
  /// Empty for a color that has none.
  std::string_view id;
  /// `#RRGGBB`, as written.
  std::string_view hex;
  /// Of `hex`.
  Place place;
};

struct Palette {
  std::string_view id;
  std::vector<PaletteColor> colors;
};

/// All of the art direction, by group: `pillars`, `mood`, `palette` and so on.
Value direction_of(const View& view);
/// In the order of direction.json, with only the colors that are well formed.
std::vector<Palette> palettes_of(const View& view);
/// `#RRGGBB`, or nothing when there is no such color.
std::string_view hex_of(const View& view, const names::Color& color);
Value value_of(const View& view, const names::DirectionEntry& entry);

}  // namespace opengdd
