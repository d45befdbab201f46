#include "core/text/strings.hpp"
#include "tests/unit/advice_fixture.hpp"

namespace opengdd::testing {

TEST_CASE("a file's name first loses its backticks") {
  CHECK_EQ(Fixture("//- 02-mechanics.md\n`hero.p$0ng`\n").action_titles().front(), "Remove backticks");
  CHECK_EQ(fixed_tuning("Remove backticks", "{\"values\":{}}", "See `` hero.p$0ng ``."),
           "{\"values\":{}}\nSee hero.png.\n");
}

TEST_CASE("every error that nested keys cause says so, and one fix mends them all") {
  Fixture fixture(R"(
    //- 02-mechanics.md
    `dash.sp$0eed`
    //- tuning.json
    {
      "values": {
        "dash": {
          "speed": 12.0,
          "air": { "time": 1 }
        },
        "gap.width": 1
      },
      "open": { "bar": { "refill": null, "size": 2 } },
      "ranges": { "dash.speed": [8, 20], "bar": { "size": [1, 3] } },
      "rules": { "far": "dash.air.time > 0" }
    }
  )");
  for (const Code code : {Code::ProseCitationDangling, Code::TuningKey, Code::TuningNumber, Code::TuningRange,
                          Code::TuningRangeKey, Code::TuningRuleInvalid}) {
    const std::string messages = fixture.messages(code);
    for (const std::string_view message : split(messages, '\n')) check_contains(std::string(message), {"nested"});
  }
  CHECK_EQ(fixture.action_titles(), Lines{"Flatten keys in tuning.json"});
  apply_preferred_fix(fixture);
  CHECK_EQ(fixture.findings(), Lines{});
  check_files(fixture, R"(
    //- tuning.json
    {
      "values": {
        "dash.speed": 12.0,
        "dash.air.time": 1,
        "gap.width": 1
      },
      "open": { "bar.refill": null, "bar.size": 2 },
      "ranges": { "dash.speed": [8, 20], "bar.size": [1, 3] },
      "rules": { "far": "dash.air.time > 0" }
    }
  )");
}

TEST_CASE("a key that is simply missing is not blamed on nesting") {
  const Fixture fixture("//- 02-mechanics.md\n`dash.co$0st`\n//- tuning.json\n{\"values\": {\"dash\": {\"a\": 1}}}\n");
  CHECK_EQ(fixture.messages(Code::ProseCitationDangling), "`dash.cost` is not in tuning.json.");
  CHECK_FALSE(is_among("Flatten keys in tuning.json", fixture.action_titles()));
}

TEST_CASE("pasted spreadsheet rows become entries, and update the keys that exist") {
  CHECK_EQ(mended_tuning("{\n  \"values\": {\n    \"a.x\": 1,\n$0a.y\t0,5\nb.x\t7\nb.z\t25%\n    \"b.x\": 2\n  }\n}"),
           "{\n  \"values\": {\n    \"a.x\": 1,\n    \"a.y\": 0.5,\n    \"b.x\": 7,\n    \"b.z\": 0.25\n  }\n}");
  CHECK_EQ(mended_tuning("{\"values\": {\"a.x\": 1\n$0a.y    -2\na.o\t3\na.y\t4}, \"open\": {\"a.o\": null}}"),
           R"({"values": {"a.x": 1, "a.y": 4}, "open": {"a.o": 3}})");
  CHECK_EQ(mended_tuning("{\r\n  \"values\": {$0Key\tValue\r\na.x\t1\r\n  }\r\n}"),
           "{\r\n  \"values\": {\r\n    \"a.x\": 1\r\n  }\r\n}");
  check_contains(Fixture("//- tuning.json\n{\"values\": {\"a.x\": 1\na.y\t2}}\n").messages(Code::TuningJson),
                 {"spreadsheet"});
}

TEST_CASE("rows that cannot be read for certain are not converted") {
  for (const std::string& rows : Lines{"a.x\t1,500", "a.x\t1\ta note", "a.x\tfast", "a.x: 1", "\"a.x\": 16 x 30",
                                       "\"a.x\": 16\n* 30", "a.x\t1\n\"b.x\" 2"}) {
    const Fixture fixture("//- tuning.json\n{\"values\": {\n$0" + rows + "\n}}\n");
    CHECK_FALSE(is_among("Turn the pasted rows into entries", fixture.action_titles()));
  }
}

TEST_CASE("the ignored one of a repeated key is removed, in any JSON") {
  check_fix("Remove the ignored `hp`", R"(
    //- collections/foes/bat.json
    {
      "h$0p": { "a": [1, 2] },
      "wings": { "hp": 2 },
      "hp": 3
    }
  )",
            R"(
    //- collections/foes/bat.json
    {
      "wings": { "hp": 2 },
      "hp": 3
    }
  )");
  CHECK_EQ(mended_tuning(R"({"values": {"a.$0b": 1, "a.b": 2}})"), R"({"values": {"a.b": 2}})");
  CHECK_EQ(mended_tuning(R"({"val$0ues": {"a.b": 1}, "values": {}})"), R"({"values": {}})");
  CHECK_EQ(advice_on("\n" + test_saying(R"(a"], "then": ["b)")), Lines{"ADVICE_DUPLICATE_KEY then"});
  CHECK_EQ(advice_on("\n//- collections/foes/bat.json\n{\"hp\": 1, \"HP\": 2, \"a\": {\"hp\": 3}}"), Lines{});
}

}  // namespace opengdd::testing
