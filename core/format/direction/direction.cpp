#include "core/format/direction/direction.hpp"

#include <map>

#include "core/format/addresses.hpp"
#include "core/format/direction/shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/color.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

bool is_declared_palette(const JsonValue& palette) { return !palette.elements().empty(); }

void declare_palette(Check& check, const JsonValue& palette) {
  check.declare(kPalette, palette.key, palette.name_span());
  std::map<std::string_view, Span> seen;
  for (const JsonValue& entry : palette.elements()) {
    if (entry.members().size() != 1 || !is_hex_color(entry.children[0].string)) continue;
    const JsonValue& color = entry.children[0];
    const auto [first, is_new] = seen.emplace(color.key, color.name_span());
    if (is_new) {
      check.declare(kColor, owned_name(palette.key, color.key), color.name_span(), color.string);
    } else {
      check
          .report(Code::PaletteColorDuplicate, color.name_span(), "`{}` already has a color named `{}`.",
                  shortened(palette.key), shortened(color.key))
          .note(first->second, "the first one");
    }
  }
}

/// §9.1 rule 5.
void check_collision(Check& check, const JsonValue& palette) {
  if (!check.has(kColor, palette.key)) return;
  check
      .report(Code::PaletteKeyCollision, palette.name_span(),
              "`palette.{}` would be both this palette and a color of another. Rename one.", palette.key)
      .note(check.place_of(kColor, palette.key), "the color");
}

/// Refers to a palette or color. One of the wrong sort, or that does not exist, is no mention of its palette.
bool refer_to_palette_address(Check& check, const JsonValue& address, const AnyKind& wanted) {
  if (!is_dotted(address.string) || !address.string.starts_with(kPalette.prefix)) return false;
  const auto steps = steps_of(check, address.string);
  const bool resolves = steps.back().kind == &wanted && check.has(wanted, steps.back().name);
  refer_to_steps(check, steps, address.string, address.text_span(), resolves ? Use::Field : Use::Text);
  return resolves;
}

/// Only if the address reads as the sort of thing that is wanted would creating that thing mend the finding.
void blame_missing(const View& view, Finding& finding, const AnyKind& wanted, std::string_view address) {
  const auto steps = is_dotted(address) ? steps_of(view, address) : std::vector<AddressStep>();
  if (!steps.empty() && steps.back().kind == &wanted) finding.because(MissingName{&wanted, steps.back().name});
}

/// §9.1: the `#RRGGBB` that a color position names, or null.
const std::string* check_color_position(Check& check, const JsonValue& address) {
  if (!is_palette_address(address.string, 2)) return nullptr;
  if (refer_to_palette_address(check, address, kColor)) return check.find(kColor, after(address.string, '.'));
  check
      .report(Code::DirectionColorDangling, address.mark(), "`{}` {}.", shortened(address.string),
              check.has(kPalette, after(address.string, '.')) ? "is a whole palette. Name one of its colors"
                                                              : "names no color of any palette")
      .suggest(nearest_address(check, kColor, address.string));
  blame_missing(check, check.reported().back(), kColor, address.string);
  return nullptr;
}

/// §9.6 rule 3.
void check_contrast(Check& check, const JsonValue& promise) {
  constexpr double kTolerance = 1e-9;
  const std::string* against = check_color_position(check, promise["against"]);
  for (const JsonValue& address : promise["colors"].elements()) {
    const std::string* color = check_color_position(check, address);
    if (color == nullptr || against == nullptr || !promise["at_least"].is_number()) continue;
    const double ratio = contrast_ratio(parse_color(*color), parse_color(*against));
    if (ratio + kTolerance >= promise["at_least"].number) continue;
    check
        .report(Code::DirectionContrastFailed, address.mark(),
                "{} against {} has a contrast of {}, but `{}` promises at least {}.", *color, *against,
                format_readable(std::floor(ratio * 1000) / 1000, Digits::Full), shortened(promise.key),
                format_readable(promise["at_least"].number, Digits::Full))
        .note(promise["at_least"].span, "the promise");
  }
}

/// §9.6 rule 4.
void check_timing_key(Check& check, const JsonValue& key) {
  if (!key.is_string()) return;
  check.refer(kKey, key.string, Use::Field, key.text_span());
  const TuningNumber* number = find_key(check, key.string);
  if ((number != nullptr && !number->is_open) || !are_keys_known(check)) return;
  check
      .report(Code::DirectionTimingKey, key.mark(), "`{}` {}.", shortened(key.string),
              number == nullptr ? "is not in tuning.json's `values`"
                                : "is an open number, and a timing promise needs a decided one")
      .suggest(number == nullptr ? check.nearest(kKey, key.string) : "");
  if (number == nullptr) check.reported().back().because(MissingKey{.key = key.string, .may_be_open = false});
}

/// §9.9 rule 2.
void check_image(Check& check, const JsonValue& holder) {
  const JsonValue& image = holder["image"];
  if (image.string.empty()) return;
  const auto path = normalized_path(image.string);
  if (path) {
    check.declare(kWantedFile, *path);
    check.refer(kWantedFile, *path, Use::Field, image.text_span());
  }
  const Entry* entry = path ? check.entry(*path) : nullptr;
  if (entry != nullptr && entry->is_file()) return;
  std::string_view why = "is not a path inside the package";
  if (path) why = entry == nullptr ? "does not exist" : "is not a file inside the package";
  check.report(Code::MediaPathMissing, image.mark(), "The image `{}` {}.", shortened(image.string), why);
}

void check_mood(Check& check, const JsonValue& mood) {
  for (const JsonValue& borrow : mood["borrows"].elements()) check_image(check, borrow);
  for (const JsonValue& anti : mood["anti"].elements()) check_image(check, anti);
  const JsonValue& palette = mood["palette"];
  if (!palette.is_string() || refer_to_palette_address(check, palette, kPalette)) return;
  check
      .report(Code::DirectionMoodPaletteDangling, palette.mark(), "`{}` is not the address of a palette.",
              shortened(palette.string))
      .suggest(check.has(kPalette, palette.string) ? address_of(kPalette, palette.string)
                                                   : nearest_address(check, kPalette, palette.string));
  blame_missing(check, check.reported().back(), kPalette, palette.string);
}

}  // namespace

const Naming kDirectionEntryNaming{"§9", fixed_home<kDirectionFile>, is_kebab_case, kKebabCaseAdvice};
const Naming kPaletteNaming{"§9", fixed_home<kDirectionFile>, is_palette_key,
                            "Use lowercase words joined by hyphens or dots, with a letter in each part."};
const Naming kColorNaming{"§9", fixed_home<kDirectionFile>, is_palette_segment,
                          "Use lowercase words joined by hyphens, with at least one letter."};

void declare_direction(Check& check) {
  const JsonValue& direction = check.json().root;
  for (const JsonValue& palette : direction["palette"].members()) {
    if (is_declared_palette(palette)) declare_palette(check, palette);
  }
  for (const JsonValue& group : direction.members()) {
    if (!is_direction_group(group.key)) continue;
    for (const JsonValue& entry : group.members())
      check.declare(kDirectionEntry, owned_name(group.key, entry.key), entry.name_span());
  }
}

void check_direction(Check& check) {
  const JsonValue& direction = check.json().root;
  check_shape(check, direction, direction_shape(), ShapeRules(Code::DirectionSchema));
  for (const JsonValue& palette : direction["palette"].members()) check_collision(check, palette);
  for (const JsonValue& mood : direction["mood"].members()) check_mood(check, mood);
  for (const JsonValue& anti : direction["anti"].members()) check_image(check, anti);
  for (const JsonValue& promise : direction["colors"].members()) check_color_position(check, promise["is"]);
  for (const JsonValue& promise : direction["contrast"].members()) check_contrast(check, promise);
  for (const JsonValue& promise : direction["timing"].members()) check_timing_key(check, promise["key"]);
}

void survey_direction(Check& check) {
  const JsonValue& direction = check.json().root;
  for (const JsonValue& palette : direction["palette"].members()) {
    if (!is_declared_palette(palette) || check.is_used(kPalette, palette.key, {Use::Prose, Use::Field})) continue;
    check.report(Code::PaletteUnreached, palette.name_span(), "No chapter, mood or promise refers to `palette.{}`.",
                 shortened(palette.key));
  }
  for (const JsonValue& group : direction.members()) {
    if (!is_direction_group(group.key)) continue;
    const bool holds_promises = is_promise(group.key);
    for (const JsonValue& entry : group.members()) {
      const std::string address = owned_name(group.key, entry.key);
      if (check.is_used(kDirectionEntry, address, {holds_promises ? Use::Field : Use::Prose})) continue;
      if (!holds_promises) {
        check.report(Code::DirectionUnmentioned, entry.name_span(), "No chapter cites `{}`.", shortened(address));
      } else if (entry.is_object() && check.entry(kBuildPlanFile) != nullptr) {
        check
            .report(Code::DirectionClaimUncovered, entry.name_span(),
                    "No test covers `{}`. Add it to the `direction_claims` of a test in {}.", shortened(address),
                    kBuildPlanFile)
            .filed_under(std::string(kBuildPlanFile));
      }
    }
  }
}

}  // namespace opengdd
