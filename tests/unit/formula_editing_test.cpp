// Formulas as a language of the editor.

#include "core/ide/formulas/typing.hpp"
#include "core/ide/highlighting.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/ide/inline_values.hpp"
#include "core/ide/navigation.hpp"
#include "core/ide/renaming.hpp"
#include "core/ide/symbols.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kFoesSchema = "collections/foes/_collection.json";

/// `fence` and `column` are the lines under test, and may hold the cursor.
Fixture with_formulas(std::string_view fence, std::string_view column = "hp * 2", std::string_view prose = "") {
  return Fixture(fmt::format(R"(
//- tuning.json
{{"values": {{"hero.hit": 4, "hero.gold": 10}}}}
//- collections/foes/_collection.json
{{"record": {{"hp": {{"type": "integer"}}, "lair": {{"type": "link", "to": "lairs"}},
  "size": {{"type": "string", "options": ["small", "large"]}}}},
 "_columns": {{"worth": "{}"}},
 "_checks": {{"frail": "hp < 10"}}}}
//- collections/foes/bat.json
{{"hp": 6, "lair": "cave", "size": "small"}}
//- collections/foes/ogre.json
{{"hp": 30, "lair": "cave", "size": "large"}}
//- collections/lairs/_collection.json
{{"record": {{"depth": {{"type": "integer"}}}}}}
//- collections/lairs/cave.json
{{"depth": 3}}
//- 02-mechanics.md
{}

```formulas
# Hits to kill it.
hits(foe) = ceil(foe.hp / hero.hit)
run.hits = sum(e in collections.foes, hits(e))
{}
```
)",
                             column, prose, fence));
}

Lines offered_in(const Fixture& fixture) {
  Lines labels;
  for (const Completion& item : completions_at(fixture.package(), fixture.file(), fixture.offset()).items)
    labels.push_back(item.label);
  return labels;
}

std::string cursor_line_of(const Fixture& fixture, const std::string& text) {
  return std::string(Span(line_begin(text, fixture.offset()), line_end(text, fixture.offset())).in(text));
}

/// The cursor's line, once the best completion is taken.
std::string completed_in(const Fixture& fixture) {
  const Completions found = completions_at(fixture.package(), fixture.file(), fixture.offset());
  if (found.items.empty()) return "(none)";
  return cursor_line_of(
      fixture, apply_edits(fixture.file().text(), {{found.replaced, without_placeholders(found.items[0].text)}}));
}

/// The signature, with its active parameter in «».
std::string signature_in(const Fixture& fixture) {
  const auto help =
      signature_help(fixture.package(), typed_formula_at(fixture.package(), fixture.file(), fixture.offset()).value());
  if (!help) return "(none)";
  const Signature& signature = help->signatures.at(help->active);
  const Span active = signature.parameters.at(help->parameter);
  return apply_edits(signature.label, {{Span::at(active.begin), "«"}, {Span::at(active.end), "»"}});
}

std::string with_results(const Fixture& fixture, std::string_view path) {
  const File& file = *fixture.package().file(path);
  std::vector<TextEdit> edits;
  for (const InlineValue& value : inline_values(fixture.package(), file, {0, file.text().size()}))
    edits.push_back({Span::at(value.offset), "«" + value.label + "»"});
  return apply_edits(file.text(), edits);
}

/// The chapter and the schema after a rename at the cursor, or why it is refused.
std::string renamed_in(Fixture&& fixture, std::string_view name) {
  const auto change = rename_at(fixture.package(), fixture.file(), fixture.offset(), name, FileMoves::Possible);
  if (!change) return change.error().reason;
  fixture.apply(*change);
  return fixture.files().at("02-mechanics.md") + fixture.files().at(std::string(kFoesSchema));
}

}  // namespace

TEST_CASE("a half-typed formula completes what its scope can read") {
  for (const auto& [typed, completed] : std::vector<std::pair<const char*, const char*>>{
           {"x = hero.go$0", "x = hero.gold"},
           {"x = hero.go$0-1", "x = hero.gold-1"},
           {"x = hero.gold$0-hero.hit", "x = hero.gold-hero.hit"},
           {"x = 1 + run.$0", "x = 1 + run.hits"},
           {"x = hit$0", "x = hits(foe)"},
           {"x = rou$0", "x = round(x)"},
           {"x = rou$0(2.5)", "x = round(2.5)"},
           {"x = count(collections.fo$0", "x = count(collections.foes"},
           {"x = collections.foes.og$0.hp", "x = collections.foes.ogre.hp"},
           {"x = collections.foes.bat.wo$0", "x = collections.foes.bat.worth"},
           {"x = sum(e in collections.foes, e.lair.$0", "x = sum(e in collections.foes, e.lair.depth"},
           {"x = sum(enemy in collections.foes, $0)", "x = sum(enemy in collections.foes, enemy)"},
           {"x = sum(collections.foes, $0", "x = sum(collections.foes, hp"},
           {"x = count(collections.foes wh$0", "x = count(collections.foes where"},
           {"x = count(collections.foes where size == 'l$0", "x = count(collections.foes where size == 'large"},
           {"x = count(collections.foes where lair == '$0')", "x = count(collections.foes where lair == 'cave')"},
           {"x = count(collections.foes where size != $0", "x = count(collections.foes where size != 'small'"},
           {"x = first(collections.lairs).$0", "x = first(collections.lairs).depth"},
           {"f(level) = 1 +\n    lev$0", "    level"},
           {"f(level) = 1 + # why\n    $0", "    level"},
           {"plot day in 1 to 9: $0", "plot day in 1 to 9: day"},
           {"che$0", "check name: test"},
           {"$0", "check name: test"},
           {"f(le$0) = 1", "(none)"},
           {"check h$0", "(none)"},
           {"x = 1 # h$0", "(none)"},
           {"# h$0", "(none)"},
           {"x = 1$0", "(none)"}}) {
    CHECK_EQ(completed_in(with_formulas(typed)), completed);
  }
  CHECK_FALSE(is_among("enemy", offered_in(with_formulas("x = sum(enemy in collections.foes, 1) + $0"))));
  CHECK_EQ(completed_in(with_formulas("", "hp", "```form$0")), "```formulas");
}

TEST_CASE("a column completes after escapes, and while its JSON is broken") {
  CHECK_EQ(offered_in(with_formulas("", R"(if(size == \"small\", lair.d$0)")).at(0), "lair.depth");
  CHECK_EQ(offered_in(with_formulas("", R"(size == \"$0\")")), Lines{"small", "large"});
  CHECK_EQ(offered_in(with_formulas("", "2 * la$0\n")).at(0), "lair");
}

TEST_CASE("signature help follows the cursor through the arguments") {
  CHECK_EQ(signature_in(with_formulas("x = roll($0")), "roll(«count», sides)");
  CHECK_EQ(signature_in(with_formulas("x = clamp(min(1, 2), (3 + $0")), "clamp(x, «low», high)");
  CHECK_EQ(signature_in(with_formulas("x = max(1, 2, 3, $0)")), "max(a, «b», …)");
  CHECK_EQ(signature_in(with_formulas("x = max(collections.foes, $0")), "max(LIST, «expression»)");
  CHECK_EQ(signature_in(with_formulas("", "hits($0)")), "hits(«foe»)");
  CHECK_EQ(signature_in(with_formulas("x = abs(1)$0")), "(none)");
}

TEST_CASE("a hover explains each part of a formula") {
  check_contains(with_formulas("x$0 = hero.hit * 2 + run.hits").hover(), {"4 * 2 + 10", "= 18"});
  check_contains(with_formulas("x$0 = hero.gold / 3").hover(), {"= 10 / 3\n= 3.3333333333333 ≈ 3.333"});
  check_contains(with_formulas("x = 1 + hi$0ts(collections.foes.ogre)").hover(),
                 {"= 8", "Hits to kill it.", "hits(foe) = ceil("});
  check_contains(with_formulas("x = 1 + sq$0rt(hero.hit)").hover(), {"sqrt(x)", "square root", "= 2"});
  check_contains(with_formulas("x = 1 + hero.hit $0* 3").hover(), {"4 * 3", "= 12"});
  check_contains(with_formulas("x = count(f in collections.foes where $0f.hp > 9)").hover(),
                 {"each item of collections.foes", "record of foes"});
  check_contains(with_formulas("x = count(collections.foes wh$0ere hp > 9)").hover(), {"keeps the items"});
  check_contains(with_formulas("x = collections.foes.bat.lair.dep$0th + 1").hover(), {"= 3", "lairs.depth"});
  check_contains(with_formulas("h$0it = roll(2, 6)").hover(), {"2 to 12", "7 on average", "16.67%"});
  check_contains(with_formulas("ta$0ble n in 1 to 3: n * hero.hit").hover(), {"3            12"});
  check_contains(with_formulas("check ri$0ch: hero.gold > 2 * hero.hit").hover(), {"10 > 2 * 4", "It holds."});
  check_contains(with_formulas("x = hero.h$0it").hover(), {"Formulas that read it:", "- hits", "- x = 4"});
  check_contains(with_formulas("", "1 + hp $0* 2").hover(), {"hp * 2", "12 to 60"});
}

TEST_CASE("a part that depends on what is around it gets no value of its own") {
  CHECK_FALSE(contains(with_formulas("x = with(hero.hit = 5, 1 + hero.hit $0* 3)").hover(), "12"));
  check_contains(with_formulas("x = 1 + sum(n in 1 to 3, n $0* 2)").hover(), {"sum(n in 1 to 3, n * 2)", "= 12"});
}

TEST_CASE("a plot is a picture where the editor shows one") {
  const Fixture fixture = with_formulas("pl$0ot n in 1 to 9: n ^ 2");
  const auto hover = [&](Markup markup) {
    return hover_at(fixture.package(), fixture.file(), fixture.offset(), markup)->text;
  };
  check_contains(hover(Markup::Illustrated), {"![plot](data:image/svg+xml;base64,"});
  check_contains(hover(Markup::Markdown), {"● n ^ 2"});
}

TEST_CASE("each line shows its result") {
  const Fixture fixture = with_formulas(
      "two = 2\nhit = roll(1, 4)\ncheck short: run.hits <= 9\ncheck all-alive: all(collections.foes, hp > 0)\nbroken = "
      "1 +");
  check_contains(with_results(fixture, "02-mechanics.md"),
                 {"hero.hit)\n", "hits(e))«= 10»", "two = 2\n", "«= 1 to 4, 2.5 on average»", "«10 <= 9 ✗»",
                  "hp > 0)«✓»", "1 +\n"});
  check_contains(with_results(fixture, kFoesSchema), {"«12 to 60»", "«✗ 1 of 2 records»"});
}

TEST_CASE("a result that takes long is left out, and holds up no other") {
  Fixture fixture = with_formulas("");
  fixture.put("06-slow.md", "```formulas\nslow = sum(a in 1 to 9000, sum(b in 1 to 9000, a * b))\nlast = 2 * 3\n```\n");
  fixture.package().update(Effort::ErrorsOnly);
  check_contains(with_results(fixture, "06-slow.md"), {"a * b))«…»", "«= 6»"});
}

TEST_CASE("a formula's parts are colored, through JSON's escapes too") {
  const auto colored = [](const Fixture& fixture, ColoredToken::Type type) {
    Lines words;
    for (const ColoredToken& token :
         colored_tokens(fixture.package(), fixture.file(), {0, fixture.file().text().size()})) {
      if (token.type == type) words.emplace_back(token.span.in(fixture.file().text()));
    }
    return words;
  };
  const Fixture fence = with_formulas("$0check ok: true_ish # why");
  CHECK_EQ(colored(fence, ColoredToken::Type::Comment), Lines{"# Hits to kill it.", "# why"});
  CHECK_EQ(colored(fence, ColoredToken::Type::Local), Lines{"foe", "foe", "e", "e"});
  CHECK_EQ(colored(fence, ColoredToken::Type::Keyword), Lines{"in", "check"});
  CHECK_EQ(colored(fence, ColoredToken::Type::Variable), Lines{"hero.hit", "run.hits"});
  const Fixture column = with_formulas("", R"($0if(size == \"small\", hp, 0))");
  CHECK_EQ(colored(column, ColoredToken::Type::Text), Lines{R"(\"small\")"});
  CHECK_EQ(colored(column, ColoredToken::Type::Property), Lines{"size", "hp", "hp"});
}

TEST_CASE("functions, figures and locals are found, listed and renamed") {
  const Fixture local = with_formulas("x = sum(n in 1 to 3, n * $0n) + sum(n in 1 to 2, n)");
  CHECK_EQ(mentions_at(local.package(), local.file(), local.offset()).size(), 3);
  CHECK_EQ(definition_at(local.package(), local.file(), local.offset())->span.begin,
           local.file().text().find("n in 1 to 3"));
  const Fixture call = with_formulas("check fine: 1 < 2", "hi$0ts(this)");
  CHECK_EQ(definition_at(call.package(), call.file(), call.offset())->file->path, "02-mechanics.md");
  Lines outline;
  for (const OutlineItem& item : outline_of(call.package(), *call.package().file("02-mechanics.md")))
    outline.push_back(item.name);
  CHECK_EQ(outline, Lines{"hits", "run.hits", "fine"});
  CHECK_EQ(find_names(call.package(), "worth", 1).at(0).home.file->path, kFoesSchema);

  check_contains(renamed_in(with_formulas("", "hi$0ts(this)"), "blows"),
                 {"blows(foe) =", "blows(e)", "\"blows(this)\""});
  check_contains(renamed_in(with_formulas("x = run.h$0its"), "pace.hits"), {"pace.hits = sum", "x = pace.hits"});
  check_contains(renamed_in(with_formulas("f(a, b) = $0a + sum(a in 1 to b, a)"), "c"),
                 {"f(c, b) = c + sum(a in 1 to b, a)"});
  check_contains(renamed_in(with_formulas("", R"(if(size == \"small\", sum(n in 1 to 2, $0n), 0))"), "i"),
                 {"sum(i in 1 to 2, i)"});
  check_contains(renamed_in(with_formulas("check o$0k: 1 < 2"), "is-fine"), {"check is-fine:"});
}

TEST_CASE("a line of _checks is renamed, but not to the name of another") {
  const std::string_view checks =
      "//- collections/foes/_collection.json\n{\"_checks\": {\"o$0ne\": \"1 < 2\", \"two\": \"2 < 3\"}}\n";
  check_contains(renamed_in(Fixture(checks), "is-less"), {R"({"is-less": "1 < 2")"});
  check_contains(renamed_in(Fixture(checks), "two"), {"is taken"});
}

TEST_CASE("a rename that would change what a name means is refused") {
  for (const auto& [fence, name] :
       std::vector<std::pair<const char*, const char*>>{{"f(a) = sum($0n in 1 to 3, n * a)", "a"},
                                                        {"rate = 2\nf($0a) = a * rate", "rate"},
                                                        {"ra$0te = 2\nx = sum(collections.foes, hp * rate)", "hp"},
                                                        {"rate = 2\nx = sum(collections.foes, h$0p * rate)", "rate"},
                                                        {"rate = 2\nx = with($0a = 3, a * rate)", "rate"}}) {
    check_contains(renamed_in(with_formulas(fence), name), {"would change what"});
  }
  check_contains(renamed_in(with_formulas("f($0a) = a"), "a.b"), {"cannot be the new name"});
  check_contains(renamed_in(with_formulas("$0f(a) = a"), "min"), {"cannot be the new name"});
  check_contains(renamed_in(with_formulas("$0x = 1"), "hits"), {"is taken"});
  check_contains(renamed_in(with_formulas("$0x = 1"), "hero.gold"), {"is taken"});
  check_contains(renamed_in(with_formulas("x = hero.g$0old"), "run.hits"), {"is taken"});
}

TEST_CASE("a record and the field that it names in a matrix are renamed together") {
  const auto matrix = [](std::string_view line) {
    return Fixture(fmt::format(R"(
      //- collections/kinds/_collection.json
      {{"record": {{"hot_air": {{"type": "number"}}}}}}
      //- collections/kinds/hot-air.json
      {{"hot_air": 2}}
      //- 02-mechanics.md
      ```formulas
      total = sum(k in collections.kinds, k[k])
      x = {}
      ```
    )",
                               line));
  };
  for (const auto& [line, name] :
       {std::pair("collections.kinds.hot-$0air", "wet-air"), {"first(collections.kinds).hot_$0air", "wet_air"}}) {
    Fixture fixture = matrix(line);
    fixture.apply(rename_at(fixture.package(), fixture.file(), fixture.offset(), name, FileMoves::Possible).value());
    CHECK_EQ(fixture.files().at("collections/kinds/wet-air.json"), "{\"wet_air\": 2}\n");
    check_contains(with_results(fixture, "02-mechanics.md"), {"k[k])«= 2»"});
  }
}

TEST_CASE("a misspelling is mended, and citing a figure or a column stores it") {
  const auto fixed = [](Fixture&& fixture, std::string_view title) {
    const Action action = fixture.actions().at(0);
    CHECK_EQ(action.title, title);
    fixture.apply(action.change);
    CHECK_EQ(fixture.findings(Severity::Error), Lines{});
    CHECK_EQ(fixture.messages(Code::AdviceLineInvalid), "");
    return fixture.files();
  };
  check_contains(fixed(with_formulas("x = hero.go$0dl"), "Change to `hero.gold`").at("02-mechanics.md"),
                 {"x = hero.gold"});
  check_contains(fixed(with_formulas("", "hp", "`run.h$0its`"), "Store `run.hits` in tuning.json").at("tuning.json"),
                 {R"("run.hits": 10)"});
  check_contains(fixed(with_formulas("", "hp / 9", "`collections.foes.bat.wor$0th`"), "Store `worth` in each record")
                     .at("collections/foes/ogre.json"),
                 {R"("worth": 3.33333333333333})"});
  Fixture guessed = with_formulas("", "hp", "`run.h$0its`");
  replace_in(guessed, "tuning.json", R"("values": {"hero.hit": 4, )", R"("open": {"hero.hit": 4}, "values": {)");
  check_contains(
      fixed(std::move(guessed), "Make `run.hits` an open number, which each build computes").at("tuning.json"),
      {R"("run.hits": null)"});
}

TEST_CASE("every request is answered at every place of a formula that is cut short") {
  const std::string whole =
      "f(a) = with(b = 2, sum(e in collections.foes where e.size == 'small' by -e.hp, e['hp'] ^ a)) # é";
  for (std::size_t size = 0; size <= whole.size(); size += 3) {
    const Fixture fixture = with_formulas(whole.substr(0, size) + "$0");
    const File& file = fixture.file();
    for (std::size_t offset = fixture.offset() - std::min<std::size_t>(size, 6); offset <= fixture.offset() + 1;
         ++offset) {
      const Completions found = completions_at(fixture.package(), file, offset);
      CHECK((found.items.empty() || found.replaced.touches(offset)));
      if (const auto hover = hover_at(fixture.package(), file, offset, Markup::Markdown))
        CHECK_FALSE(hover->text.empty());
      if (const auto typed = typed_formula_at(fixture.package(), file, offset))
        signature_help(fixture.package(), *typed);
      mentions_at(fixture.package(), file, offset);
    }
  }
}

}  // namespace opengdd::testing
