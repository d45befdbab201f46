#include "core/text/strings.hpp"
#include "tests/unit/advice_fixture.hpp"

namespace opengdd::testing {
namespace {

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

TEST_CASE("a percentage becomes a fraction") {
  CHECK_EQ(mended_tuning(R"({"values": {"a.b": "5$00%"}})"), R"({"values": {"a.b": 0.5}})");
  CHECK_EQ(mended_tuning(R"({"values": {"a.b": "$01,1 %"}})"), R"({"values": {"a.b": 0.011}})");
  CHECK_EQ(mended_tuning(R"({"values": {"a.b": $0-7%}})"), R"({"values": {"a.b": -0.07}})");
  CHECK_EQ(Fixture("//- tuning.json\n{\"values\": {\"a.b\": \"$0half%\"}}\n").action_titles(), Lines{});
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
