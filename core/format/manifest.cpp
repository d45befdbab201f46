#include "core/format/manifest.hpp"

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool is_version(const JsonValue& value) {
  const auto parts = split(value.string, '.');
  return parts.size() == 3 && std::ranges::all_of(parts, [](std::string_view part) {
           return consists_of(part, is_digit) && (part == "0" || part.front() != '0');
         });
}

/// §3 rule 10.
void check_split(Check& check, const JsonValue& split) {
  constexpr double kTolerance = 1e-9;
  if (!split["designer"].is_number() || !split["builder"].is_number()) return;
  const double sum = split["designer"].number + split["builder"].number;
  if (std::abs(sum - 100) <= kTolerance) return;
  check.report(Code::CommerceSplit, split.mark(), "The two shares add up to {}. They must add up to 100.",
               format_readable(sum, Digits::Full));
}

void advise_on_old_format(Check& check, const JsonValue& version) {
  const std::string_view minor = before(after(version.string, '.'), '.');
  if (!version.string.starts_with("0.") || minor.size() != 1 || minor < "0" || minor >= after(kFormatVersion, '.'))
    return;
  check.report(Code::AdviceOldFormat, version.mark(),
               "This package is written in OpenGDD {}, and is checked here as {}. Before you mend errors by hand, run "
               "OpenGDD's migrator in its folder: `npx opengdd migrate .`",
               shortened(version.string), kFormatVersion);
}

}  // namespace

Shape version_shape() { return shapes::text().where(is_version, "three numbers joined by dots, as in \"1.0.0\""); }

Shape commerce_shape() {
  using namespace shapes;
  const Shape share = number().where([](const JsonValue& value) { return value.number >= 0 && value.number <= 100; },
                                     "a number from 0 to 100");
  return object({
      required("license", one_of({"opengdd-share-v0"}), "The terms that the package proposes."),
      required("split",
               object({
                   required("designer", share, "The designer's percentage."),
                   required("builder", share, "The builder's percentage."),
               }),
               "How income is shared, in percent. The two add up to 100."),
      optional("derived_from",
               object({
                   required("id", kebab_case(), "That package's id."),
                   required("version", version_shape(), "That package's version."),
               }),
               "The package that this one grew from."),
  });
}

const Shape& manifest_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("opengdd", one_of({kFormatVersion}), "The version of the OpenGDD format."),
      required("id", kebab_case(), "The package's id, in lowercase words joined by hyphens."),
      required("version", version_shape(), "The version of this design, such as \"1.0.0\"."),
      required("title", words(), "The game's name."),
      required("designer",
               object({
                   required("name", words(), "The designer's name."),
                   optional("handle", text(), "The designer's handle in a registry."),
                   optional("contact", text(), "How to reach the designer."),
               }),
               "Who designed the game."),
      required("target",
               object({
                   required("platform", one_of({"web-2d", "web-3d"}),
                            "`web-3d` only if play itself needs three dimensions."),
                   required("genre", words(), "The kind of game."),
                   optional("session_minutes", non_negative_number(), "How long one sitting lasts."),
                   optional("audience", text(), "Who the game is for."),
               }),
               "The platform, genre and audience."),
      optional("commerce", commerce_shape(), "Terms for building and selling the game."),
  });
  return kShape;
}

void check_manifest(Check& check) {
  const JsonValue& manifest = check.json().root;
  check_shape(check, manifest, manifest_shape(), ShapeRules(Code::ManifestSchema));
  check_split(check, manifest["commerce"]["split"]);
  advise_on_old_format(check, manifest["opengdd"]);
}

}  // namespace opengdd
