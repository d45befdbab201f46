#include "core/text/color.hpp"

#include <algorithm>

#include "core/text/elementary.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

double relative_luminance(const Color& color) {
  const auto linear = [](double channel) {
    return channel <= 0.04045 ? channel / 12.92 : power((channel + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(color[0]) + 0.7152 * linear(color[1]) + 0.0722 * linear(color[2]);
}

}  // namespace

Color parse_color(std::string_view hex) {
  const auto channel = [&](std::size_t offset) {
    return parse_unsigned(hex.substr(offset, 2), 16).value_or(0) / 255.0;
  };
  return {channel(1), channel(3), channel(5)};
}

double contrast_ratio(const Color& a, const Color& b) {
  const double first = relative_luminance(a) + 0.05;
  const double second = relative_luminance(b) + 0.05;
  return std::max(first, second) / std::min(first, second);
}

}  // namespace opengdd
