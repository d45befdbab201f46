#include "core/document/parts.hpp"
#include "core/model/direction.hpp"

namespace opengdd {
namespace {

/// §9.9: any borrowing or anti-reference may have one.
void add_pictures_in(const Value& value, Pictures& pictures) {
  if (value["image"].is_text()) pictures.add(value["image"].text());
  for (const Value& inner : value.is_list() ? value.items() : value.members()) add_pictures_in(inner, pictures);
}

Datum palette_json(const Palette& palette) {
  const auto color_json = [](const PaletteColor& color) {
    return Datum::group({{"id", color.id}, {"hex", color.hex}});
  };
  return Datum::group({{"id", palette.id}, {"colors", Datum::list_of(palette.colors, color_json)}});
}

}  // namespace

Datum direction_data(const Design& design, Pictures& pictures) {
  const Value direction = direction_of(design);
  add_pictures_in(direction, pictures);
  return Datum::group({{"palettes", Datum::list_of(palettes_of(design), palette_json)},
                       {"groups", with_names_cited(design, direction)}});
}

}  // namespace opengdd
