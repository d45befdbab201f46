#include "core/ide/occurrences.hpp"
#include "tests/unit/advice_fixture.hpp"

namespace opengdd::testing {

TEST_CASE("the sample packages get no advice about mistakes") {
  for (const auto& package : sample_packages()) {
    CAPTURE(package.first);
    CHECK_EQ(advice_in(Fixture(package.second)), Lines{});
  }
}

TEST_CASE("an address without backticks gets them") {
  CHECK_EQ(advice_on("A hit deals spike.damage."), Lines{"ADVICE_NEAR_CITATION spike.damage"});
  CHECK_EQ(mended("A hit deals **spike.damage**."), "A hit deals **`spike.damage`**.");
  CHECK_EQ(mended("| `spike.cost` | rules.spike-hurts |"), "| `spike.cost` | `rules.spike-hurts` |");
}

TEST_CASE("other dotted words need no backticks") {
  for (const char* prose :
       {"See example.com, e.g. version 1.2 of tuning.json.", "A spike.glow is not a key.", "At art/spike.damage.",
        "<!-- spike.damage -->", "<!--\nspike.damage\n-->", "```\nspike.damage\n```", "It has no ranges.spike.damage.",
        "One `that wraps spike.damage\n* 2` here.", "[x](https://spike.damage)"}) {
    CAPTURE(prose);
    CHECK_EQ(advice_on(prose), Lines{});
  }
}

TEST_CASE("inline code that is nearly a key is corrected") {
  CHECK_EQ(mended("`spike_damage`"), "`spike.damage`");
  CHECK_EQ(mended("`foe_bat_max_hp`"), "`foe.bat.max_hp`");
  CHECK_EQ(advice_on("`spike.damag * 2`"), Lines{"ADVICE_NEAR_CITATION spike.damag"});
  CHECK_EQ(mended("`spike.damag * 2`"), "`spike.damage * 2`");
}

TEST_CASE("inline code with a meaning of its own is left alone") {
  for (const char* prose : {"`spike_glow`", "`spike.damage * 2`", "`spike.y + 1`", "`spike.damage2 * 2`", "`max_hp`",
                            "`spike_cost`\n//- collections/traps/pit.json\n{\"spike_cost\": 1}"}) {
    CAPTURE(prose);
    CHECK_EQ(advice_on(prose), Lines{});
  }
}

TEST_CASE("a runtime value used once, beside nearly the same name, is a misspelling") {
  CHECK_EQ(mended("`runtime.gold` `runtime.glod`"), "`runtime.gold` `runtime.gold`");
  CHECK_EQ(mended("`runtime.glod` `runtime.gold` `runtime.gold`"), "`runtime.gold` `runtime.gold` `runtime.gold`");
  for (const char* prose :
       {"`runtime.gold` `runtime.cold`", "`runtime.wave` `runtime.waves`", "`runtime.hero.x` `runtime.hero.y`",
        "`runtime.score1` `runtime.score2`", "`runtime.gold` `runtime.glod` `runtime.gold` `runtime.glod`"}) {
    CAPTURE(prose);
    CHECK_EQ(advice_on(prose), Lines{});
  }
}

TEST_CASE("a link to a heading that moved points at its new place") {
  const std::string moved = "See [traps](#traps).\n//- 06-traps.md\n# Traps";
  CHECK_EQ(advice_on(moved), Lines{"ADVICE_BROKEN_LINK #traps"});
  check_contains(prose_fixture(moved).messages(Code::AdviceBrokenLink), {"06-traps.md"});
  CHECK_EQ(mended(moved), "See [traps](06-traps.md#traps).");
  CHECK_EQ(mended("# Traps\n\n[a](01-overview.md#traps)"), "# Traps\n\n[a](#traps)");
  CHECK_EQ(mended("# Traps\n\n[a](#trpas)"), "# Traps\n\n[a](#traps)");
}

TEST_CASE("a link to a missing file is reported until the file is there") {
  Fixture fixture = prose_fixture("![map](art/the%20map.png \"Map\")\n\n[id]: 07-gone.md");
  CHECK_EQ(advice_in(fixture), Lines{"ADVICE_BROKEN_LINK art/the%20map.png", "ADVICE_BROKEN_LINK 07-gone.md"});
  fixture.apply({.new_files = {{"art/the map.png", ""}, {"07-gone.md", ""}}});
  CHECK_EQ(advice_in(fixture), Lines{});
  CHECK_EQ(mended("[a](06-traps.md)\n//- 12-traps.md"), "[a](12-traps.md)");
}

TEST_CASE("links that work in some viewer, or leave the package, are left alone") {
  for (const char* prose :
       {"# Pits & max_hp\n[a](#pits--max_hp) [b](#pits-maxhp) [c](./02-mechanics.md#Pits-maxhp)",
        "# Notes\n# Notes\n[a](#notes-1) [b](#) [c](#top)", "Traps\n---\n[a](#traps)", "<a id=\"pit\"></a> [a](#pit)",
        "# Pits {#holes}\n[a](#holes)", "# Été\n[a](#%C3%A9t%C3%A9)", "# [Plan](05-build-plan.md)\n[a](#plan)",
        "[a](https://example.com/x.md) [b](../other/x.md) [c](mailto:a@b.c) [d](/x.md)",
        "damage[tier](rounded), [x](0.5), `[a](#code)` and <!-- [a](#old) -->", "[^1]: see.also", "[a](<tuning.json>)",
        "[a](README.md#any)\n//- README.md"}) {
    CAPTURE(prose);
    CHECK_EQ(advice_on(prose), Lines{});
  }
}

TEST_CASE("a test number must name a test") {
  CHECK_EQ(advice_on("AT-1, AT-01, AT-9, `AT-8`, CAT-7 and AT-2b.\n" + test_saying("It lands.")),
           Lines{"ADVICE_BROKEN_LINK AT-9", "ADVICE_BROKEN_LINK AT-8"});
}

TEST_CASE("links, test numbers and names in formulas are recorded as references") {
  const auto name_at_cursor = [](const std::string& prose) {
    const Fixture fixture = prose_fixture("# Max_hp\n\n" + prose + "\n" + test_saying("It lands."));
    const auto name = address_at(fixture.file(), fixture.offset());
    return name ? name->symbol->name : "";
  };
  CHECK_EQ(name_at_cursor("[a](02-mec$0hanics.md#max_hp)"), "02-mechanics.md#maxhp");
  CHECK_EQ(name_at_cursor("[a](./tun$0ing.json)"), "tuning.json");
  CHECK_EQ(name_at_cursor("A$0T-01"), "AT-1");
  CHECK_EQ(name_at_cursor("`2 * spike.$0cost`"), "spike.cost");
}

TEST_CASE("what is nearly a tag is corrected") {
  CHECK_EQ(advice_on("> Delegated: the glow."), Lines{"ADVICE_NEAR_TAG Delegated:"});
  for (const std::string& start : Lines{"> Delegated:", "> delegated :", "> **DELEGATED:**",
                                        "> **Delegated**:", "> DELEGATED", "> DELEGATE:", "> DELEGATED："}) {
    CHECK_EQ(mended(start + " the glow."), "> DELEGATED: the glow.");
  }
  CHECK_EQ(mended("DELEGATED: the glow\nand the hum.\n\nFixed."), "> DELEGATED: the glow\n> and the hum.\n\nFixed.");
  CHECK_EQ(mended("> Ruleset: night (initial)"), "> RULESET: night (initial)");
  CHECK_EQ(mended("> Personalisation: pace"), "> PERSONALIZATION: pace");
}

TEST_CASE("ordinary quotes are not taken for tags") {
  for (const char* prose :
       {"> DELEGATED: the glow.", "> Delegated tasks pile up.", "> Delegates: five a side.", "Delegated: the glow.",
        "> Ruleset: as in chess.", "> Personalization: players pick hats.", "> The glow is\n> delegated: see below.",
        "> DELEGATED: the glow.\n> Delegated: the hum too.", "```\n> Delegated: example\n```"}) {
    CAPTURE(prose);
    CHECK_EQ(advice_on(prose), Lines{});
  }
}

TEST_CASE("root Markdown that is nearly a chapter is renamed, and the links to it follow") {
  const auto renamed = [](const std::string& path, const std::string& text) {
    Fixture fixture = prose_fixture("[a](<" + path + "#x>)\n//- 07-foes.md\n//- " + path + "\n$0# X\n" + text);
    CHECK_EQ(advice_in(fixture), Lines{"ADVICE_NOT_A_CHAPTER"});
    apply_preferred_fix(fixture);
    CHECK_EQ(advice_in(fixture), Lines{});
    return fixture.files().at("02-mechanics.md");
  };
  CHECK_EQ(renamed("6-traps.md", ""), "[a](<06-traps.md#x>)\n");
  CHECK_EQ(renamed("07_Spike Traps.MD", ""), "[a](<08-spike-traps.md#x>)\n");
  CHECK_EQ(renamed("06-traps.md.txt", ""), "[a](<06-traps.md#x>)\n");
  CHECK_EQ(renamed("3-content.md", ""), "[a](<03-content.md#x>)\n");
  CHECK_EQ(renamed("traps.md", "It deals `spike.damage`."), "[a](<08-traps.md#x>)\n");
}

TEST_CASE("other Markdown is not taken for a chapter") {
  for (const std::string& path : Lines{"README.md", "CHANGELOG.md", "playtest-notes.md", "drafts/6-traps.md"}) {
    CHECK_EQ(advice_on("\n//- " + path + "\nIt deals `spike.damage`."), Lines{});
  }
  for (const std::string& path : Lines{"traps.md", "3d-art.md", "2025-01-31.md", "1.2-plan.md", "100-names.md"}) {
    CHECK_EQ(advice_on("\n//- " + path + "\nIt has `no.key`.\n```\n`spike.damage`\n```"), Lines{});
  }
}

}  // namespace opengdd::testing
