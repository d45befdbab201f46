#include "core/ide/swatches.hpp"

#include "core/index/paths.hpp"
#include "core/model/direction.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

std::vector<Swatch> swatches_in(const Design& design, const File& file) {
  std::vector<Swatch> swatches;
  if (file.path != kDirectionFile) return swatches;
  for (const Palette& palette : palettes_of(design)) {
    for (const PaletteColor& color : palette.colors)
      swatches.push_back({color.place.in_file(), parse_color(color.hex)});
  }
  return swatches;
}

std::string color_text(const Design& design, const File& file, Span span, const Color& color) {
  std::string text = "#";
  for (const double channel : color) text += fmt::format("{:02X}", std::lround(std::clamp(channel, 0.0, 1.0) * 255));
  std::string written(span.in(file.text()));
  for (const Swatch& swatch : swatches_in(design, file)) written += swatch.span.in(file.text());
  const auto letter = std::ranges::find_if(written, is_alpha);
  return letter != written.end() && is_lower(*letter) ? ascii_lower(text) : text;
}

}  // namespace opengdd
