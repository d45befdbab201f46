#include "core/document/parts.hpp"
#include "core/model/direction.hpp"

namespace opengdd {
namespace {

Datum palette_json(const Palette& palette) {
  const auto color_json = [](const PaletteColor& color) {
    return Datum::group({{"id", color.id}, {"hex", color.hex}});
  };
  return Datum::group({{"id", palette.id}, {"colors", Datum::list_of(palette.colors, color_json)}});
}

}  // namespace

Datum direction_data(const Design& design) {
  return Datum::group({{"palettes", Datum::list_of(palettes_of(design), palette_json)},
                       {"groups", with_names_cited(design, direction_of(design))}});
}

}  // namespace opengdd
