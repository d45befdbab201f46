#include <tuple>

#include "core/balance/overview.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"
#include "tests/unit/random_tuning.hpp"

namespace opengdd::testing {
namespace {

/// A dash over a gap, with the cursor in its rule.
std::string dash_with(double speed, double duration, std::string_view more_rules = "") {
  return fmt::format(R"(
    //- tuning.json
    {{ "values": {{ "dash.speed": {}, "dash.duration": {}, "gap.width": 1 }},
      "ranges": {{ "dash.speed": [8, 20.0], "dash.duration": [0.10, 0.3] }},
      "rules": {{ {}
        "covers": "dash.speed * dash.duration >$0= gap.width" }} }}
  )",
                     speed, duration, more_rules);
}

constexpr std::string_view kBatsWithOpenHealth = R"(
    //- collections/foes/_collection.json
    { "record": { "health": { "type": "integer", "open": true }, "count": { "type": "integer" } } }
    //- collections/foes/bat.json
    { "health": 6, "count": 2 }
  )";

}  // namespace

TEST_CASE("a rule that holds but can be broken gets advice, with its witness") {
  Fixture fixture(dash_with(12, 0.15));
  CHECK(
      fixture.messages(Code::AdviceRuleBreakable)
          .starts_with("Rule \"covers\" holds now, but a build may choose `dash.speed` = 8 and `dash.duration` = 0.1. "
                       "Then 8 * 0.1 = 0.8, which is not >= 1."));
  check_contains(fixture.hover(), {"Can be broken with dash.speed = 8 and dash.duration = 0.1"});
}

TEST_CASE("a rule that is false already gets no advice") {
  CHECK(Fixture(dash_with(8, 0.1)).messages(Code::AdviceRuleBreakable).empty());
}

TEST_CASE("narrowing a range rewrites one end, and the rule is then proved") {
  Fixture fixture(dash_with(12, 0.15));
  REQUIRE(fixture.action_titles() ==
          Lines{"Narrow the range of dash.speed to [10, 20]", "Narrow the range of dash.duration to [0.125, 0.3]"});
  fixture.apply(fixture.actions().front().change);
  check_contains(fixture.files().at("tuning.json"), {R"("dash.speed": [10, 20.0], "dash.duration": [0.10, 0.3])"});
  CHECK(fixture.messages(Code::AdviceRuleBreakable).empty());
  CHECK(whole_overview_of(fixture.package()).rules.at(0).outlook == Outlook::AlwaysHolds);
}

TEST_CASE("two ranges are narrowed together when neither is enough") {
  Fixture fixture(dash_with(9.5, 0.12));
  REQUIRE(fixture.actions().size() == 1);
  check_contains(fixture.action_titles().front(), {"of dash.speed to", "of dash.duration to"});
  fixture.apply(fixture.actions().front().change);
  CHECK(fixture.findings().empty());
  CHECK(fixture.messages(Code::AdviceRuleBreakable).empty());
}

TEST_CASE("each number that can mend a false rule alone is offered") {
  CHECK(Fixture(dash_with(8, 0.1)).action_titles() == Lines{"Set dash.speed to 10", "Set dash.duration to 0.125",
                                                            "Set gap.width to 0.8",
                                                            "Change 1 number so that every rule holds"});
}

TEST_CASE("a repair that would break another rule is not offered") {
  CHECK(Fixture(dash_with(8, 0.1, R"("slow": "dash.speed < 9", "wide": "gap.width >= 1",)")).action_titles() ==
        Lines{"Set dash.duration to 0.125", "Change 1 number so that every rule holds"});
}

TEST_CASE("a repair of a whole-number field is whole, and edits the record") {
  Fixture fixture(R"(
    //- tuning.json
    { "values": {}, "rules": { "swarm": "collections.foes.bat.count * 3 >$0= 10" } })" +
                  std::string(kBatsWithOpenHealth));
  REQUIRE(fixture.action_titles() == Lines{"Set collections.foes.bat.count to 4"});
  fixture.apply(fixture.actions().front().change);
  check_contains(fixture.files().at("collections/foes/bat.json"), {R"({ "health": 6, "count": 4 })"});
}

TEST_CASE("a rule that a default answer breaks is repaired in that answer") {
  Fixture fixture(dash_with(12, 0.1) + R"(
    //- personalization.json
    { "questions": [{ "id": "pace", "prompt": "Pace?", "type": "number", "default": 9, "sets": "dash.speed" }] }
  )");
  REQUIRE(fixture.action_titles().at(0) == "Set dash.speed to 10 in the default answer");
  fixture.apply(fixture.actions().front().change);
  CHECK(fixture.findings().empty());
  check_contains(fixture.files().at("personalization.json"), {R"("default": 10,)"});
}

TEST_CASE("a pinned field follows the numbers that its pin reads") {
  Fixture fixture(R"(
    //- tuning.json
    { "values": { "sword.damage": 3 }, "ranges": { "sword.damage": [1, 9] }, "rules": {
      "two-hits": "collections.foes.bat.health == floor(sword.da$0mage) * 2",
      "frail": "collections.foes.bat.health <= 12" } })" +
                  std::string(kBatsWithOpenHealth));
  const Overview overview = whole_overview_of(fixture.package());
  CHECK(overview.rules.at(0).outlook == Outlook::AlwaysHolds);
  CHECK(overview.rules.at(1).witness == NumbersByName{{"collections.foes.bat.health", 18}, {"sword.damage", 9}});
  check_contains(fixture.hover(), {"Safe: 1 to 6.99", "6.99 from frail"});
}

TEST_CASE("a rule that only an open record field can break is not proved, and gets no advice") {
  Fixture fixture(R"(
    //- tuning.json
    { "values": {}, "rules": { "frail": "collections.foes.bat.health <$0= 12.5" } })" +
                  std::string(kBatsWithOpenHealth));
  check_contains(fixture.hover(), {"Can be broken with collections.foes.bat.health = 13"});
  CHECK(fixture.messages(Code::AdviceRuleBreakable).empty());
}

TEST_CASE("an option that breaks a rule beside the other defaults is named") {
  Fixture fixture(dash_with(8, 0.15) + R"(
    //- personalization.json
    { "questions": [
      { "id": "pace", "prompt": "Pace?", "type": "choice", "default": "brisk", "options": [
        { "id": "brisk", "label": "Brisk", "sets": { "dash.speed": 14 } },
        { "id": "steady", "label": "Steady", "sets": { "dash.speed": 10 } },
        { "id": "slow", "label": "Slow", "sets": { "dash.speed": 9 } },
        { "id": "as-written", "label": "As written" } ] },
      { "id": "length", "prompt": "Length?", "type": "number", "default": 0.1, "sets": "dash.duration" } ] }
  )");
  Lines named = fixture.findings(Severity::Advice);
  std::erase_if(named, [](const std::string& line) { return !line.starts_with("ADVICE_ANSWER_BREAKS_RULE"); });
  // Under "as-written" the speed is the builder's, who can choose one that holds.
  CHECK(named == Lines{"ADVICE_ANSWER_BREAKS_RULE slow"});
  check_contains(fixture.messages(Code::AdviceAnswerBreaksRule),
                 {R"(Answering "slow" to "pace" breaks rule "covers". With `dash.speed` = 9 and)"});
}

TEST_CASE("every rule of the examples and the conformance bases is decided") {
  std::size_t rules = 0;
  for (const auto& sample : sample_packages()) {
    Fixture fixture(sample.second);
    for (const RuleOverview& rule : whole_overview_of(fixture.package()).rules) {
      INFO(sample.first, ": ", rule.name);
      CHECK((rule.outlook == Outlook::AlwaysHolds || rule.outlook == Outlook::Breakable));
      ++rules;
    }
  }
  CHECK(rules >= 13);
}

TEST_CASE("a number whose rules hold is safe, and has repairs, also where the sides touch or meet at single numbers") {
  const auto tuning = [](std::string_view rule, int number, std::string_view range) {
    return fmt::format(
        "//- tuning.json\n{{\"values\": {{\"a.x\": {}, \"a.cap\": 50}}, \"ranges\": {{{}}}, \"rules\": {{\"r\": "
        "\"$0{}\"}}}}\n",
        number, range, rule);
  };
  const std::vector<std::tuple<std::string, int, int, std::string>> cases{
      {"min(a.x, a.cap) >= a.x", 20, 60, "50"},
      {"max(a.x, a.cap) * 2 == 2 * a.x", 60, 20, "50"},
      {"floor(a.x / 16) * 16 == a.x", 48, 50, "48"},
      {"floor(a.x) == a.x + 0 * a.cap - 0", 7, 7, ""}};
  for (const auto& [rule, good, bad, repaired] : cases) {
    for (const std::string_view range : {"", R"("a.x": [5, 4000])"}) {
      const std::string text = tuning(rule, good, range);
      CAPTURE(text);
      Fixture holding(text);
      RuleBook book(holding.package());
      const Quantity x = *book.quantity("a.x");
      CHECK(safe_values_of(book, x, followers_moving_with(book, x), Environment::Authored).contains(good));
      if (bad != good) CHECK(is_among("Set a.x to " + repaired, Fixture(tuning(rule, bad, range)).action_titles()));
    }
  }
}

}  // namespace opengdd::testing
