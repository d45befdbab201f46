#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// The line of tuning.json after the first action with this title.
std::string fixed_tuning(std::string_view title, const std::string& tuning, const std::string& chapter = "") {
  Fixture fixture("//- tuning.json\n" + tuning + "\n//- 02-mechanics.md\n" + chapter + "\n");
  for (const Action& action : fixture.actions()) {
    if (!action.title.starts_with(title)) continue;
    fixture.apply(action.change);
    return fixture.files()["tuning.json"] + fixture.files()["02-mechanics.md"];
  }
  return "(not offered)";
}

enum class Base { Rooms, Bare };

/// A package with a new chapter, after the first action there, which must have this title and leave no finding.
Files after_first_fix(const std::string& title, const std::string& chapter, Base base = Base::Rooms) {
  Files files =
      base == Base::Rooms ? read_project_folder("tests/conformance/bases/rooms") : Fixture("//- 06-notes.md\n").files();
  files["06-notes.md"] = chapter;
  Fixture fixture(files);
  const auto actions = actions_at(fixture.package(), *fixture.package().file("06-notes.md"), Span::at(3));
  REQUIRE(!actions.empty());
  CHECK_EQ(actions.front().title, title);
  fixture.apply(actions.front().change);
  CHECK_EQ(fixture.findings(), Lines{});
  return fixture.files();
}

}  // namespace

TEST_CASE("the near name is preferred, and creating the value stays on offer") {
  const Fixture fixture(
      "//- tuning.json\n{\"values\": {\"dash.cooldown\": 1}}\n//- 02-mechanics.md\n`dash.cool$0dwon`\n");
  CHECK_EQ(fixture.action_titles(), Lines{"Change to `dash.cooldown`", "Create missing value `dash.cooldwon`",
                                          "Create open number `dash.cooldwon`", "Remove backticks"});
  CHECK_EQ(std::ranges::count_if(fixture.actions(), &Action::is_preferred), 1);
  CHECK(fixture.actions().front().is_preferred);
}

TEST_CASE("a file's name first loses its backticks") {
  CHECK_EQ(Fixture("//- 02-mechanics.md\n`hero.p$0ng`\n").action_titles().front(), "Remove backticks");
  CHECK_EQ(fixed_tuning("Remove backticks", "{\"values\":{}}", "See `` hero.p$0ng ``."),
           "{\"values\":{}}\nSee hero.png.\n");
}

TEST_CASE("retired spellings become current ones") {
  CHECK_EQ(fixed_tuning("Change to", "{\"values\":{}}", "`state:num$0ber:gold`"), "{\"values\":{}}\n`runtime.gold`\n");
  CHECK_EQ(fixed_tuning("Change to", "{\"values\":{}}", "`constraints.thresholds.in$0k`"),
           "{\"values\":{}}\n`contrast.ink`\n");
}

TEST_CASE("slips in JSON and in rules are mended") {
  const std::string mended = "{\"values\": {\"a.b\": 0.5}}\n\n";
  CHECK_EQ(fixed_tuning("Remove the trailing comma", R"({"values": {"a.b": 0.5$0,}})"), mended);
  CHECK_EQ(fixed_tuning("Write the number 0.5", R"({"values": {"a.b": "0$0.5"}})"), mended);
  CHECK_EQ(fixed_tuning("Use a decimal point", R"({"values": {"a.b": 0$0,5}})"), mended);
  CHECK_EQ(fixed_tuning("Use straight", R"({"values": {“a$0.b”: 0.5}})"), mended);
  check_contains(fixed_tuning("Put spaces", R"({"values": {"a.b": 2}, "rules": {"r": "a.b$0-1 > 0"}})"),
                 {"a.b - 1 > 0"});
}

TEST_CASE("a value moves into its range, or the range widens") {
  const std::string tuning = R"({"values": {"a.b": 2$05}, "ranges": {"a.b": [1.0, 20.0]}})";
  check_contains(fixed_tuning("Move `a.b` into", tuning), {R"({"a.b": 20.0})", "[1.0, 20.0]"});
  check_contains(fixed_tuning("Widen", tuning), {R"({"a.b": 25})", "[1.0, 25]"});
}

TEST_CASE("a missing record is created with the fields that its schema requires") {
  check_fix("Create record `vault`", R"(
    //- 02-mechanics.md
    `collections.rooms.va$0ult`
    //- collections/rooms/_collection.json
    {"record": {"name": {"type": "string", "required": true}, "terrain": {"type": "grid", "required": true},
                "damage": {"type": "integer", "when": {"row": {"kind": ["trap"]}}},
                "kind": {"type": "string", "options": ["trap"], "required": true}}}
  )",
            "//- collections/rooms/vault.json\n"
            "{\n  \"name\": \"vault\",\n  \"terrain\": [\".\"],\n  \"kind\": \"trap\",\n  \"damage\": 0\n}\n");
  check_contains(after_first_fix("Create record `noon`", "`collections.waves.noon`").at("collections/waves/noon.json"),
                 {"\"night\": 3"});
}

TEST_CASE("every other kind of missing name is created, in its file or with it") {
  const std::map<std::string, std::string> titles{{"`rules.brand-new`", "Create rule `brand-new`"},
                                                  {"`palette.cellar.flame`", "Create color `cellar.flame`"},
                                                  {"`palette.menu`", "Create palette `menu`"},
                                                  {"`mood.market-day`", "Create direction entry `mood.market-day`"},
                                                  {"`clocks.torch`", "Create clock `torch`"},
                                                  {"`collections.relics.key.cost`", "Create record `key`"},
                                                  {"> PERSONALIZATION: mole", "Create question `mole`"}};
  for (const auto& [chapter, title] : titles) {
    after_first_fix(title, chapter);
    after_first_fix(title, chapter, Base::Bare);
  }
}

TEST_CASE("a one-way link gets its link back") {
  check_fix("Link back", R"(
    //- collections/rooms/_collection.json
    { "record": { "doors": { "type": "link", "to": "rooms", "many": true, "mirrored_by": "doors" } } }
    //- collections/rooms/hall.json
    { "doors": ["cel$0lar"] }
    //- collections/rooms/cellar.json
    { "doors": ["cellar"] }
  )",
            R"(
    //- collections/rooms/cellar.json
    { "doors": ["cellar", "hall"] }
  )");
}

TEST_CASE("a missing required file is created from the manifest") {
  for (const std::string& path : Lines{"tuning.json", "01-overview.md", "02-mechanics.md", "05-build-plan.md"}) {
    Files files = Fixture("//- 06-notes.md\n").files();
    files.erase(path);
    Fixture fixture(files);
    const auto actions = actions_at(fixture.package(), *fixture.package().file("manifest.json"), {});
    REQUIRE_EQ(actions.size(), 1);
    fixture.apply(actions.front().change);
    CHECK_EQ(fixture.findings(Severity::Faint), Lines{});
  }
}

TEST_CASE("a number in prose becomes a key named from its surroundings") {
  CHECK_EQ(
      fixed_tuning("Extract", R"({"values": {"dash.speed": 1}})", "## The dash\n\nA landing stuns for 0.3$05 seconds."),
      "{\"values\": {\"dash.speed\": 1, \"dash.landing_stuns_seconds\": 0.35}}\n"
      "## The dash\n\nA landing stuns for `dash.landing_stuns_seconds` seconds.\n");
  check_contains(fixed_tuning("Cite `dash.speed`", R"({"values": {"dash.speed": 12}})", "It goes at 1$02.0."),
                 {"at `dash.speed`.\n"});
  for (const std::string& line : Lines{"1$0. First", "`1$02`", "v1$02", "# Part 1$0"}) {
    CHECK_MESSAGE(fixed_tuning("Extract", R"({"values": {}})", line) == "(not offered)", line);
  }
}

TEST_CASE("a line's fixes are offered anywhere on it, after what the cursor is on") {
  CHECK_EQ(Fixture("//- 02-mechanics.md\nIt ri$0ses `flap.lift`.\n").action_titles().at(0),
           "Create missing value `flap.lift`");
  CHECK_EQ(Fixture("//- 02-mechanics.md\n`flap.lift` for $06 flaps.\n").action_titles().at(0),
           "Extract to tuning value `mechanics.flaps`");
}

TEST_CASE("a number moves between values and open, gains a range, or goes") {
  const std::string tuning = R"({"values": {"a.$0b": 0.60, "a.c": 5}, "open": {"a.d": null}})";
  CHECK_EQ(fixed_tuning("Leave `a.b`", tuning),
           "{\"values\": {\"a.c\": 5}, \"open\": {\"a.d\": null, \"a.b\": 0.60}}\n\n");
  check_contains(fixed_tuning("Add a range", tuning), {R"("ranges": { "a.b": [0.3, 1.2] })"});
  CHECK_EQ(fixed_tuning("Decide", R"({"values": {}, "open": {"a.d": null}})", "`a.$0d`"),
           "{\"values\": { \"a.d\": 0 }, \"open\": {}}\n`a.d`\n");
  CHECK_EQ(fixed_tuning("Remove `a.b`", R"({"values": {"a.c": 5, "a.$0b": 1}, "ranges": {"a.b": [0, 2]}})"),
           "{\"values\": {\"a.c\": 5}, \"ranges\": {}}\n\n");
}

}  // namespace opengdd::testing
