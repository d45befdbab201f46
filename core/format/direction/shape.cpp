#include "core/format/direction/shape.hpp"

#include "core/format/addresses.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

bool is_palette_entry(const JsonValue& entry) {
  if (!entry.is_object()) return is_hex_color(entry.string);
  return entry.children.size() == 1 && is_palette_segment(entry.children[0].key) &&
         is_hex_color(entry.children[0].string);
}

Shape named(Shape each) { return shapes::map(std::move(each)).with_keys(shapes::kebab_case()).non_empty(); }

Shape palettes_shape() {
  using namespace shapes;
  const Shape entry =
      anything()
          .where(is_palette_entry, R"(a color as "#RRGGBB", or one named color as { "ink": "#RRGGBB" })")
          .coded(Code::PaletteEntryForm, Code::DirectionSchema);
  return map(list(entry).non_empty().coded(Code::PaletteShape, Code::DirectionSchema))
      .with_keys(text().where([](const JsonValue& key) { return is_palette_key(key.string); },
                              "lowercase words joined by hyphens or dots, with a letter in each part"))
      .non_empty();
}

/// §9.9 rule 3: an image brings the need for a license.
template <const Shape& (*Base)()>
const Shape& with_image(const JsonValue& value) {
  using namespace shapes;
  const auto shape = [](bool needs_license) {
    Shape pictured = Base();
    pictured.fields.push_back(optional("image", words(), "The path of a picture inside the package."));
    pictured.fields.push_back({"license", words(), needs_license, "The image's license, such as CC0-1.0."});
    return pictured;
  };
  static const Shape kLicensed = shape(true);
  static const Shape kPlain = shape(false);
  return value["image"].exists() ? kLicensed : kPlain;
}

const Shape& borrow_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("from", words(), "The source."),
      required("what", list(words()).non_empty(), "What the mood takes from it."),
  });
  return kShape;
}

const Shape& anti_object_shape() {
  static const Shape kShape = shapes::object({shapes::required("not", shapes::words(), "The result to avoid.")});
  return kShape;
}

const Shape& anti_shape(const JsonValue& value) {
  static const Shape kText = shapes::either(shapes::words(), anti_object_shape());
  return value.is_object() ? with_image<anti_object_shape>(value) : kText;
}

Shape mood_shape() {
  using namespace shapes;
  const Shape palette = text()
                            .where([](const JsonValue& value) { return is_palette_address(value.string, 1); },
                                   "a palette's address, as in \"palette.board\"")
                            .addressing(kPalette);
  return object({
      required("intent", words(), "The feeling that you are after."),
      required("anti", list(chosen(anti_shape)).non_empty(), "What the mood must not be."),
      optional("borrows", list(chosen(with_image<borrow_shape>)).non_empty(), "What the mood takes from other works."),
      optional("palette", palette, "The mood's palette."),
  });
}

Shape promise_shape(std::vector<ShapeField> fields) {
  using namespace shapes;
  fields.push_back(required("where", words(), "What on the screen the promise covers."));
  fields.push_back(optional("while", list(words()).non_empty(),
                            "The states of the game in which it applies. Without this, always."));
  return named(object(std::move(fields)));
}

Shape make_direction_shape() {
  using namespace shapes;
  const Shape color = text()
                          .where([](const JsonValue& value) { return is_palette_address(value.string, 2); },
                                 "a color's address, as in \"palette.board.ink\"")
                          .coded(Code::DirectionColorReference, Code::DirectionSchema)
                          .addressing(kColor);

  const Shape ratio = number().where([](const JsonValue& value) { return value.number > 0; }, "a number above 0");

  return object({
                    optional("palette", palettes_shape(), "Named sets of colors."),
                    optional("pillars", named(words()), "Visual priorities, the most important first."),
                    optional("mood", named(mood_shape()), "The feelings that the art aims at."),
                    optional("anti", named(chosen(anti_shape)), "Results that the builder must avoid."),
                    optional("must_keep", named(words()), "Visible qualities that every build keeps."),
                    optional(
                        "colors",
                        promise_shape({required("is", color, "The promised color."),
                                       required("within", non_negative_number(),
                                                "How far the build's color may be from it (CIEDE2000). 0 is exact.")}),
                        "Promises that something has a color. A test must cover each."),
                    optional("contrast",
                             promise_shape(
                                 {required("colors", list(color).non_empty(), "The colors that must stand out."),
                                  required("against", color, "The color behind them."),
                                  required("at_least", ratio, "The lowest WCAG contrast ratio allowed, such as 4.5.")}),
                             "Promises of contrast between colors. A test must cover each."),
                    optional(
                        "timing",
                        promise_shape({required("key", tuning_key(), "The key of `values` that holds the duration.")}),
                        "Promises that an event lasts as long as a tuning value says. A test must cover each."),
                    optional("viewing",
                             object({required("speed_and_size", words(), "At what speed and size the game is judged."),
                                     required("calibration", words(), "On what display it is judged."),
                                     optional("sequence", words(), "What stretch of play is judged.")}),
                             "How the game is looked at when its art is judged."),
                })
      .non_empty();
}

}  // namespace

const Shape& direction_shape() {
  static const Shape kShape = make_direction_shape();
  return kShape;
}

bool is_hex_color(std::string_view text) {
  return text.size() == 7 && text[0] == '#' && consists_of(text.substr(1), is_hex);
}

bool is_palette_segment(std::string_view segment) {
  return is_kebab_case(segment) && std::ranges::any_of(segment, is_lower) && !is_reserved_extension(segment);
}

bool is_palette_key(std::string_view key) { return std::ranges::all_of(split(key, '.'), is_palette_segment); }

bool is_palette_address(std::string_view text, std::size_t parts) {
  const auto segments = split(text, '.');
  return segments.size() > parts && text.starts_with(kPalette.prefix) && std::ranges::all_of(segments, is_kebab_case);
}

}  // namespace opengdd
