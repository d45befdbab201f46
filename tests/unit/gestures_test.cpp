#include "core/model/collections.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/sheet/pasting.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/gesture_checks.hpp"
#include "core/table/row_filter.hpp"
#include "core/table/row_gestures.hpp"
#include "core/table/table_spots.hpp"
#include "core/table/typing.hpp"
#include "tests/unit/table_at_hand.hpp"

namespace opengdd::testing {
namespace {

std::string typed_into_arms(const CellBlock& block, std::string_view text) {
  return TableAtHand("arms").type(block, text);
}

}  // namespace

TEST_CASE("arithmetic changes each number of a selection, and keeps integers whole") {
  const CellBlock all{{"axe", "bow", "club"}, {"id", "name", "hits", "weight", "heft"}};
  check_contains(typed_into_arms(all, "*1.1"), {"axe|Axe|17|0.11|", "bow|Bow|11|110.11|", "club|Club|||"});
  check_contains(typed_into_arms(all, "+10%"), {"axe|Axe|17|0.11|", "bow|Bow|11|110.11|"});
  check_contains(typed_into_arms(all, "*3"), {"axe|Axe|45|0.3|"});
  check_contains(typed_into_arms(all, " -= 100"), {"axe|Axe|-85|-99.9|", "bow|Bow|-90|0.1|"});
  check_contains(typed_into_arms(all, "/4"), {"axe|Axe|4|0.025|"});
  check_contains(typed_into_arms(all, "*-0,01"), {"axe|Axe|0|-0.001|"});
  check_contains(TableAtHand("foes").type({{"rat"}, {"hp", "speed"}}, "*1.1"), {"rat|13|1.65"});
  check_contains(TableAtHand("foes").type({{"rat"}, {"hp"}}, "+0.5"), {"rat|12.5|"});
  check_contains(TableAtHand("tuning").type({{"dash.speed"}, {"value", "max"}}, "*1.1"), {"dash.speed|13.2|8|22|"});
}

TEST_CASE("typing is refused where it is wrong or could mean two things") {
  const CellBlock hits{{"axe", "bow"}, {"hits"}};
  check_contains(typed_into_arms(hits, "-5"), {"`-=5`", "`=-5`"});
  check_contains(typed_into_arms(hits, "=-5"), {"Axe|-5|", "Bow|-5|"});
  check_contains(typed_into_arms({{"axe"}, {"hits"}}, "-5"), {"Axe|-5|"});
  check_contains(typed_into_arms({{"axe"}, {"name"}}, "+5"), {"axe|+5|15|"});
  check_contains(typed_into_arms(hits, "/0"), {"zero"});
  check_contains(typed_into_arms(hits, "*1,500"), {"1,500"});
  check_contains(typed_into_arms(hits, "*1e308"), {"too large"});
  check_contains(typed_into_arms(hits, "1.5"), {"`hits` of `axe`", "whole"});
  check_contains(typed_into_arms({{"club"}, {"hits"}}, "+5"), {"No selected cell has a number"});
  check_contains(typed_into_arms({{"axe"}, {"heft"}}, "1"), {"computed"});
  check_contains(typed_into_arms({{"gone"}, {"hits"}}, "1"), {"no row `gone`"});
}

TEST_CASE("typing what a cell holds changes no byte") {
  const TableAtHand arms("arms");
  for (const char* text : {"10", "10.0", "*1", "+0"})
    CHECK(type_into(arms.design(), arms.layout(), {{"bow"}, {"hits"}}, text)->is_empty());
}

TEST_CASE("a paste goes over the rows as they are shown, and fills a selection") {
  const CellBlock room{{"club", "bow", "axe"}, {"hits", "weight", "smith", "parts", "heft"}};
  const auto pasted = [&](std::string_view text, std::size_t height = 1, std::size_t width = 1) {
    return TableAtHand("arms").paste({text, room, height, width});
  };
  check_contains(pasted("1\t0,5\r\n2\t\r\n"), {"club|Club|1|0.5|", "bow|Bow|2||", "axe|Axe|15|0.1|"});
  check_contains(pasted("+7", 3, 2), {"Club|7|7|", "Bow|7|7|", "Axe|7|7|"});
  check_contains(pasted("1\n2\n", 3, 1), {"Club|1|", "Bow|2|", "Axe|15|"});
  check_contains(pasted("Weight\tName\n3\t\"'=Big\n\"\"Club\"\"\"\n"), {"club|=Big\n\"Club\"||3|"});
  check_contains(pasted("1\t2\t\t\t99"), {"club|Club|1|2|||2"});
  check_contains(pasted("1\n2\n3\n4"), {"4 rows", "only 3"});
  check_contains(pasted("1\t2\t\t\t\t6"), {"6 columns", "only 5"});
  check_contains(pasted("1\nlots"), {"`hits` of `bow`", "lots"});
  check_contains(pasted("\"1"), {"`hits` of `club`", "not a number"});
}

TEST_CASE("pasted ids choose their rows, and add those that are new") {
  const CellBlock room{{"axe"}, {"id", "name", "hits", "weight", "smith", "parts", "heft"}};
  TableAtHand arms("arms");
  for (int time = 0; time < 2; ++time) {
    check_contains(arms.paste({"club\tMace\t\t\t\t2 war-pick\n\nWar Pick\tPick\t4\t\tada\n", room}),
                   {"axe|Axe|", "club|Mace||||2 war-pick|", "war-pick|Pick|4||ada||"});
    CHECK(arms.fixture.findings().empty());
  }
  check_contains(arms.paste({"bow\tA\nBow\tB", room}), {"Row 1 has the id `bow` too"});
  check_contains(arms.paste({"bow\tA\n\t\t3", room}), {"row 2", "names the row"});
}

TEST_CASE("a whole row is pasted onto another, which keeps its id and what is unique") {
  const CellBlock room{{"club", "bow"}, {"id", "name", "hits", "weight", "smith", "parts", "heft"}};
  constexpr std::string_view kAxe = "axe\tAxe\t15\t0.1\tada\t2 club\t1.5\n";
  for (const Paste& paste : {Paste{kAxe, room, 1, 7}, Paste{kAxe, room, 1, 1, true}}) {
    TableAtHand arms("arms");
    for (int time = 0; time < 2; ++time)
      check_contains(arms.paste(paste), {"axe|Axe|15|0.1|ada|2 club|", "bow|Bow|10|", "club|Club|15|0.1|ada|2 club|"});
    CHECK(arms.fixture.findings().empty());
  }
  check_contains(TableAtHand("arms").paste({kAxe, room, 2, 7}), {"bow|Bow|15|", "club|Club|15|"});
  // A row from elsewhere still goes to its own record: from one cell, and where that record is selected too.
  check_contains(TableAtHand("arms").paste({"bow\tBow\t3", room}), {"bow|Bow|3|", "club|Club||"});
  check_contains(TableAtHand("arms").paste({"bow\tBow\t3", room, 2, 7}), {"bow|Bow|3|", "club|Club||"});
}

TEST_CASE("a pasted column that the schema lacks can become a field") {
  const CellBlock room{{"axe", "bow", "club"}, {"name", "hits"}};
  for (const char* text : {"id\tReach (m)\tmaker\tblank\naxe\t1,5\tAda\nbow\t30\t\n",
                           "hits\tReach (m)\tmaker\n15\t1,5\tAda\n10\t30\t\n"}) {
    TableAtHand arms("arms");
    std::string pasted = text;
    if (contains(pasted, "blank")) {
      check_contains(arms.paste({.text = pasted, .room = room, .adds_fields = true}), {"(blank)", "no such field"});
      pasted.erase(pasted.find("\tblank"), 6);
    }
    for (const std::size_t added : {2U, 0U}) {
      const auto made = paste_into(arms.design(), arms.layout(), {.text = pasted, .room = room, .adds_fields = true});
      CHECK(made.value().new_fields.size() == added);
      check_contains(arms.make(made), {"2 club|1.5|ada|", "bow|Bow|10|100.1|||30||"});
    }
    CHECK(arms.fixture.findings().empty());
  }
}

TEST_CASE("a paste is read as a sheet is") {
  const CellBlock ids{{"axe", "bow"}, {"id", "name", "hits"}};
  const CellBlock names{{"axe", "bow", "club"}, {"name", "hits"}};
  const auto pasted = [](std::string_view text, const CellBlock& room) {
    return TableAtHand("arms").paste({text, room});
  };
  check_contains(pasted("id\tdamage\nbow\t3\n", ids), {"column B (damage): `arms` has no such field"});
  check_contains(pasted("id\thits\n", ids), {"a header, with no rows"});
  check_contains(pasted("Name\tHits\nClub\t3\nBow\t4\n", names), {"axe|Axe|15|", "bow|Bow|4|", "club|Club|3|"});
  check_contains(pasted("Hits\tName\n3\tClub\n", names), {"axe|Axe|15|", "club|Club|3|"});
  check_contains(pasted("Hits\n3\n4\n", names), {"axe|Axe|3|", "bow|Bow|4|"});
  check_contains(pasted("\"Biter\"\n\"Halt\t2\nSix\"\t3", names),
                 {"axe|\"Biter\"|15|", "bow|\"Halt|2|", "club|Six\"|3|"});
  check_contains(pasted("#REF!", names), {"`name` of `axe`", "failed formula"});
}

TEST_CASE("a list's entries keep their notes and the order of their fields") {
  TableAtHand arms("arms");
  const std::vector<TypedEntry> entries{{std::nullopt, {"Bow", ""}}, {std::nullopt, {"", " "}}, {0, {"bow", "3"}}};
  arms.make(set_entries(arms.design(), arms.layout(), "axe", "parts", entries));
  const Value parts = value_of(arms.design(), names::FieldValue{"arms", "axe", "parts"});
  CHECK(Datum::parse(R"([{"arm": "bow"}, {"count": 3, "_why": "haft", "arm": "bow"}])").value().equals(parts));
  check_contains(arms.make(set_entries(arms.design(), arms.layout(), "axe", "parts", {{0, {"pike"}}})),
                 {"`parts` of `axe`: in `arm`", "pike"});
}

TEST_CASE("added and duplicated rows leave the package valid") {
  TableAtHand arms("arms");
  const auto add = [&](const char* words) { return arms.make(add_row(arms.design(), arms.layout(), words)); };
  check_contains(add("War Pick"), {"war-pick|War Pick|"});
  check_contains(add("war-pick"), {"already has `war-pick`"});
  check_contains(add("?"), {"needs a letter"});
  for (const char* copy : {"axe-2|Axe 2|15|0.1|ada|2 club|", "axe-3|Axe 3|15|0.1|ada|2 club|"})
    check_contains(arms.make(duplicate_rows(arms.design(), arms.layout(), {"axe"})), {copy});
  check_contains(arms.json_of("axe-2"), {"_why"});
  CHECK(arms.fixture.findings().empty());

  // An arm has one smith, which a copy of the smith must not take.
  TableAtHand smiths("smiths");
  CHECK(smiths.make(duplicate_rows(smiths.design(), smiths.layout(), {"ada"})) == "ada|axe\nada-2|");
  TableAtHand keys("tuning");
  check_contains(keys.make(duplicate_rows(keys.design(), keys.layout(), {"dash.speed"})),
                 {"dash.speed_2|12|8|20|false"});
  check_contains(keys.make(add_row(keys.design(), keys.layout(), "gap.depth")), {"gap.depth|0|"});
  CHECK(keys.fixture.findings().empty());
}

TEST_CASE("a new row invents no link and no option") {
  TableAtHand smiths("smiths");
  replace_in(smiths.fixture, "collections/smiths/_collection.json", R"("many": true})",
             R"("many": true, "required": true},
                "rank": {"type": "string", "options": ["low", "high"], "required": true, "unique": true})");
  replace_in(smiths.fixture, "collections/smiths/ada.json", "]", R"(], "rank": "low")");
  smiths.make(add_row(smiths.design(), smiths.layout(), "bo"));
  CHECK(smiths.make(duplicate_rows(smiths.design(), smiths.layout(), {"ada"})) == "ada|axe|low\nada-2||\nbo||");
  check_contains(smiths.type({{"bo"}, {"rank"}}, "high"), {"bo||high"});
}

TEST_CASE("a row is renamed everywhere") {
  TableAtHand arms("arms");
  const auto rename_to = [&](const char* words) {
    return arms.make(rename_row(arms.fixture.package(), arms.layout(), "club", words));
  };
  check_contains(rename_to("bow"), {"bow", "is taken"});
  check_contains(rename_to("Big Stick"), {"big-stick|Club|", "|2 big-stick|"});
}

TEST_CASE("a row is not renamed where a formula would lose it") {
  Fixture fixture(std::string(kArmory) + R"(
  //- 02-mechanics.md
  ```formulas
  made_by(who) = count(collections.arms where smith == who)
  works = made_by('ada')
  ```
  )");
  const auto renamed =
      rename_row(fixture.package(), find_table(Design(fixture.package()), "smiths").value(), "ada", "eve");
  REQUIRE_FALSE(renamed.has_value());
  check_contains(renamed.error().reason, {"\"works\" would give another result"});
}

TEST_CASE("deleting says what refers to a row") {
  const TableAtHand arms("arms");
  CHECK(delete_rows(arms.design(), arms.layout(), {"axe"})->uses ==
        Lines{"03-content.md, line 3", "collections/smiths/ada.json, line 1 (this link goes too)"});
  CHECK(delete_rows(arms.design(), arms.layout(), {"bow", "club"})->uses ==
        Lines{"collections/arms/axe.json, line 1: club"});
  const TableAtHand keys("tuning");
  CHECK(delete_rows(keys.design(), keys.layout(), {"dash.speed"})->uses ==
        Lines{"03-content.md, line 3", "tuning.json, line 1"});
}

TEST_CASE("no gesture replaces what the user has not seen") {
  const CellBlock room{{"axe", "bow", "club"}, {"id", "name", "hits"}};
  TableAtHand arms("arms");
  arms.look();
  replace_in(arms.fixture, "collections/arms/axe.json", "15", "16");
  replace_in(arms.fixture, "collections/arms/axe.json", "\"count\": 2", "\"count\": 5");
  for (const char* text : {"20", "*2", ""})
    check_contains(arms.type({{"bow", "axe"}, {"hits"}}, text), {"`hits` of `axe` has become `16`"});
  check_contains(arms.paste({"axe\tAxe\t15", room}), {"has become `16`"});
  check_contains(arms.make(set_entries(arms.design(), arms.layout(), "axe", "parts", {{0, {"club", "2"}}})),
                 {"`parts` of `axe` has become `5 club`"});
  check_contains(arms.make(delete_rows(arms.design(), arms.layout(), {"axe"})), {"has become"});
  // The row's other cells are as they were seen.
  check_contains(arms.type({{"axe"}, {"weight"}}, "*2"), {"axe|Axe|16|0.2|"});

  arms.fixture.apply(add_row(arms.design(), arms.layout(), "Pike")->change);
  check_contains(arms.paste({"pike\tLance", room}), {"`name` of `pike` has become `Pike`"});
  arms.fixture.apply(delete_rows(arms.design(), arms.layout(), {"bow"})->change);
  check_contains(arms.paste({"bow\tBow", room}), {"`bow` has been deleted"});
  arms.look();
  check_contains(arms.paste({"pike\tLance", room}), {"pike|Lance|"});

  TableAtHand keys("tuning");
  keys.look();
  replace_in(keys.fixture, "tuning.json", "12", "13");
  check_contains(keys.type({{"dash.speed"}, {"value"}}, "+1"), {"has become `13`"});
  check_contains(keys.type({{"gap.width"}, {"value"}}, "+1"), {"gap.width|4|"});
}

TEST_CASE("no gesture writes a value that its field or its range forbids") {
  const CellBlock names{{"axe", "bow", "club"}, {"name"}};
  check_contains(typed_into_arms({{"axe"}, {"name"}}, "Club"), {"Nothing was changed", "`name`"});
  check_contains(typed_into_arms({{"club"}, {"name"}}, "Axe"), {"Nothing was changed", "`name`"});
  check_contains(typed_into_arms(names, "Pike"), {"Nothing was changed", "`name`"});
  check_contains(typed_into_arms({{"bow"}, {"name", "hits"}}, ""), {"Nothing was changed", "`bow`", "required"});
  check_contains(TableAtHand("arms").paste({"Bow", names}), {"Nothing was changed"});
  check_contains(TableAtHand("arms").paste({"Bow\nAxe", names}), {"axe|Bow|", "bow|Axe|"});

  TableAtHand smiths("smiths");
  replace_in(smiths.fixture, "collections/arms/_collection.json", R"("to": "smiths")",
             R"("to": "smiths", "required": true)");
  check_contains(smiths.type({{"ada"}, {"made"}}, "bow"), {"Nothing was changed", "`axe`", "`smith`"});
  check_contains(smiths.type({{"ada"}, {"made"}}, "axe; bow"), {"ada|axe; bow"});

  const auto typed_into_speed = [](const char* column, const char* text) {
    return TableAtHand("tuning").type({{"dash.speed"}, {column}}, text);
  };
  check_contains(typed_into_speed("value", "*2"), {"Nothing was changed", "outside its range"});
  check_contains(typed_into_speed("max", "10"), {"Nothing was changed", "outside its range"});
  check_contains(typed_into_speed("min", "30"), {"Nothing was changed", "backwards"});
  check_contains(TableAtHand("tuning").type({{"gap.width"}, {"min"}}, "4"), {"Nothing was changed", "backwards"});
}

TEST_CASE("a table with errors can be mended a cell at a time") {
  TableAtHand arms("arms");
  replace_in(arms.fixture, "collections/arms/bow.json", "Bow", "Axe");
  replace_in(arms.fixture, "collections/arms/club.json", "Club", "Axe");
  check_contains(arms.type({{"club"}, {"hits"}}, "3"), {"club|Axe|3|"});
  check_contains(arms.type({{"axe"}, {"name"}}, "Hatchet"), {"axe|Hatchet|"});

  // A value may make another field required.
  replace_in(arms.fixture, "collections/arms/_collection.json", R"("weight": {"type": "number")",
             R"("weight": {"type": "number", "when": {"row": {"name": ["Mace", "Hatchet", "Axe"]}})");
  replace_in(arms.fixture, "collections/arms/club.json", "Axe", "Club");
  check_contains(arms.type({{"club"}, {"name"}}, "Mace"), {"club|Mace|3||"});
  check_contains(arms.type({{"club"}, {"weight"}}, "2"), {"club|Mace|3|2|"});
  check_contains(arms.type({{"club"}, {"weight"}}, ""), {"Nothing was changed"});
}

TEST_CASE("a filter keeps rows, or says why it cannot be read") {
  const TableAtHand arms("arms");
  const auto kept = [&](auto keep, std::string_view text) {
    std::vector<TableRow> rows = rows_of(arms.design(), arms.layout());
    if (const Result<> result = keep(arms.design(), arms.layout(), text, rows); !result) return result.error().reason;
    Lines ids;
    std::ranges::transform(rows, std::back_inserter(ids), &TableRow::id);
    return join(ids, " ");
  };
  const std::map<std::string, std::string> conditions{{"hits>10", "axe"},
                                                      {"hits >= 10", "axe bow"},
                                                      {"Heft <2", "axe"},
                                                      {"weight = 0,1", "axe"},
                                                      {"hits=", "club"},
                                                      {"hits != 10", "axe club"},
                                                      {"parts=Club", "axe"},
                                                      {"parts!=club", "bow club"},
                                                      {"name == BOW", "bow"},
                                                      {"name<bow", "axe"},
                                                      {"smith=bo", ""},
                                                      {"hits > weight", "axe"},
                                                      {"hits > 12 or weight > 50", "axe bow"},
                                                      {"not has(hits)", "club"},
                                                      {"smith == 'ada'", "axe"},
                                                      {"sum(parts, count) * 6 >= dash.speed", "axe"},
                                                      {"name == \"Bow\"", "bow"}};
  for (const auto& condition : conditions) {
    CAPTURE(condition.first);
    CHECK(kept(keep_rows_where, condition.first) == condition.second);
    CHECK(kept(keep_rows_matching, condition.first) == condition.second);
  }
  CHECK(kept(keep_rows_matching, " CLUB  hits > 1") == "axe");
  CHECK(kept(keep_rows_matching, "smith= hits > 1") == "bow");
  CHECK(kept(keep_rows_matching, R"(parts="2 club" "2 c)") == "axe");
  CHECK(kept(keep_rows_matching, R"("a=b")").empty());
  check_contains(kept(keep_rows_matching, "worth > 1"), {"no column `worth`", "`hits`"});
  check_contains(kept(keep_rows_matching, "hits >"), {"needs a value"});
  check_contains(kept(keep_rows_matching, "> 1"), {"needs a column"});
  check_contains(kept(keep_rows_matching, "hits=lots"), {"holds numbers", "lots"});
  for (const auto keep : {keep_rows_where, keep_rows_matching}) {
    check_contains(kept(keep, "name == 'Axe' and wieght > 1"), {"`wieght`"});
    check_contains(kept(keep, "smith == 'adda'"), {"adda"});
    check_contains(kept(keep, "name=Axe and hits>1"), {"=="});
    check_contains(kept(keep, "1 / (hits - 10) > 0"), {"`bow`", "zero"});
  }
  check_contains(kept(keep_rows_where, "hits + 1"), {"true or false", "16"});
  check_contains(kept(keep_rows_where, "axe"), {"compares nothing"});
}

TEST_CASE("a finding shows in the cell that it is about") {
  const auto marks = [](const TableAtHand& table) {
    const TableLayout layout = table.layout();
    const auto rows = rows_of(table.design(), layout);
    const auto findings = findings_in_rows(table.design(), layout, rows);
    std::set<std::string> cells;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const CellFinding& found : findings[i]) cells.insert(rows[i].id + " " + layout.columns[found.column].name);
    }
    return Lines(cells.begin(), cells.end());
  };
  TableAtHand arms("arms");
  replace_in(arms.fixture, "collections/arms/axe.json", "\"club\"", "\"pike\"");
  replace_in(arms.fixture, "collections/arms/bow.json", "100.1", "300");
  replace_in(arms.fixture, "collections/arms/club.json", R"("name": "Club")", R"("hits": "many")");
  CHECK(marks(arms) == Lines{"axe parts", "bow weight", "club hits", "club name"});
  TableAtHand keys("tuning");
  keys.type({{"gap.width"}, {"value"}}, "30");
  CHECK(marks(keys) == Lines{"dash.speed value", "gap.width value"});
}

}  // namespace opengdd::testing
