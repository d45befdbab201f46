#include "core/compute/build.hpp"
#include "core/compute/goal_seek.hpp"
#include "core/model/rename/rename.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// `columns` are those of `goods`.
Fixture smithy(const std::string& formulas, const std::string& columns = "") {
  return Fixture(R"(
//- tuning.json
{ "values": { "shop.margin": 2, "shop.double": 4, "price.floor": 1 }, "open": { "shop.guess": null },
  "rules": { "double": "shop.double == shop.margin * 2" } }
//- collections/goods/ore.json
{ "price": 2, "kind": "raw", "in": 1, "to": 2, "not": 3, "by": 4 }
//- collections/goods/bar.json
{ "kind": "made", "inputs": [{ "item": "ore", "count": 3 }] }
//- collections/goods/axe.json
{ "kind": "made", "inputs": [{ "item": "bar", "count": 2 }, { "item": "ore", "count": 1 }] }
//- collections/ranks/rank-10.json
{ "at": 10, "mult": 2, "rank_2": 7 }
//- collections/ranks/rank-2.json
{ "at": 30, "mult": 6 }
//- collections/goods/_collection.json
{ "record": { "price": { "type": "number" }, "kind": { "type": "string", "options": ["raw", "made"] },
    "in": { "type": "integer" }, "to": { "type": "integer" }, "not": { "type": "integer" }, "by": { "type": "integer" },
    "inputs": { "type": "list", "of": { "item": { "type": "link", "to": "goods" }, "count": { "type": "integer" } } } },
  "_columns": {)" +
                 columns + R"(} }
//- 02-mechanics.md
`collections.goods`, `collections.ranks`, `shop.guess`, `price.floor`

```formulas
)" + formulas + "\n```\n");
}

const std::string kCostOfGoods = R"x("cost": "if(has(price), price, sum(inputs, count * item.cost))")x";

std::string answer_to(const Fixture& fixture, std::string_view text) {
  const Build& build = default_build(fixture.package());
  return build.evaluate(build.ask(text)).text(Digits::Full);
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void check_answers(const Fixture& fixture, const Cases& cases) {
  for (const auto& each : cases) CHECK_MESSAGE(answer_to(fixture, each.first) == each.second, each.first);
}

void check_refusals(const Fixture& fixture, const Cases& cases) {
  const Build& build = default_build(fixture.package());
  for (const auto& each : cases) {
    CHECK_MESSAGE(build.evaluate(build.ask(each.first)).lack != nullptr, each.first);
    check_contains(answer_to(fixture, each.first), {each.second});
  }
}

}  // namespace

TEST_CASE("formulas compute numbers and truths") {
  const Fixture fixture = smithy("");
  check_answers(fixture, {{"-2 ^ 2", "-4"},
                          {"2 ^ 3 ^ 2", "512"},
                          {"2 ^ -1", "0.5"},
                          {"1-0.25", "0.75"},
                          {"round(-2.5)", "-3"},
                          {"round(1.005, 2)", "1.01"},
                          {"mod(-1, 5)", "4"},
                          {"mod(1, -5)", "-4"},
                          {"clamp(7, 1, 5)", "5"},
                          {"log(1e15, 10)", "15"},
                          {"if(1 < 2 and not 2 < 1, 3, 1 / 0)", "3"},
                          {"1 < 2 or 1 / 0 > 0", "true"},
                          {"max(3)", "3"},
                          {"'a' != \"b\"", "true"}});
  check_refusals(fixture, {{"1 / (shop.margin - 2)", "divides by `shop.margin - 2`"},
                           {"sqrt(-1)", "below zero"},
                           {"10 ^ 309", "too large"},
                           {"(1 < 2) + 1", "is a truth"},
                           {"1 < 2 < 3", "`and`"},
                           {"1 = 1", "write `==`"},
                           {"2d6", "roll(2, 6)"},
                           {"clamp(1, 5, 2)", "low end"},
                           {"sum(n in 1 to 2.5, n)", "whole"},
                           {"shop.guess + 1", "has no guess"},
                           {"floor(1, 2)", "`floor(x)`"}});
}

TEST_CASE("formulas run over lists, and nothing absent counts as zero") {
  const Fixture fixture =
      smithy("made = collections.goods where kind == 'made'\ntotal(xs) = sum(xs, count)", kCostOfGoods);
  check_answers(fixture, {{"sum(n in 1 to 100, n)", "5050"},
                          {"count(n in 1 to 0)", "0"},
                          {"first(collections.ranks)", "rank-2"},
                          {"first(collections.ranks by at).mult", "2"},
                          {"first(n in 1 to 1e15 where n * n > 50)", "8"},
                          {"interpolate(collections.ranks, at, mult, 15)", "3"},
                          {"interpolate(collections.ranks, at, mult, 99)", "6"},
                          {"collections.ranks.rank-10[collections.ranks.rank-2]", "7"},
                          {"collections.goods.axe.cost", "14"},
                          {"average(made, cost)", "10"},
                          {"total(collections.goods.axe.inputs)", "3"},
                          {"count(collections.goods where price > 0)", "1"},
                          {"count(collections.goods where price > 0 or kind == 'made')", "3"},
                          {"all(collections.goods, price > 0 and kind == 'raw')", "false"},
                          {"count(collections.goods.ore.inputs)", "0"},
                          {"has(collections.goods.ore.inputs)", "false"},
                          {"count(collections.goods.axe.inputs where item == 'ore')", "1"}});
  check_refusals(fixture, {{"sum(collections.goods, price)", "`collections.goods.axe` lacks `price`"},
                           {"one(made)", "`axe` and `bar`"},
                           {"max(n in 1 to 0, n)", "no items"},
                           {"count(collections.goods where kind == 'maed')", "`raw` or `made`"},
                           {"with(k = 'maed', count(collections.goods where kind == k))", "`raw` or `made`"},
                           {"count(collections.goods.axe.inputs where item == 'oer')", "no record"}});
}

TEST_CASE("no word is reserved, and a dotted name means the first thing in which all of it resolves") {
  const Fixture fixture =
      smithy("lift(price) = price + price.floor", R"x("a": "in + to * not - by", "b": "price.floor + price",
      "c": "sum(n in in to to where not not < n by by, n) + lift(1)")x");
  check_answers(fixture,
                {{"collections.goods.ore.a", "3"}, {"collections.goods.ore.b", "3"}, {"collections.goods.ore.c", "5"}});
}

TEST_CASE("a hyphen subtracts where it joins no name") {
  const Fixture fixture = smithy("fib(n) = if(n < 2, n, fib(n-1) + fib(n-2))\ntier = 5\ntier-2 = 9");
  check_answers(fixture, {{"fib(10)", "55"},
                          {"1-shop.margin-.5", "-1.5"},
                          {"shop.double-floor(1.5)", "3"},
                          {"tier-2", "9"},
                          {"collections.ranks.rank-2.at-first(collections.ranks).mult-1", "23"}});
  check_refusals(fixture, {{"tier-3", "no field, column or figure"}});
}

TEST_CASE("rolls are exact, and none is read the wrong way") {
  const Fixture fixture = smithy(R"(hit = roll(1, 6)
crit = 2 * hit
d(n) = roll(1, n)
strike(die) = if(die == 20, 2, if(die >= 12, 1, 0))
pulls(n) = if(happens(min(1, n / 2)), n, pulls(n + 1)))");
  check_answers(fixture, {{"average(strike(roll(1, 20)))", "0.5"},
                          {"percentile(roll(3, 6), 0.9)", "14"},
                          {"average(pulls(1))", "1.5"},
                          {"chance(with(h = hit, h + h) == 3)", "0"},
                          {"18 * chance(sum(n in 1 to 2, hit) == 3)", "1"},
                          {"d(2) + d(4)", "2 to 6, 4 on average"},
                          {"chance(pick(r in collections.ranks, r.mult, r) == 'rank-2')", "0.75"},
                          {"average(draw(collections.ranks, mult, 8, at))", "200"},
                          {"average(if(happens(0.5), hit, hit))", "3.5"},
                          {"average(roll(200, 20))", "2100"}});
  check_refusals(fixture, {{"hit + hit", "`with(h = hit, h + h)`"},
                           {"if(hit > 3, hit, 0)", "two readings"},
                           {"d(6) - d( 6 )", "two readings"},
                           {"crit - hit", "the roll `hit`"},
                           {"count(n in 1 to 10 where happens(0.3))", "no roll can stand"},
                           {"sum(n in 1 to hit, n)", "no roll can stand"}});
}

TEST_CASE("a roll may choose a record, and a record may have a roll") {
  const Fixture fixture = smithy("loot = pick(g in collections.goods, if(g == 'ore', 2, 1), g)",
                                 R"x("blow": "roll(1, price)", "find": "loot")x");
  check_answers(fixture, {{"chance(has(loot.price))", "0.5"},
                          {"chance(has(loot['inputs']))", "0.5"},
                          {"chance(has(collections.goods.bar.find.price))", "0.5"},
                          {"average(with(g = loot, if(has(g.price), g.price, 0)))", "1"},
                          {"average(sum(collections.goods, if(has(blow), blow, 0)))", "1.5"},
                          {"average(draw(collections.goods, if(has(price), 3, 0), 2, price))", "4"},
                          {"average(clamp(3, roll(1, 2), 2))", "2"},
                          {"count(loot.inputs)", "0 to 2, 0.75 on average"},
                          {"average(sum(loot.inputs where item == 'ore', count))", "1"},
                          {"chance(any(loot['inputs'], count > 2))", "0.25"}});
  const std::string ore = "one(collections.goods where has(price)).blow";
  check_refusals(fixture,
                 {{"if(has(loot.price), loot.price, 0)", "the roll `loot` with itself"},
                  {ore + " - " + ore, "`with(h = one(collections.goods where has(price)).blow, h + h)`"},
                  {"collections.goods.ore['blow'] - collections.goods.ore['blow']", "two readings"},
                  {"collections.goods.ore.blow ^ collections.goods.ore.blow", "h = collections.goods.ore.blow"},
                  {"table i in loot.inputs: i.count", "Name one outcome first"},
                  {"sum(loot.inputs, count * loot.price)", "the roll `loot` with itself"},
                  {"clamp(3, roll(1, 6), 2)", "low end 6"}});
}

TEST_CASE("one roll is never taken for two, however it is reached") {
  const Fixture fixture = smithy(R"(hit = roll(1, 6)
twice = with(h = hit, h + h)
ore = collections.goods.ore
plus(n) = hit + n
via(n) = plus(n)
last(n) = if(n == 0, hit, last(n - 1))
rounds(hp) = if(hp <= 0, 0, 1 + rounds(hp - hit))
stock(day) = if(day == 0, 0, stock(day - 1) + hit)
gap(a, b) = a.blow - b.blow)",
                                 R"x("blow": "roll(1, 2)", "both": "blow + this.blow", "lucky": "blow + hit")x");
  for (const char* text :
       {"hit + plus(1)", "plus(1) - via(2)", "plus(hit)", "twice - hit", "hit == last(3)", "if(hit > 3, via(0), 0)",
        "ore.lucky - hit", "with(a = hit, b = hit, a - b)", "roll(hit, plus(0))", "hit > 1 and via(0) < 6"})
    check_refusals(fixture, {{text, "the roll `hit` with itself"}});
  for (const char* text : {"ore.both", "ore.blow - collections.goods.ore.blow", "gap(ore, ore)",
                           "ore.lucky * ore['blow']", "first(collections.goods.bar.inputs).item.blow + ore.blow"})
    check_refusals(fixture, {{text, "the roll `collections.goods.ore.blow` with itself"}});
  check_answers(fixture, {{"with(hit = hit, via(1) - hit)", "always 1"},
                          {"gap(ore, collections.goods.bar)", "-1 to 1, 0 on average"},
                          {"hit - sum(n in 1 to 1, hit)", "-5 to 5, 0 on average"},
                          {"plus(1) - average(hit)", "-1.5 to 3.5, 1 on average"},
                          {"36 * average(rounds(3))", "49"},
                          {"36 * chance(stock(2) == 3)", "2"}});
}

TEST_CASE("a roll that is supposed to be a number is no roll, and nor is what follows from it alone") {
  const Fixture fixture = smithy(
      "hit = roll(1, 6)\ncrit = 2 * hit\nother = roll(1, 4)\nplus(n) = crit + n\nd(n) = roll(1, n)\ne(n) = d(n)");
  check_answers(fixture, {{"with(hit = 2, crit + crit)", "8"},
                          {"with(hit = 2, plus(1) * plus(1))", "25"},
                          {"with(hit = 2, sum(n in 1 to crit, n))", "10"},
                          {"table n in 1 to 3: with(hit = n, crit)", "3 rows"},
                          {"with(hit = roll(1, 2), crit + crit)", "4 to 8, 6 on average"}});
  check_refusals(fixture, {{"with(hit = 2, other + other)", "the roll `other` with itself"},
                           {"with(hit = 2, e(6) + e(6))", "the roll `e(6)` with itself"},
                           {"with(hit = 2, count(n in 1 to 3 where other > n))", "but a roll"}});
}

TEST_CASE("without a schema, a record has whatever it holds, and a list that it lacks is empty") {
  const Fixture fixture(R"(
//- collections/foes/bat.json
{ "stats": { "hp": 1 }, "mix": [1, "a"], "grid": [[1]], "combo": [1, 2] }
//- collections/foes/rat.json
{ "name": "Rat" }
//- 02-mechanics.md
```formulas
foe = pick(f in collections.foes, 1, f)
```
)");
  check_answers(fixture, {{"count(collections.foes where has(stats) and has(mix) and has(grid))", "1"},
                          {"has(collections.foes.bat['stats'])", "true"},
                          {"chance(has(foe.stats))", "0.5"},
                          {"count(foe.combo)", "0 to 2, 1 on average"}});
  check_refusals(fixture, {{"collections.foes.bat.stats + 1", "holds no number"}});
}

TEST_CASE("`not` is the operator or a field, whichever makes sense") {
  const Fixture fixture = smithy("");
  const auto of_ore = [](const std::string& text) { return "sum(collections.goods where has(price), " + text + ")"; };
  check_answers(fixture, {{of_ore("not -1"), "2"},
                          {of_ore("not-1"), "2"},
                          {of_ore("not - price"), "1"},
                          {of_ore("if(not -1 > 0, 1, 0)"), "1"},
                          {of_ore("if(not in > 1, not -1, 0)"), "2"},
                          {of_ore("if(not to - 1 > 1 and not by > 4, 1, 0)"), "1"},
                          {of_ore("sum(not in 1 to 2, not)"), "3"},
                          {"not - 1 > 0", "true"}});
}

TEST_CASE("a pause does not wait for a large roll") {
  const Fixture fixture = smithy("");
  const Build build(View(fixture.package()));
  const FormulaLine& line = build.ask("average(roll(1, 200) * roll(1, 200))");
  CHECK_FALSE(build.within(20'000, [&] { build.evaluate(line); }));
  CHECK_LT(build.steps(), 21'000);
  CHECK_EQ(build.evaluate(line).number(), 100.5 * 100.5);
}

TEST_CASE("a text is held to a field's options only where it can be nothing else") {
  const Fixture fixture = smithy("", R"x("label": "if(has(price), kind, 'unsold')")x");
  check_answers(fixture,
                {{"count(collections.goods where label == 'unsold')", "2"},
                 {"count(collections.goods where 'raw' == label)", "1"},
                 {"with(collections.goods.bar.kind = 'raw', count(collections.goods where kind == 'raw'))", "2"}});
  check_refusals(fixture, {{"with(collections.goods.bar.kind = 'rwa', 1)", "`raw` or `made`"}});
}

TEST_CASE("what follows from a supposed number follows, and only there") {
  const Fixture fixture =
      smithy("sale = collections.goods.axe.cost * shop.double\nday(n) = if(n == 0, sale, day(n - 1))", kCostOfGoods);
  check_answers(fixture, {{"with(shop.margin = 3, sale)", "84"},
                          {"with(collections.goods.ore.price = 1, day(2000)) + sale", "84"},
                          {"with(collections.goods.bar.cost = 0, shop.margin = 1, sale)", "4"},
                          {"with(sale = 1, day(3))", "1"},
                          {"average(with(shop.margin = roll(1, 2), shop.double))", "3"},
                          {"sale", "56"}});
  const Build& build = default_build(fixture.package());
  CHECK_EQ(build.supposing({{"shop.margin", 5}}).read("shop.double").number, 10);
  CHECK_EQ(seek_goal(build, build.ask("sale >= 100"), "shop.margin").value(), 3.572);
  CHECK_EQ(seek_goal(build, build.ask("sale == 7"), "collections.goods.ore.price").value(), 0.25);
  CHECK_FALSE(seek_goal(build, build.ask("floor(sale) == 0.5"), "shop.margin").has_value());
  CHECK_EQ(sensitivity_of(build, build.ask("sale * shop.margin")).value().keys.at(0).change, doctest::Approx(0.21));
}

TEST_CASE("an economy runs for 10,000 days, and what has no end is a fault") {
  Fixture fixture = smithy(
      "gold(day) = if(day == 0, 100, gold(day - 1) + min(50, floor(gold(day - 1) / 10)))\n"
      "forever(n) = forever(n + 1)\nnest(n) = with(shop.margin = n, nest(n + 1))",
      kCostOfGoods);
  check_answers(fixture, {{"gold(10000)", "499642"}});
  check_refusals(fixture, {{"forever(0)", "`forever(200000)`"},
                           {"nest(0)", "one inside another"},
                           {"sum(n in 1 to 1e15, n)", "more than 1000000 items"},
                           {std::string(100, '(') + "1", "depth of 64"}});
  replace_in(fixture, "collections/goods/bar.json", "ore", "axe");
  check_contains(fixture.messages(Code::AdviceFormulaFails),
                 {"`collections.goods.axe.cost` depends on its own result: it needs `collections.goods.bar.cost`"});
}

TEST_CASE("work that is paused or cancelled leaves a build sound") {
  const Fixture fixture = smithy("day(n) = if(n == 0, shop.margin, day(n - 1) + 1)");
  const Build build(View(fixture.package()));
  const FormulaLine& line = build.ask("with(shop.margin = 0, day(5000)) + day(5000)");
  CHECK_THROWS(build.polling(Cancellation([] { throw std::runtime_error("cancelled"); })).evaluate(line));
  std::optional<double> result;
  std::size_t steps = 100;
  while (!build.within(steps, [&] { result = build.evaluate(line).number(); })) steps *= 2;
  CHECK_GT(steps, 100);
  CHECK_EQ(result, 10002);
}

TEST_CASE("a fault is told at its token, and disturbs no other line") {
  const Cases marks{{"a = shop.margni", "shop.margni"},
                    {"a = flor(1)", "flor"},
                    {"a = (1 +", "+"},
                    {"a = twice(1, 2)", "twice(1, 2)"},
                    {"a = twice(collections.goods.oer.price)", "oer"},
                    {"f(day) = dya-1", "dya-1"},
                    {"sum(a) = a", "sum"},
                    {"check c: good", "good"},
                    {"price.floor = roll(1, 6)", "roll(1, 6)"},
                    {"1 + 1", "1"},
                    {"table n in 1 to 3: roll(1, n)", "roll(1, n)"}};
  for (const auto& each : marks) {
    const Fixture fixture = smithy(each.first + "\ngood = twice(2)\ntwice(x) = 2 * x");
    CHECK_EQ(fixture.findings(Severity::Advice), Lines{"ADVICE_LINE_INVALID " + each.second});
    CHECK_EQ(answer_to(fixture, "good"), "4");
  }
  check_contains(smithy("a = shop.margni").messages(Code::AdviceLineInvalid), {"Did you mean `shop.margin`?"});
  CHECK_EQ(smithy("a = 1\na(x) = 2\nshop.double = 4").findings(Severity::Advice).size(), 4);
  CHECK_EQ(smithy("a = 1 / (shop.margin - 2)\nb = a + 1").findings(Severity::Advice),
           Lines{"ADVICE_FORMULA_FAILS shop.margin - 2"});
}

TEST_CASE("a fence counts wherever Markdown has one, unless a comment hides it") {
  Fixture fixture(
      "//- 02-mechanics.md\n"
      "- Item\r\n\r\n  ~~~Formulas\r\n  a = 1 # one\r\n\r\n    # more\r\n    + 1\r\n  b = a\r\n      >= 2\r\n  "
      "~~~\r\n\r\n"
      "> ```formulas\n> c = 2\n>   * 3\n> ```\n\n"
      "<!--\n```formulas\nd = 1\n```\n-->\n\n"
      "Prose <!-- open\n\n```formulas\ne = 1\n```\n\nclosed -->\n");
  check_answers(fixture, {{"a", "2"}, {"b", "true"}, {"c", "6"}});
  CHECK_EQ(fence_lines_of(View(fixture.package())).size(), 3);
  replace_in(fixture, "02-mechanics.md", "<!-- open", "open");
  check_answers(fixture, {{"e", "1"}});
  CHECK_EQ(difference_from_fresh(fixture.package()), "");
}

TEST_CASE("the build outlasts typing in prose, but not in a formula") {
  Fixture fixture("//- 02-mechanics.md\n# Title\n```formulas\na = sum(n in 1 to 9, n)\n```\n\nProse.\n");
  fixture.package().take_data_changes();
  const FormulaLine* line = find_formula(View(fixture.package()), "a");
  replace_in(fixture, "02-mechanics.md", "Prose", "More prose");
  replace_in(fixture, "02-mechanics.md", "Title", "Another title");
  CHECK_FALSE(fixture.package().take_data_changes());
  CHECK_EQ(find_formula(View(fixture.package()), "a"), line);
  replace_in(fixture, "02-mechanics.md", "9", "10");
  CHECK(fixture.package().take_data_changes());
  check_answers(fixture, {{"a", "55"}});
}

TEST_CASE("a rename reaches formulas, through a function's parameters too") {
  Fixture fixture = smithy(
      "worth(g) = g.price * price.floor\nbest = worth(one(g in collections.goods where g == 'ore'))\n"
      "check c: best < collections.goods.ore.cost + 1",
      kCostOfGoods);
  const std::vector<std::pair<Name, std::string>> renames{
      {names::Field{"goods", "price"}, "fee"}, {names::Key{"price.floor"}, "shop.base"},
      {names::Record{"goods", "ore"}, "rock"}, {names::Column{"goods", "cost"}, "outlay"},
      {names::Collection{"goods"}, "wares"},   {names::Function{"worth"}, "value"},
      {names::Figure{"best"}, "top"},          {names::Check{"c"}, "cheap"}};
  for (const auto& each : renames) fixture.apply(rename(fixture.package(), each.first, each.second).value());
  check_contains(fixture.files().at("02-mechanics.md"),
                 {"value(g) = g.fee * shop.base\ntop = value(one(g in collections.wares where g == 'rock'))\n"
                  "check cheap: top < collections.wares.rock.outlay + 1"});
  CHECK_FALSE(rename(fixture.package(), names::Figure{"top"}, "value").has_value());
  CHECK_FALSE(rename(fixture.package(), names::Function{"value"}, "sum").has_value());
}

TEST_CASE("a field that one function reads in two collections is not renamed in one") {
  Fixture fixture(R"(
//- collections/foes/bat.json
{ "hp": 1 }
//- collections/pets/cat.json
{ "hp": 2 }
//- 02-mechanics.md
```formulas
life(it) = it.hp
both = life(collections.foes.bat) + life(collections.pets.cat)
```
)");
  const auto renamed = rename(fixture.package(), names::Field{"foes", "hp"}, "health");
  REQUIRE_FALSE(renamed.has_value());
  check_contains(renamed.error().reason, {"`life` reads it in several"});
}

TEST_CASE("a result is stored, open or only shown") {
  Fixture fixture(read_project_folder("examples/emberdeep"));
  CHECK_EQ(fixture.findings(Severity::Faint), Lines{});
  const auto stale = [&] {
    return std::ranges::count_if(default_build(fixture.package()).stored_results(), &StoredResult::is_stale);
  };
  CHECK_EQ(stale(), 0);
  CHECK_EQ(default_build(fixture.package())
               .with({{{"difficulty", "hard"}}})
               .read("collections.enemies.ember-king.hp")
               .number,
           348);

  replace_in(fixture, "tuning.json", "\"xp.base\": 10", "\"xp.base\": 20");
  CHECK_EQ(stale(), 19);
  check_answers(fixture, {{"collections.levels.level-03.xp_total", "76"}});
  CHECK_EQ(default_build(fixture.package()).read("collections.levels.level-03.xp_total").number, 38);
  replace_in(fixture, "collections/enemies/_collection.json", "floor(base_xp", "(base_xp");
  check_contains(fixture.messages(Code::AdviceFormulaFails), {"`xp` holds whole numbers. Round it"});
}

TEST_CASE("a false check has its arithmetic") {
  const Fixture fixture = smithy("gain(n) = n * shop.margin\ncheck c: all(n in 1 to 5, gain(n) + 1 < 6)");
  const Judgement judgement =
      default_build(fixture.package()).judge(*fence_lines_of(View(fixture.package())).back().line);
  CHECK_EQ(judgement.reason(), "for n = 3: 6 + 1 = 7, which is not < 6");
  CHECK_EQ(judgement.complaint.lines.back(), "gain(n) = 3 * 2");
}

}  // namespace opengdd::testing
