#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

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

}  // namespace opengdd::testing
