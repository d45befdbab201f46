#include "core/balance/followers.hpp"
#include "core/export/snapshot.hpp"
#include "core/ide/inline_values.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// `values` and `rules` are the insides of those tables, and `rest` any further tables and files.
Fixture design_with(const std::string& values, const std::string& rules, const std::string& rest = "}") {
  return Fixture("//- tuning.json\n{\"values\": {" + values + "}, \"rules\": {" + rules + "}" + rest + "\n");
}

Lines follower_names(const Fixture& fixture, std::string_view source) {
  RuleBook book(fixture.package());
  Lines names;
  for (const Follower& follower : followers_of(book, {source})) names.emplace_back(follower.quantity.name);
  return names;
}

void apply_titled(Fixture& fixture, std::string_view title) {
  const std::vector<Action> actions = fixture.actions();
  const auto chosen = std::ranges::find(actions, title, &Action::title);
  REQUIRE_MESSAGE(chosen != actions.end(), title, " is not among ", fixture.action_titles());
  fixture.apply(chosen->change);
}

std::string choice_text(const std::string& id, const std::vector<std::string>& sets) {
  Lines options;
  for (const std::string& set : sets) {
    options.push_back(fmt::format(R"({{"id": "{}{}", "label": "L"{}}})", id, options.size(),
                                  set.empty() ? "" : R"(, "sets": {)" + set + "}"));
  }
  return fmt::format(R"({{"id": "{0}", "prompt": "?", "type": "choice", "default": "{0}0", "options": [{1}]}})", id,
                     join(options, ", "));
}

std::string with_questions(const std::string& tables, const Lines& questions) {
  return tables + "}\n//- personalization.json\n{\"questions\": [" + join(questions, ", ") + "]}";
}

const std::string kDayRules =
    R"("week": "d.week == d.day * 7", "day": "d.day == d.bell * 16", "cap": "d.week <= 4480")";

}  // namespace

TEST_CASE("followers come in order, and a name with two rules or on a circle has no formula") {
  const std::string values = R"("a.x": 1, "a.y": 1, "a.z": 1, "a.w": 1)";
  CHECK_EQ(
      follower_names(design_with(values, R"("w": "a.w == a.y * a.z", "z": "a.z == a.y", "y": "a.y == a.x")"), "a.x"),
      Lines{"a.y", "a.z", "a.w"});
  CHECK_EQ(follower_names(design_with(values, R"("y": "a.y == a.x", "again": "a.y == 1")"), "a.x"), Lines{});
  CHECK_EQ(follower_names(design_with(values, R"("y": "a.y == a.y * a.x", "z": "a.x * 1 == a.z")"), "a.x"), Lines{});
  const Fixture circle = design_with(values, R"("y": "a.y == a.z * a.x", "z": "a.z == a.y", "w": "a.w == a.z")");
  CHECK_EQ(follower_names(circle, "a.x"), Lines{});
  CHECK_EQ(follower_names(circle, "a.z"), Lines{"a.w"});
}

TEST_CASE("one action updates all that follow, across files, each time that the number changes") {
  Fixture fixture = design_with(R"("d.bell": 3$02, "d.day": 480, "d.week": 3360)",
                                kDayRules + R"(, "pie": "collections.items.pie.lasts == d.day / 2")",
                                "}\n//- collections/items/pie.json\n{\"lasts\": 240}");
  apply_titled(fixture, "Update the 3 numbers that follow");
  CHECK_EQ(fixture.findings(), Lines{});
  replace_in(fixture, "tuning.json", "32", "10");
  apply_titled(fixture, "Update the 3 numbers that follow");
  check_files(fixture, "//- collections/items/pie.json\n{\"lasts\": 80}\n");
  check_contains(fixture.files()["tuning.json"], {R"("d.day": 160, "d.week": 1120)"});
}

TEST_CASE("a false formula is mended forwards first, and can still be mended backwards") {
  const Fixture fixture = design_with(R"("d.bell": 32, "d.day": 480)", R"("day": "d.day =$0= d.bell * 16")");
  CHECK_EQ(fixture.action_titles(),
           Lines{"Update the number that follows", "Set d.bell to 30", "Change 1 number so that every rule holds"});
}

TEST_CASE("safe values, repairs and hovers take followers along") {
  const std::string values = R"("d.be$0ll": 30, "d.day": 480, "d.week": 3360)";
  check_contains(design_with(values, kDayRules, R"(, "ranges": {"d.bell": [10, 60], "d.day": [320, 900]}})").hover(),
                 {"Safe: 20 to 40 (20 from day and 40 from cap)", "2 numbers follow from it: d.day and d.week"});
  check_contains(design_with(R"("d.bell": 30, "d.da$0y": 480, "d.week": 3360)", kDayRules).hover(),
                 {"It follows from d.bell * 16, by rule day"});

  Fixture broken =
      design_with(R"("d.bell": 50, "d.day": 800, "d.week": 5600)",
                  R"("week": "d.week == d.day * 7", "day": "d.day == d.bell * 16", "cap": "d.week <$0= 4480")");
  apply_titled(broken, "Set d.bell to 40, with the 2 numbers that follow");
  CHECK_EQ(broken.findings(), Lines{});
}

TEST_CASE("a count is repaired and narrowed to whole numbers") {
  const std::string range = R"(, "ranges": {"a.n": [1, 9]}})";
  CHECK_EQ(design_with(R"("a.n": 8)", R"("r": "a.n * 3 <$0 20")", range).action_titles().at(0), "Set a.n to 6");
  CHECK_EQ(design_with(R"("a.n": 2)", R"("r$0": "a.n * 3 < 20")", range).action_titles().at(0),
           "Narrow the range of a.n to [1, 6]");
}

TEST_CASE("where an answer moves a formula's input, its followers can be left to each build") {
  Fixture fixture = design_with(R"("d.day": 480, "d.week": 3360, "d.bell": 30)", kDayRules,
                                with_questions(R"(, "ranges": {"d.bell": [10, 40]})",
                                               {choice_text("pace", {R"("d.bell": 30)", R"("d.bell": 10)"})}));
  const File& questions = *fixture.package().file("personalization.json");
  const Action action = actions_at(fixture.package(), questions, Span::at(questions.text().find("pace1"))).at(0);
  CHECK_EQ(action.title, "Make the 2 numbers that follow open, so that each build computes them");
  fixture.apply(action.change);
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{});
  CHECK(resolve_snapshot(fixture.package(), {{{"pace", "pace1"}}, {}}).values ==
        NumbersByName{{"d.bell", 10}, {"d.day", 160}, {"d.week", 1120}});
}

TEST_CASE("export refuses a computed number outside its range") {
  const Fixture fixture =
      design_with(R"("a.x": 5)", R"("y": "a.y == a.x * 2")", R"(, "open": {"a.y": null}, "ranges": {"a.y": [0, 9]}})");
  check_contains(resolve_snapshot(fixture.package(), {}).errors.at(0).text(),
                 {"\"y\"", "10 is outside the range of `a.y`"});
}

TEST_CASE("a stored number whose formula no longer has a result can be removed, unless it is required") {
  const auto goods = [](const std::string& more) {
    return Fixture(R"(//- collections/goods/ore.json
{"$0tax": 1}
//- collections/goods/bar.json
{"tax": 2, "weight": 1}
//- collections/goods/axe.json
{"price": 30, "tax": 3}
//- 02-mechanics.md
`collections.goods`
//- collections/goods/_collection.json
{"_columns": {"tax": "price / 10"},
 "record": {"price": {"type": "number"}, "weight": {"type": "number"}, "tax": {"type": "number")" +
                   more + "}}}\n");
  };
  Fixture fixture = goods("");
  CHECK_FALSE(fixture.actions().at(0).is_preferred);
  apply_titled(fixture, "Remove `tax` from the 2 records for which it has no result");
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{});
  CHECK_EQ(fixture.files().at("collections/goods/bar.json"), "{\"weight\": 1}\n");
  check_contains(fixture.files().at("collections/goods/axe.json"), {R"("tax": 3)"});
  CHECK_EQ(goods(R"(, "required": true)").action_titles(), Lines{});
}

TEST_CASE("answers are blamed together, and only those that matter") {
  const std::string ranges = R"(, "ranges": {"a.x": [0, 9], "a.y": [0, 9], "a.z": [0, 9]})";
  const Fixture fixture = design_with(R"("a.x": 1, "a.y": 1, "a.z": 1)", R"("r": "a.x + a.y + a.z / 100 < 10")",
                                      with_questions(ranges, {choice_text("p", {R"("a.x": 1)", R"("a.x": 6)"}),
                                                              choice_text("q", {R"("a.y": 1)", R"("a.y": 6)"}),
                                                              choice_text("s", {R"("a.z": 1)", R"("a.z": 6)"})}));
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{"ADVICE_ANSWER_BREAKS_RULE p1", "ADVICE_ANSWER_BREAKS_RULE q1"});
  check_contains(fixture.messages(Code::AdviceAnswerBreaksRule),
                 {R"(Answering "p1" to "p" and "q1" to "q" breaks rule "r")"});
}

TEST_CASE("an answer is not at fault while the builder can mend the rule, nor a rule that states a target") {
  const std::string tables = R"(, "open": {"a.y": 2}, "ranges": {"a.x": [0, 9], "a.y": [0, 7]})";
  const auto advice = [&](int answer) {
    return design_with(R"("a.x": 1)", R"("r": "a.y > a.x")",
                       with_questions(tables, {choice_text("p", {R"("a.x": 1)", fmt::format(R"("a.x": {})", answer)})}))
        .findings(Severity::Advice);
  };
  CHECK_EQ(advice(6), Lines{});
  CHECK_EQ(advice(7), Lines{"ADVICE_ANSWER_BREAKS_RULE p1"});
}

TEST_CASE("a key is the builder's only under an answer that leaves it unset") {
  const auto fixture_with = [](const std::string& other) {
    return design_with(R"("a.x": 6)", R"("r$0": "a.x >= 5")",
                       with_questions(R"(, "ranges": {"a.x": [0, 9]})", {choice_text("p", {R"("a.x": 6)", other})}));
  };
  CHECK_EQ(fixture_with(R"("a.x": 8)").findings(Severity::Advice), Lines{});
  check_contains(fixture_with(R"("a.x": 8)").hover(), {"Always holds"});
  CHECK_EQ(fixture_with("").findings(Severity::Advice), Lines{"ADVICE_RULE_BREAKABLE r"});
}

TEST_CASE("a value that the default answer replaces is marked, and prose shows the number in force") {
  Fixture fixture = design_with(R"("a.$0x": 7, "a.y": 0.16666666666666666)", "",
                                with_questions(R"(, "ranges": {"a.x": [0, 9]})", {choice_text("p", {R"("a.x": 6)"})}) +
                                    "\n//- 02-mechanics.md\n`a.x` `a.y`");
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{"ADVICE_VALUE_OVERRIDDEN a.x"});
  CHECK(cited_values(fixture.package(), *fixture.package().file("02-mechanics.md")) ==
        std::map<std::string, std::string>{{"a.x", "6"}, {"a.y", "0.1667"}});
  apply_titled(fixture, "Set a.x to 7 in the default answer");
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{});
}

}  // namespace opengdd::testing
