#include "core/document/parts.hpp"
#include "core/index/paths.hpp"
#include "core/model/direction.hpp"

namespace opengdd {
namespace {

/// §9.9: any borrowing or anti-reference may have one.
void add_pictures_in(const Value& value, Pictures& pictures) {
  if (value["image"].is_text()) pictures.add(value["image"].text());
  for (const Value& inner : value.is_list() ? value.items() : value.members()) add_pictures_in(inner, pictures);
}

PageJson palette_json(const Palette& palette) {
  const auto color_json = [](const PaletteColor& color) {
    return PageJson::object({{"id", color.id}, {"hex", color.hex}});
  };
  return PageJson::object({{"id", palette.id}, {"colors", PageJson::list(palette.colors, color_json)}});
}

}  // namespace

PageJson direction_data(const Design& design, Pictures& pictures) {
  const Value direction = Value::of_file(design, kDirectionFile);
  add_pictures_in(direction, pictures);
  return PageJson::object({{"palettes", PageJson::list(palettes_of(design), palette_json)},
                           {"groups", PageJson::of_prose(design, direction)}});
}

}  // namespace opengdd
