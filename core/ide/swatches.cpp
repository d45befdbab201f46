#include "core/ide/swatches.hpp"

#include "core/format/direction/shape.hpp"
#include "core/format/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

std::vector<Swatch> swatches_in(const File& file) {
  std::vector<Swatch> swatches;
  if (file.path != kDirectionFile) return swatches;
  for (const JsonValue& palette : file.json().root["palette"].members()) {
    for (const JsonValue& entry : palette.elements()) {
      for (const JsonValue& color : entry.is_object() ? entry.members() : std::span(&entry, 1)) {
        if (is_hex_color(color.string)) swatches.push_back({color.text_span(), parse_color(color.string)});
      }
    }
  }
  return swatches;
}

std::string color_text(const File& file, Span span, const Color& color) {
  std::string text = "#";
  for (const double channel : color) text += fmt::format("{:02X}", std::lround(std::clamp(channel, 0.0, 1.0) * 255));
  std::string written(span.in(file.text()));
  for (const Swatch& swatch : swatches_in(file)) written += swatch.span.in(file.text());
  const auto letter = std::ranges::find_if(written, is_alpha);
  return letter != written.end() && is_lower(*letter) ? ascii_lower(text) : text;
}

}  // namespace opengdd
