#include "core/model/direction.hpp"

#include "core/format/direction/shape.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

Value direction_of(const View& view) { return Value::of_file(view, kDirectionFile); }

std::vector<Palette> palettes_of(const View& view) {
  std::vector<Palette> palettes;
  for (const Value& written : direction_of(view)["palette"].members()) {
    Palette& palette = palettes.emplace_back(Palette{written.name(), {}});
    for (const Value& entry : written.items()) {
      for (const Value& color : entry.is_group() ? entry.members() : std::vector{entry}) {
        if (is_hex_color(color.text())) palette.colors.push_back({color.name(), color.text(), color.text_place()});
      }
    }
  }
  return palettes;
}

std::string_view hex_of(const View& view, const names::Color& color) {
  const std::string* hex = view.find(kColor, full_id_of(color));
  return hex == nullptr ? std::string_view() : *hex;
}

Value value_of(const View& view, const names::DirectionEntry& entry) {
  return direction_of(view)[entry.owner][entry.id];
}

}  // namespace opengdd
