#pragma once

#include <array>
#include <string_view>

namespace opengdd {

/// Red, green and blue in sRGB, each from 0 to 1.
using Color = std::array<double, 3>;

/// `hex` is `#RRGGBB`.
Color parse_color(std::string_view hex);

/// WCAG 2.1, from 1 to 21.
double contrast_ratio(const Color& a, const Color& b);

}  // namespace opengdd
