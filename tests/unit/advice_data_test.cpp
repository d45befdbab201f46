#include "core/text/strings.hpp"
#include "tests/unit/advice_fixture.hpp"

namespace opengdd::testing {
namespace {

/// tuning.json after the preferred fix at its cursor, which must leave no error.
std::string mended_tuning(const std::string& text) {
  CAPTURE(text);
  Fixture fixture("//- tuning.json\n" + text + "\n");
  apply_preferred_fix(fixture);
  CHECK_EQ(fixture.findings(), Lines{});
  return std::string(before_last(fixture.files().at("tuning.json"), '\n'));
}

std::string tuning_with_rule(const std::string& line) {
  return R"({"values": {"a.b": 2.5, "a.c": 4}, "rules": {"r": ")" + line + "\"}}";
}

Fixture rule_fixture(const std::string& line) { return Fixture("//- tuning.json\n" + tuning_with_rule(line) + "\n"); }

std::string record_saying(const std::string& notes) {
  return "\n//- collections/foes/bat.json\n{\"hp\": 1, \"notes\": \"" + notes + "\"}";
}

}  // namespace

TEST_CASE("a name that a test or a record still mentions after a rename is stale") {
  CHECK_EQ(advice_on("\n" + test_saying("It loses spike.hurt health.")), Lines{"ADVICE_STALE_NAME spike.hurt"});
  CHECK_EQ(advice_on(record_saying("Outruns collections.foes.rat and rules.gone.")),
           Lines{"ADVICE_STALE_NAME collections.foes.rat", "ADVICE_STALE_NAME rules.gone"});

  Fixture fixture = prose_fixture(record_saying("spike.da$0mag"));
  apply_preferred_fix(fixture);
  check_contains(fixture.files().at("collections/foes/bat.json"), {"\"spike.damage\""});
  CHECK_EQ(advice_in(fixture), Lines{});
}

TEST_CASE("a name goes stale as soon as its key does") {
  Fixture fixture = prose_fixture(record_saying("Takes spike.damage twice."));
  CHECK_EQ(advice_in(fixture), Lines{});
  fixture.apply({.new_files = {{"tuning.json", R"({"values": {"spike.hurt": 3}})"}}});
  CHECK_EQ(advice_in(fixture), Lines{"ADVICE_STALE_NAME spike.damage"});
}

TEST_CASE("dotted words that were never names are not stale") {
  for (const char* text : {"Takes spike.damage, e.g. 1.5.", "Ask player.health.", "Drawn as spike.png.", "spike.rise",
                           "See foe.bat for more.", "Hits a spike.Then dies.", "Calls spike.arm().",
                           "Raises runtime.panic.", "Has collections.foes.bat.hp left."}) {
    CAPTURE(text);
    CHECK_EQ(advice_on(record_saying(text)), Lines{});
    CHECK_EQ(advice_on(record_saying("") + "\n" + test_saying(text)), Lines{});
  }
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

TEST_CASE("a percentage becomes a fraction") {
  CHECK_EQ(mended_tuning(R"({"values": {"a.b": "5$00%"}})"), R"({"values": {"a.b": 0.5}})");
  CHECK_EQ(mended_tuning(R"({"values": {"a.b": "$01,1 %"}})"), R"({"values": {"a.b": 0.011}})");
  CHECK_EQ(mended_tuning(R"({"values": {"a.b": $0-7%}})"), R"({"values": {"a.b": -0.07}})");
  CHECK_EQ(Fixture("//- tuning.json\n{\"values\": {\"a.b\": \"$0half%\"}}\n").action_titles(), Lines{});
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

TEST_CASE("a rule that fails only by rounding says so, and is offered a margin") {
  check_contains(rule_fixture("0.7 + 0.2 + 0.1 == 1").messages(Code::TuningRuleFailed), {"rounding"});
  CHECK_EQ(mended_tuning(tuning_with_rule("$00.7 + 0.2 + 0.1 == 1")),
           tuning_with_rule("max(0.7 + 0.2 + 0.1 - 1, 1 - (0.7 + 0.2 + 0.1)) <= 0.000000001"));
  CHECK_EQ(mended_tuning(tuning_with_rule("$00.1 + 0.2 - 0.3 <= 0")),
           tuning_with_rule("0.1 + 0.2 - 0.3 <= 0 + 0.000000001"));
  for (const char* line : {"0.7 + 0.2 == 1", "1e15 == 1e15 + 1", "1e-15 == 2e-15", "a.b < 2.5", "a.b != 2.5"}) {
    const std::string message = rule_fixture(line).messages(Code::TuningRuleFailed);
    CHECK(contains(message, "does not hold"));
    CHECK_FALSE(contains(message, "rounding"));
  }
}

TEST_CASE("ceil, abs and round are rewritten with the functions that rules have") {
  check_contains(rule_fixture("ceil(a.b) == 3").messages(Code::TuningRuleInvalid), {"-floor(-x)"});
  CHECK_EQ(mended_tuning(tuning_with_rule("6 / $0ceil(a.b) == 2")), tuning_with_rule("6 / -floor(-a.b) == 2"));
  CHECK_EQ(mended_tuning(tuning_with_rule("$0abs(a.b - a.c) == ROUND(a.b) - 1.5")),
           tuning_with_rule("max(a.b - a.c, -(a.b - a.c)) == floor(a.b + 0.5) - 1.5"));
  for (const char* line : {"$0sqrt(a.c) == 2", "$0ceil(a.b == 3", "$0abs(a.b, a.c", "$0ceil == 3"}) {
    CHECK_EQ(rule_fixture(line).action_titles(), Lines{});
  }
}

}  // namespace opengdd::testing
