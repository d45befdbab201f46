#include "core/ide/navigation.hpp"
#include "core/ide/highlighting.hpp"
#include "core/ide/inline_values.hpp"
#include "core/ide/swatches.hpp"
#include "core/ide/symbols.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kNavigatedFiles = R"(
    //- tuning.json
    { "values": { "dash.speed": 12, "gap.width": 1, "dash.time": 0.15 }, "open": { "bar.refill": 3, "bar.delay": null },
      "ranges": { "dash.speed": [8, 20] },
      "rules": { "far": "floor(dash.speed) * dash.time >= 2", "slow": "bar.refill > collections.foes.bat.hp" } }
    //- collections/foes/_collection.json
    { "record": { "hp": { "type": "integer" } } }
    //- collections/foes/bat.json
    { "hp": 2 }
    //- direction.json
    { "palette": { "cave": [{ "ink": "#0a0b0c" }, "#FFAA00", "#112233"] } }
)";

Fixture navigated(const std::string& chapter, const std::string& path = "02-mechanics.md") {
  return Fixture(fmt::format("{}    //- {}\n    {}\n", kNavigatedFiles, path, chapter));
}

std::string describe_place(const FileSpan& place) {
  return fmt::format("{} {}", place.file->path, place.span.in(place.file->text()));
}

std::string definition_in(const std::string& chapter) {
  Fixture fixture = navigated(chapter);
  const auto home = definition_at(fixture.package(), fixture.file(), fixture.offset());
  return home ? describe_place(*home) : "";
}

/// The file as it reads with its inline values in «».
std::string with_inline_values(Fixture& fixture, const std::string& path) {
  const File& file = *fixture.package().file(path);
  std::vector<TextEdit> edits;
  for (const InlineValue& value : inline_values(fixture.package(), file, {0, file.text().size()}))
    edits.push_back({Span::at(value.offset), "«" + value.label + "»"});
  return apply_edits(file.text(), edits);
}

}  // namespace

TEST_CASE("prose reads with its numbers in it, and a guess looks different") {
  Fixture fixture = navigated(
      "`dash.speed` `ranges.dash.speed` ``bar.refill`` `bar.delay` `collections.foes.bat.hp` `palette.cave.ink` "
      "`no.key`");
  CHECK_EQ(
      with_inline_values(fixture, "02-mechanics.md"),
      "`dash.speed`«12» `ranges.dash.speed`«8 to 20» ``bar.refill``«≈3» `bar.delay`«open» `collections.foes.bat.hp`«2» "
      "`palette.cave.ink`«#0a0b0c» `no.key`\n");
  check_contains(with_inline_values(fixture, "tuning.json"), {">= 2\"«1.8 >= 2 ✗»", "bat.hp\"«3 > 2 ✓ (guess)»"});
}

TEST_CASE("a key in a test's instructions shows its number") {
  Fixture fixture =
      navigated("# AT-1\n    ```test\n    {\"given\": \"a gap of gap.width, e.g. one\"}\n    ```", "05-build-plan.md");
  check_contains(with_inline_values(fixture, "05-build-plan.md"), {"a gap of gap.width«1», e.g. one"});
}

TEST_CASE("rounding never hides why a rule's sides differ") {
  Fixture fixture("//- tuning.json\n{\"values\": {}, \"rules\": {\"a\": \"0.1 + 0.2 == 0.3\"}}\n");
  check_contains(with_inline_values(fixture, "tuning.json"), {"«0.30000000000000004 == 0.3 ✗»"});
}

TEST_CASE("definition follows the part under the cursor") {
  CHECK_EQ(definition_in("`ran$0ges.dash.speed`"), "tuning.json dash.speed");
  CHECK_EQ(definition_in("`rules.f$0ar`"), "tuning.json far");
  CHECK_EQ(definition_in("`collections.fo$0es.bat.hp`"), "collections/foes/_collection.json ");
  CHECK_EQ(definition_in("`collections.foes.b$0at.hp`"), "collections/foes/bat.json ");
  CHECK_EQ(definition_in("`collections.foes.bat.h$0p`"), "collections/foes/bat.json hp");
  CHECK_EQ(definition_in("`coll$0ections.foes.bat.hp`"), "collections/foes/bat.json hp");
  CHECK_EQ(definition_in("`palette.cave.i$0nk`"), "direction.json ink");
  CHECK_EQ(definition_in("`no.k$0ey`"), "");
}

TEST_CASE("references list every use, and one declaration") {
  const auto mentions = [](const std::string& chapter) {
    const Fixture fixture = navigated(chapter);
    Lines lines;
    for (const Mention& mention : mentions_at(fixture.package(), fixture.file(), fixture.offset()))
      lines.push_back((mention.is_declaration ? "= " : "") + describe_place(mention.place));
    return lines;
  };
  CHECK_EQ(mentions("`dash.sp$0eed`"), Lines{"= tuning.json dash.speed", "02-mechanics.md dash.speed",
                                             "tuning.json dash.speed", "tuning.json dash.speed"});
  CHECK_EQ(mentions("`runtime.hp` `runtime.h$0p`"), Lines{"= 02-mechanics.md hp", "02-mechanics.md hp"});
}

TEST_CASE("the outline groups tuning keys, and leaves headings to the editor") {
  Fixture fixture = navigated("# Heading\n    `runtime.hp` `runtime.hp`");
  const auto outline = [&](const std::string& path) {
    Lines lines;
    for (const OutlineItem& item : outline_of(fixture.package(), *fixture.package().file(path))) {
      lines.push_back(item.name);
      for (const OutlineItem& child : item.children) {
        CHECK(item.span.covers(child.span));
        lines.back() += " " + child.name;
      }
    }
    return lines;
  };
  CHECK_EQ(outline("tuning.json"),
           Lines{"dash dash.speed dash.time", "gap gap.width", "bar bar.refill bar.delay", "rules far slow"});
  CHECK_EQ(outline("02-mechanics.md"), Lines{"runtime.hp"});
  CHECK_EQ(outline("collections/foes/bat.json"), Lines{});
}

TEST_CASE("names are found by their letters, the closest first") {
  Fixture fixture = navigated("");
  Lines found;
  for (const FoundName& name : find_names(fixture.package(), "ba", 3)) found.push_back(name.address);
  CHECK_EQ(found, Lines{"bar.delay", "bar.refill", "collections.foes.bat"});
  CHECK_EQ(find_names(fixture.package(), "dshspd", 3).at(0).address, "dash.speed");
}

TEST_CASE("citations that resolve and the parts of rule lines are colored") {
  Fixture fixture = navigated("`gap.width` `dash.speed` `no.key` `rules.far`");
  const auto tokens = [&](const std::string& path) {
    const File& file = *fixture.package().file(path);
    std::string line;
    for (const ColoredToken& token : colored_tokens(fixture.package(), file, {0, file.text().size()})) {
      line += fmt::format("{}:{}{} ", token.span.in(file.text()), "VFCPENO"[static_cast<int>(token.type)],
                          token.is_decided ? "!" : "");
    }
    return line;
  };
  CHECK_EQ(tokens("02-mechanics.md"), "gap.width:V! dash.speed:V rules.far:F ");
  check_contains(tokens("tuning.json"), {"floor:F (:O dash.speed:V ):O *:O dash.time:V! >=:O 2:N "});
}

TEST_CASE("the color picker keeps the letter case that is written") {
  Fixture fixture = navigated("");
  const File& file = *fixture.package().file("direction.json");
  Lines written;
  for (const Swatch& swatch : swatches_in(fixture.package(), file))
    written.push_back(color_text(fixture.package(), file, swatch.span, {1, 0.5, 0}));
  CHECK_EQ(written, Lines{"#ff8000", "#FF8000", "#ff8000"});
  CHECK(swatches_in(fixture.package(), file).at(1).color == Color{1, 170 / 255.0, 0});
}

}  // namespace opengdd::testing
