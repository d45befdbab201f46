// The conformance cases settle which findings a package gets. These tests settle where each is marked, and its words.

#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

Fixture with_rule(const std::string& line) {
  return Fixture(R"(//- tuning.json
{ "values": { "dash.speed": 8, "dash.time": 0.1, "gap.width": 1, "no.time": 0 }, "open": { "bar.refill": 2 },
  "rules": { "a": ")" +
                 line + "\" } }\n");
}

}  // namespace

TEST_CASE("a false rule shows the three-line report") {
  CHECK_EQ(with_rule("dash.speed * dash.time >= gap.width").messages(Code::TuningRuleFailed),
           "rule \"a\" does not hold\n  dash.speed * dash.time >= gap.width\n  8 * 0.1 = 0.8, which is not >= "
           "gap.width = 1");
  CHECK_EQ(with_rule("(bar.refill)<-100").messages(Code::TuningRuleGuessFailed),
           "guesses break rule \"a\"\n  (bar.refill)<-100\n  bar.refill = 2, which is not < -100");
  check_contains(with_rule("2 - -2 == 1.50").messages(Code::TuningRuleFailed),
                 {"2 - -2 = 4, which is not == 1.50 = 1.5"});
}

TEST_CASE("a rule's fault is marked on its own token") {
  CHECK_EQ(with_rule("dash.speed > dash.sped + no.key").findings(), Lines{"TUNING_RULE_INVALID dash.sped"});
  CHECK_EQ(with_rule("dash.speed / no.time > 1").findings(), Lines{"TUNING_RULE_INVALID no.time"});
  CHECK_EQ(with_rule("1 / (bar.refill - 2) > 1").findings(), Lines{"TUNING_RULE_GUESS_UNCOMPUTABLE bar.refill - 2"});
  CHECK_EQ(with_rule("\\u0031 < 2 < 3").findings(), Lines{"TUNING_RULE_INVALID <"});
}

TEST_CASE("a dangling citation suggests the name that was meant") {
  const auto message = [](const std::string& token) {
    return Fixture(
               "//- tuning.json\n{\"values\": {\"dash.cooldown\": 1}, \"rules\": {\"slow\": \"1 > 0\"}}\n"
               "//- 02-mechanics.md\n`" +
               token + "`\n")
        .messages(Code::ProseCitationDangling);
  };
  CHECK_EQ(message("dash.cooldwon"), "`dash.cooldwon` is not in tuning.json. Did you mean `dash.cooldown`?");
  check_contains(message("Dash.Cooldown"), {"Did you mean `dash.cooldown`?"});
  check_contains(message("tuning.dash.cooldown"), {"Did you mean `dash.cooldown`?"});
  check_contains(message("rule.slow"), {"Did you mean `rules.slow`?"});
  CHECK_EQ(message("jump.height"), "`jump.height` is not in tuning.json.");
}

TEST_CASE("one fault gets one mark") {
  const Fixture fixture(R"(
    //- tuning.json
    { "values": { "speed": 1, "dash.time": "5" } }
    //- personalization.json
    { "questions": [{ "id": "q", "prompt": "?", "type": "number", "default": 1, "sets": "pace" }] }
  )");
  CHECK_EQ(fixture.findings(), Lines{"PERSONALIZATION_SETS_TARGET pace", "TUNING_KEY speed", "TUNING_NUMBER \"5\""});
}

TEST_CASE("a half-typed record keeps its name, so nothing else complains") {
  const Fixture fixture(R"(
    //- 02-mechanics.md
    `collections.foes.bat.health`
    //- tuning.json
    { "values": {}, "rules": { "alive": "collections.foes.bat.health > 0" } }
    //- collections/foes/bat.json
    { "heal
  )");
  CHECK_EQ(fixture.findings(), Lines{"COLLECTION_RECORD_JSON \"heal"});
}

TEST_CASE("findings are marked inside a test block, a grid and a link") {
  const Fixture fixture(R"(
    //- 05-build-plan.md
    See `collections.maps`.

    ### AT-2: A map

    ```test
    { "type": "scenario", "given": "a", "when": 3, "then": "c", "domain": 1 }
    ```
    ### AT-1
    //- collections/maps/_collection.json
    { "record": { "tiles": { "type": "grid" }, "next": { "type": "link", "to": "maps", "many": true, "loops": false } } }
    //- collections/maps/cave.json
    { "tiles": ["X..", "X.", "XXX"], "next": ["cove", "cave"] }
  )");
  CHECK_EQ(fixture.findings(),
           Lines{"VERIFICATION_FIELD_TYPE 3", "VERIFICATION_FIELD_UNKNOWN domain", "VERIFICATION_AT_ORDER AT-1",
                 "VERIFICATION_BLOCK AT-1", "CONTENT_LAYER_COLUMN_MISMATCH X.", "COLLECTION_LINK_DANGLING cove",
                 "COLLECTION_LINK_LOOP cave"});
  check_contains(fixture.messages(Code::VerificationFieldUnknown), {"`scope`", "opengdd migrate"});
}

TEST_CASE("an older format gets one piece of advice, which names it") {
  const Fixture fixture("//- manifest.json\n{ \"opengdd\": \"0.5\" }\n");
  CHECK_EQ(std::ranges::count(fixture.findings(Severity::Advice), "ADVICE_OLD_FORMAT 0.5"), 1);
  check_contains(fixture.messages(Code::AdviceOldFormat), {"0.5", "opengdd migrate"});
  CHECK_EQ(Fixture("//- manifest.json\n{ \"opengdd\": \"1.0\" }\n").messages(Code::AdviceOldFormat), "");
}

TEST_CASE("a key that nothing reads is faded") {
  const Fixture fixture(R"(
    //- tuning.json
    { "values": { "a.cited": 1, "a.ruled": 1, "a.tested": 1, "a.ranged": 1 }, "ranges": { "a.ranged": [1, 1] },
      "rules": { "r": "a.ruled > 0" } }
    //- 05-build-plan.md
    `a.cited`
    # AT-1
    ```test
    { "type": "general", "scope": "all", "holds": "a.tested stays" }
    ```
  )");
  CHECK_EQ(fixture.findings(Severity::Faint), Lines{"ADVICE_KEY_UNUSED a.ranged"});
}

TEST_CASE("the samples are valid") {
  for (const auto& [name, files] : sample_packages()) CHECK_EQ(Fixture(files).findings(), Lines{});
}

}  // namespace opengdd::testing
