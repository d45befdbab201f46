#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

const Shape& direction_shape();

/// `#RRGGBB`
bool is_hex_color(std::string_view text);
/// §9.1: one part of a palette's key, or a color's name.
bool is_palette_segment(std::string_view segment);
bool is_palette_key(std::string_view key);
/// `palette.` and at least `parts` kebab-case parts.
bool is_palette_address(std::string_view text, std::size_t parts);

}  // namespace opengdd
