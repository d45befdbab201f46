#include "core/compute/build.hpp"

#include "core/compute/judgements.hpp"
#include "core/diff/compare.hpp"
#include "core/export/brief/brief.hpp"
#include "core/export/snapshot.hpp"
#include "core/language/file_types.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

const std::string kDay = R"(
//- tuning.json
{ "values": { "day.bells": 16, "day.rate": 0.6 }, "open": { "day.seconds": 1, "day.pace": null },
  "ranges": { "day.bells": [1, 40], "day.seconds": [0, 900] },
  "rules": { "day": "day.seconds == day.bells * 30", "pace": "day.pace == day.rate * 3" } }
//- personalization.json
{ "questions": [{ "id": "bells", "prompt": "How many?", "type": "number", "default": 20, "sets": "day.bells" }] }
//- 02-mechanics.md
`day.pa$0ce`, `day.seconds`
)";

Fixture foes_with(const std::string& schema, const std::string& rat) {
  return Fixture("//- 02-mechanics.md\n`collections.foes`\n//- collections/foes/_collection.json\n" + schema +
                 "\n//- collections/foes/rat.json\n" + rat + "\n//- collections/foes/bat.json\n{\"health\": 9}\n");
}

CheckTally last_tally(const Fixture& fixture) { return tallies_of(default_build(fixture.package())).back(); }

}  // namespace

TEST_CASE("a supposed number counts before an answer, that before a choice, and that before a formula") {
  const Fixture fixture(kDay);
  const Build& build = default_build(fixture.package());
  const auto seconds = [&](Scenario scenario) { return build.with(std::move(scenario)).read("day.seconds").number; };
  CHECK_EQ(seconds({}), 600);
  CHECK_EQ(seconds({.answers = {{"bells", "2"}}, .chosen = {{"day.bells", 3}}}), 60);
  CHECK_EQ(seconds({.answers = {{"bells", "2"}}, .supposed = {{"day.bells", 3}}}), 90);
  CHECK_EQ(seconds({.chosen = {{"day.seconds", 7}}}), 7);
  CHECK_EQ(seconds({.rewritten = {{"day.bells", 4}, {"day.seconds", 7}}, .is_unanswered = true}), 120);
  CHECK_EQ(build.read("day.bells").source, "bells");
  CHECK_EQ(build.read("day.seconds").source, "day");
  check_contains(fixture.hover(), {"day.pace = 1.8\n", "1.8 == 1.8"});
}

TEST_CASE("a formula that leaves its range is told wherever export would refuse it") {
  Fixture fixture(kDay);
  for (int turn = 0; turn < 2; ++turn) {
    replace_in(fixture, "personalization.json", "20", "31");
    check_contains(fixture.messages(Code::AdviceBuildBreaksRule), {"\"day\"", "930 is outside the range"});
    check_contains(brief_of(fixture.package(), {}).value().warnings.at(0).message,
                   {"`day`", "930 is outside the range"});
    CHECK_EQ(resolve_snapshot(fixture.package(), {}).errors.size(), 1);
    replace_in(fixture, "personalization.json", "31", "20");
    CHECK_EQ(fixture.messages(Code::AdviceBuildBreaksRule), "");
  }
}

TEST_CASE("diff tells of a computed number that moved, with the sentence that cites it") {
  Fixture fixture(kDay);
  replace_in(fixture, "personalization.json", "20", "21");
  const auto differences = compare_designs(Fixture(kDay).package(), fixture.package());
  const auto moved = std::ranges::find(differences, "computed 630", &Difference::after);
  REQUIRE(moved != differences.end());
  CHECK_EQ(moved->name.text, "day.seconds");
  CHECK_EQ(moved->before, "computed 600");
  CHECK_EQ(moved->citations.size(), 1);
}

TEST_CASE("a chain of formulas costs its length, and needs no deep stack") {
  constexpr std::size_t kLength = 20'000;
  std::string open;
  std::string rules;
  for (std::size_t i = 1; i <= kLength; ++i) {
    open += fmt::format(R"({}"a.n{}": null)", i == 1 ? "" : ",", i);
    rules += fmt::format(R"({0}"r{1}": "a.n{1} == max(a.n{2}, a.n{2}) + 1")", i == 1 ? "" : ",", i, i - 1);
  }
  Package package(classify_file);
  package.set_file("tuning.json", {},
                   R"({"values": {"a.n0": 0}, "open": {)" + open + R"(}, "rules": {)" + rules + "}}");
  package.update(Effort::ErrorsOnly);
  const Build& build = default_build(package);
  CHECK_EQ(build.read(fmt::format("a.n{}", kLength)).number, kLength);
  CHECK_LT(build.steps(), 200 * kLength);
}

TEST_CASE("an answer that a formula divides by is told at that formula, and not all along the chain") {
  const Fixture fixture(R"(
//- tuning.json
{ "values": { "a.n": 2 }, "open": { "a.x": null, "a.y": null, "a.z": null }, "ranges": { "a.n": [0, 4] },
  "rules": { "x": "a.x == 8 / a.n", "y": "a.y == a.x / 2 + 1", "z": "a.z == a.y * a.y" } }
//- personalization.json
{ "questions": [{ "id": "q", "prompt": "P", "type": "choice", "default": "some", "options": [
  { "id": "some", "label": "L" }, { "id": "none", "label": "L", "sets": { "a.n": 0 } }] }] }
)");
  const std::string advice = fixture.messages(Code::AdviceAnswerBreaksRule);
  CHECK(contains(advice, R"(breaks rule "x")"));
  CHECK(!contains(advice, R"(rule "y")"));
  CHECK(!contains(advice, R"(rule "z")"));
}

TEST_CASE("a cycle that only some answers close has no number, and stops export") {
  const Fixture fixture(R"(
//- tuning.json
{ "values": {}, "open": { "a.k": null },
  "rules": { "pin": "a.k * 2 == collections.foes.rat.hp", "back": "a.k == collections.foes.rat.hp / 2" } }
//- collections/foes/_collection.json
{ "record": { "hp": { "type": "number", "open": true } } }
//- collections/foes/rat.json
{ "hp": null }
//- personalization.json
{ "questions": [{ "id": "q", "prompt": "P", "type": "choice", "default": "set", "options": [
  { "id": "set", "label": "L", "sets": { "a.k": 3 } }, { "id": "free", "label": "L" }] }] }
)");
  CHECK_EQ(resolve_snapshot(fixture.package(), {}).values.at("collections.foes.rat.hp"), 6);
  check_contains(resolve_snapshot(fixture.package(), {{{"q", "free"}}, {}}).errors.at(0).text(), {"its own result"});
}

TEST_CASE("no check is switched off in silence") {
  const std::string sturdy = R"({"_checks": {"sturdy": "health > 5"}})";
  check_contains(foes_with(sturdy, R"({"haelth": 1})").messages(Code::AdviceRecordCheck), {"`haelth`"});
  check_contains(foes_with(sturdy, R"({"health": "1"})").messages(Code::AdviceRecordCheck), {"holds no number"});
  const Fixture singular = foes_with(R"({"record": {"drops": {"type": "list", "of": {"n": {"type": "number"}}}},
      "_checks": {"few": "sum(drops, n) < 3"}})",
                                     R"({"drop": [{"n": 9}]})");
  check_contains(singular.messages(Code::AdviceRecordCheck), {"no `drops`, but `drop`"});
  const Fixture lacking = foes_with(sturdy, "{}");
  CHECK(last_tally(lacking).is_sound());
  CHECK_EQ(last_tally(lacking).skipping_words(), "It skips 1 record: `rat`. For that one, it lacks `health`.");

  for (const char* schema :
       {R"({"_checks": {"a": "hp > 5"}})", R"({"_checks": {"a": 5}})", R"({"_checks": ["health > 5"]})",
        R"({"_checks": {"a": "health > 5"},})", R"({"_columns": {"c": "c"}, "_checks": {"a": "c > 5"}})"}) {
    const Fixture fixture = foes_with(schema, "{}");
    CHECK_MESSAGE(last_tally(fixture).fault.has_value(), schema);
  }
  for (const std::size_t count : {std::size_t{200}, kMostChecks}) {
    std::string checks;
    for (std::size_t i = 0; i < count; ++i) checks += fmt::format(R"("c{}": "1 > 0", )", i);
    const Fixture fixture = foes_with(R"({"_checks": {)" + checks + R"("last": "health > 5"}})", R"({"health": 1})");
    const auto tallies = tallies_of(default_build(fixture.package()));
    const auto unsound = std::ranges::find_if_not(tallies, &CheckTally::is_sound);
    REQUIRE(unsound != tallies.end());
    CHECK_EQ(unsound->check->name, "last");
  }
}

TEST_CASE("the checks of a large collection wait for the slices, and start again after an edit") {
  Fixture fixture = foes_with(R"({"_checks": {"sturdy": "health > 5"}})", R"({"health": 1})");
  for (int i = 0; i < 600; ++i) fixture.put(fmt::format("collections/foes/f{}.json", i), R"({"health": 6})");
  Package& package = fixture.package();
  package.update(Effort::OneEdit);
  package.update(Effort::OneSlice);
  CHECK(package.has_postponed_advice());
  CHECK_EQ(fixture.messages(Code::AdviceRecordCheck), "");
  fixture.put("collections/foes/bat.json", R"({"health": 2})");
  while (package.has_postponed_advice()) package.update(Effort::OneSlice);
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{"ADVICE_RECORD_CHECK 2", "ADVICE_RECORD_CHECK 1"});
}

TEST_CASE("the first action on a stale follower updates it") {
  for (const char* entry : {R"("a.$0y": 1)", R"("a.y": $01)"}) {
    const Fixture fixture(std::string("//- tuning.json\n{\"values\": {\"a.x\": 2,\n") + entry +
                          "},\n\"rules\": {\"y\": \"a.y == a.x * 2\"}}\n");
    CHECK_EQ(fixture.action_titles().at(0), "Update the number that follows");
  }
  const Fixture field(R"(
//- tuning.json
{ "values": { "a.x": 2 }, "rules": { "y": "collections.foes.rat.hp == a.x * 2" } }
//- collections/foes/rat.json
{ "hp": $01 }
)");
  CHECK_EQ(field.action_titles().at(0), "Update the number that follows");
}

}  // namespace opengdd::testing
