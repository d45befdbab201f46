#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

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

TEST_CASE("a missing value is created beside its siblings") {
  check_fix("Create missing value", R"(
    //- 02-mechanics.md
    A dash costs `dash.co$0st`.
    //- tuning.json
    { "values": { "dash.speed": 12, "gap.width": 1 } }
  )",
            R"(
    //- tuning.json
    { "values": { "dash.speed": 12, "dash.cost": 0, "gap.width": 1 } }
  )");
}

TEST_CASE("the closest family wins, and a file without spaces stays without") {
  check_fix("Create missing value", R"(
    //- 02-mechanics.md
    `foe.bat.sp$0eed`
    //- tuning.json
    {"values":{"foe.bat.hp":1,"foe.rat.hp":2}}
  )",
            R"(
    //- tuning.json
    {"values":{"foe.bat.hp":1,"foe.bat.speed":0,"foe.rat.hp":2}}
  )");
}

TEST_CASE("an open number brings its table, in the file's own indentation") {
  check_fix("Create open number", R"(
    //- tuning.json
    {
        "values": {},
        "rules": {
            "slow": "bar.de$0lay > 1"
        }
    }
  )",
            R"(
    //- tuning.json
    {
        "values": {},
        "open": {
            "bar.delay": null
        },
        "rules": {
            "slow": "bar.delay > 1"
        }
    }
  )");
}

TEST_CASE("one action creates every value that a file lacks, each once") {
  check_fix("Create all 3", R"(
    //- 02-mechanics.md
    `jump.hei$0ght`, `dash.cost`, `jump.height`, `jump.time` and `1.2`.
    //- tuning.json
    {
      "values": {
        "dash.speed": 12
      }
    }
  )",
            R"(
    //- tuning.json
    {
      "values": {
        "dash.speed": 12,
        "dash.cost": 0,
        "jump.height": 0,
        "jump.time": 0
      }
    }
  )");
}

TEST_CASE("the new number is selected") {
  Fixture fixture(R"(
    //- 02-mechanics.md
    `lane0.wi$0dth0`
  )");
  const Action action = fixture.actions().front();
  REQUIRE(action.change.selection.has_value());
  const std::string text = text_after(fixture.package(), action.change, "tuning.json");
  CHECK_EQ(text.substr(action.change.selection->span.begin), "0 } }\n");
  CHECK_EQ(action.change.selection->span.size(), 1);
}

TEST_CASE("an illegal key is never created") {
  for (const std::string& key : Lines{"runtime.speed", "timing.coyote", "font.md.size", "speed"}) {
    const Fixture fixture("//- tuning.json\n{\"values\": {}, \"rules\": {\"a\": \"$0" + key + " > 1\"}}\n");
    CHECK_EQ(fixture.findings(), Lines{"TUNING_RULE_INVALID " + key});
    CHECK_EQ(fixture.action_titles(), Lines{});
  }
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

}  // namespace opengdd::testing
