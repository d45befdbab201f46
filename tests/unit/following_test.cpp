#include "core/balance/following.hpp"

#include "core/balance/criterion_proof.hpp"
#include "core/balance/sliders.hpp"
#include "core/compute/goal_seek.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// `a.base` gives `a.double` by a rule, that gives `a.square` by a figure, that `a.next` by a rule, and that each foe's
/// `hp`.
constexpr std::string_view kMixedChain = R"(
    //- tuning.json
    {"values": {"a.$0base": 1, "a.double": 2, "a.square": 4, "a.next": 5}, "ranges": {"a.base": [0.5, 9]},
     "rules": {"double": "a.double == a.base * 2", "next": "a.next == a.square + 1"}}
    //- 02-mechanics.md
    ```formulas
    a.square = a.double ^ 2
    ```
    //- collections/foes/_collection.json
    {"record": {"size": {"type": "number"}, "hp": {"type": "integer"}}, "_columns": {"hp": "size * a.next"}}
    //- collections/foes/bat.json
    {"size": 2, "hp": 10}
)";

const NumbersByName& followers_of_base_three() {
  static const NumbersByName kNumbers{
      {"a.double", 6}, {"a.square", 36}, {"a.next", 37}, {"collections.foes.bat.hp", 74}};
  return kNumbers;
}

void check_followed_to_three(const Fixture& fixture) {
  for (const auto& [name, number] : followers_of_base_three())
    CHECK_EQ(quantity_of(View(fixture.package()), name)->written, number);
  CHECK(stale_numbers_of(fixture.package()).empty());
}

Result<Change> setting(Fixture& fixture, const NumbersByName& numbers) {
  return with_followers(fixture.package(), set_numbers(View(fixture.package()), numbers));
}

}  // namespace

TEST_CASE("a cycle through a rule and a stored result is named, and stops no other result") {
  Fixture fixture(R"(
    //- tuning.json
    {"values": {"a.base": 2, "a.double": 0, "a.head": 1, "a.tail": 2}, "rules": {"tail": "a.tail == a.head + 1"}}
    //- 02-mechanics.md
    ```formulas
    a.double = a.base * 2
    a.head = a.tail + 1
    ```
  )");
  CHECK(stale_numbers_of(fixture.package()) == NumbersByName{{"a.double", 4}});
  check_contains(fixture.messages(Code::AdviceFormulaStale),
                 {"It reads `a.tail`, which follows from it by the rule \"tail\""});
}

TEST_CASE("a stored result that an answer changes is made open by its fix") {
  for (const char* stored : {"//- 02-mechanics.md\n```formulas\na.double = a.base * 2\n```\n",
                             R"(//- collections/foes/_collection.json
{"record": {"hp": {"type": "integer", "required": true}}, "_columns": {"hp": "a.base * 2"}}
//- collections/foes/bat.json
{"hp": 4}
)"}) {
    Fixture fixture(std::string(stored) + R"(//- tuning.json
{"values": {"a.base": 2, "a.double": 4}, "ranges": {"a.base": [1, 9]}}
//- personalization.json
{"questions": [{"id": "pace", "prompt": "?", "type": "choice", "default": "slow",
  "options": [{"id": "slow", "label": "Slow"}, {"id": "fa$0st", "label": "Fast", "sets": {"a.base": 3}}]}]}
)");
    const Action fix = fixture.actions().at(0);
    check_contains(fix.title, {"open, so that each build computes it"});
    fixture.apply(fix.change);
    CHECK(fixture.messages(Code::AdviceAnswerBreaksRule).empty());
    CHECK(fixture.messages(Code::CollectionSchemaShape).empty());
    const Build fast = default_build(fixture.package()).with({{{"pace", "fast"}}});
    CHECK_EQ(fast.read(contains(stored, "foes") ? "collections.foes.bat.hp" : "a.double").number, 6);
  }
}

TEST_CASE("a stale follower is no part of a key's effect") {
  const Fixture fixture(R"(
    //- tuning.json
    {"values": {"a.base": 10, "a.double": 5}, "rules": {"double": "a.double == a.base * 2"}}
  )");
  const Build& build = default_build(fixture.package());
  const auto found = sensitivity_of(build, build.ask("a.base + a.double")).value().keys;
  const auto base = std::ranges::find_if(found, [](const Sensitivity& each) { return each.change > 0.05; });
  REQUIRE(base != found.end());
  CHECK_EQ(base->change, doctest::Approx(0.1));
}

TEST_CASE("a change, a slider and the fix each carry a chain of rules and stored results") {
  Fixture changed(kMixedChain);
  changed.apply(setting(changed, {{"a.base", 3}}).value());
  check_followed_to_three(changed);

  Fixture dragged(kMixedChain);
  const SliderMove move = move_sliders(dragged.package(), {}, {{"a.base", 3}}, {});
  CHECK_EQ(move.followers, followers_of_base_three());
  dragged.apply(move.change);
  check_followed_to_three(dragged);

  Fixture typed(kMixedChain);
  replace_in(typed, "tuning.json", "\"a.base\": 1", "\"a.base\": 3");
  REQUIRE_EQ(typed.action_titles().front(), "Update the 4 numbers that follow");
  typed.apply(typed.actions().front().change);
  check_followed_to_three(typed);
}

TEST_CASE("a stored result is added to a new record, and follows a moved one") {
  Fixture fixture(kMixedChain);
  Change change = set_numbers(View(fixture.package()), {{"collections.foes.bat.size", 4}});
  change.new_files["collections/foes/rat.json"] = R"({"size": 3})";
  change.moves["collections/foes/bat.json"] = "collections/foes/owl.json";
  fixture.apply(with_followers(fixture.package(), change).value());
  CHECK_EQ(fixture.files().at("collections/foes/rat.json"), R"({"size": 3, "hp": 15})");
  CHECK_EQ(fixture.files().at("collections/foes/owl.json"), "{\"size\": 4, \"hp\": 20}\n");
}

TEST_CASE("a stored result is set by hand only to what its formula gives") {
  Fixture fixture(kMixedChain);
  check_contains(setting(fixture, {{"collections.foes.bat.hp", 11}}).error().reason,
                 {"`size * a.next`", "collections/foes/_collection.json:1"});
  CHECK(setting(fixture, {{"collections.foes.bat.hp", 15}, {"collections.foes.bat.size", 3}}).has_value());
  CHECK_FALSE(check_settable(View(fixture.package()), "a.square").has_value());
}

TEST_CASE("a stale or missing result gets advice, has 15 digits, and is never a fraction in an integer field") {
  Fixture fixture(kMixedChain);
  replace_in(fixture, "collections/foes/bat.json", ", \"hp\": 10", "");
  CHECK_EQ(fixture.messages(Code::AdviceFormulaStale),
           "`collections.foes.bat.hp` is missing, but its formula gives 10.");
  replace_in(fixture, "02-mechanics.md", "^ 2", "/ 3");
  check_contains(fixture.messages(Code::AdviceFormulaStale), {"`a.square` holds 4, but its formula gives 0.6666"});
  fixture.apply(set_numbers(Design(fixture.package()), stale_numbers_of(fixture.package())));
  check_contains(fixture.files().at("tuning.json"), {"\"a.square\": 0.666666666666667,"});
  CHECK_EQ(fixture.files().at("collections/foes/bat.json"), "{\"size\": 2}\n");
  check_contains(fixture.messages(Code::AdviceFormulaFails), {"whole numbers"});
}

TEST_CASE("a cycle through a rule and a stored result is left alone") {
  Fixture fixture(kMixedChain);
  replace_in(fixture, "02-mechanics.md", "a.double ^ 2", "a.next + 1");
  CHECK(stale_numbers_of(fixture.package()).empty());
}

TEST_CASE("a check always holds only where that was shown") {
  const auto outlook_of = [](std::string_view check) {
    const Fixture fixture(fmt::format("//- tuning.json\n{}\n//- 02-mechanics.md\n```formulas\ncheck it: {}\n```\n",
                                      R"({"values": {"a.x": 2, "a.y": 3}, "ranges": {"a.x": [1, 4]}})", check));
    PresetBuilds builds(default_build(fixture.package()));
    return std::string(
        before(prove_criterion(fixture.package(), builds, criteria_of(fixture.package()).at(0)).summary, ':'));
  };
  CHECK_EQ(outlook_of("a.x * a.y <= 12"), "Always holds");
  CHECK_EQ(outlook_of("a.y ^ 2 == 9"), "Always holds");
  CHECK_EQ(outlook_of("a.x ^ 2 < 10"), "Can be broken with `a.x` = 4");
  CHECK_EQ(outlook_of("a.x != 3"), "Can be broken with `a.x` = 3");
  CHECK_EQ(outlook_of("a.x ^ 2 != 9"), "Undecided");
}

}  // namespace opengdd::testing
