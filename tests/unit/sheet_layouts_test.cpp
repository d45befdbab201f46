#include "core/model/collections.hpp"
#include "core/sheet/csv.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/pasting.hpp"
#include "core/sheet/xlsx/tabs.hpp"
#include "core/table/cell_text.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kNoTables = "//- tuning.json\n{\"values\": {}}\n";

/// The same cells, with numbers as numbers.
std::string as_workbook(std::string_view csv) {
  WorkbookTab tab{"Sheet1"};
  CsvReader reader(csv, likeliest_separator(csv), Quoting::Always);
  while (const auto row = reader.next()) {
    WorkbookRow& cells = tab.rows.emplace_back(WorkbookRow{row->number});
    for (const std::string& text : row->cells) {
      const auto kind = is_number(text) ? WorkbookCell::Kind::Number : WorkbookCell::Kind::Text;
      cells.cells.push_back({cells.cells.size(), kind, text});
    }
  }
  return write_xlsx({tab});
}

/// The faults, or else a line for each record of `things`.
Lines things_after(Fixture& fixture, const std::string& bytes) {
  const ImportPlan plan = plan_import(fixture.package(), bytes, {"things"});
  fixture.apply(plan.change);
  Lines lines = plan.faults;
  for (const Record& record : records_of(Design(fixture.package()), {"things"})) {
    if (plan.faults.empty()) lines.push_back(fmt::format("{} {}", record.id, record.fields.as_json()));
  }
  return lines;
}

/// As CSV and as a workbook, and twice.
void check_layout(const std::string& csv, const Lines& records) {
  CAPTURE(csv);
  for (const std::string& bytes : {csv, as_workbook(csv)}) {
    Fixture fixture(kNoTables);
    CHECK(things_after(fixture, bytes) == records);
    const Files first = fixture.files();
    CHECK(things_after(fixture, bytes) == records);
    CHECK(fixture.files() == first);
  }
}

std::string refusal_of(const std::string& csv) {
  Fixture fixture(kNoTables);
  return join(plan_import(fixture.package(), csv, {"things"}).faults, "\n");
}

}  // namespace

TEST_CASE("a second import reads a sheet as the first did") {
  SUBCASE("a list that has the name of its first column") {
    check_layout("Enemy,Drops,Chance\nRat,Tail,5\n,Fur,1\nBat,Wing,2\n",
                 {R"(bat {"enemy":"Bat","drops":[{"drops":"Wing","chance":2}]})",
                  R"(rat {"enemy":"Rat","drops":[{"drops":"Tail","chance":5},{"drops":"Fur","chance":1}]})"});
    check_layout("Quest,Rewards\nRats,Gold\nRats,Bow\nRats,Axe\n",
                 {R"(rats {"quest":"Rats","rewards":[{"rewards":"Gold"},{"rewards":"Bow"},{"rewards":"Axe"}]})"});
  }
  SUBCASE("a first column that links to the sheet's own rows") {
    check_layout("Beats,Name\nIce,Fire\nFire,Ice\n",
                 {R"(fire {"beats":"ice","name":"Fire"})", R"(ice {"beats":"fire","name":"Ice"})"});
  }
  SUBCASE("a key that is another row's name") {
    check_layout("Character,Title\nRat,King\nKing,Ruler\n",
                 {R"(king {"character":"King","title":"Ruler"})", R"(rat {"character":"Rat","title":"King"})"});
  }
  SUBCASE("names that are numbers") {
    check_layout("Name,Price\n10%,6\n5%,3\n", {R"(10 {"name":0.1,"price":6})", R"(5 {"name":0.05,"price":3})"});
  }
  SUBCASE("a sparse column with the other decimal mark") {
    check_contains(refusal_of("Name\tPreis\tGewicht\nAxt\t1.200\t2,5\nHut\t950\t\n"), {"could mean 1.2 or 1200"});
    check_contains(refusal_of("Name;Price;Weight\nAxe;1,200;2.5\nHat;950;\n"), {"could mean 1200 or 1.2"});
  }
}

TEST_CASE("a row for each drop becomes a list") {
  const Lines chests{
      R"(cave {"chest":"Cave","tier":1,"items":[{"item":"Ore","weight":70},{"item":"Gem","weight":30}]})",
      R"(crypt {"chest":"Crypt","tier":2,"items":[{"item":"Bone","weight":6},{"item":"Ash","weight":4}]})"};
  for (const char* rows : {"Cave,1,Ore,70\nCave,1,Gem,30\nCrypt,2,Bone,6\nCrypt,2,Ash,4\n",
                           "Cave,1,Ore,70\n,,Gem,30\n\nCrypt,2,Bone,6\n,,Ash,4\n",
                           "Cave,1,Ore,70\nCrypt,2,Bone,6\nCave,,Gem,30\nCrypt,2,Ash,4\n",
                           "Cave,1,,\n,,Ore,70\n,,Gem,30\nCrypt,2,,\n,,Bone,6\n,,Ash,4\n"})
    check_layout(std::string("Chest,Tier,Item,Weight\n") + rows, chests);
  check_layout("id,Level,HP\nrat,,\n,1,5\n,2,5\nbat,,\n,1,3\n",
               {R"(bat {"levels":[{"level":1,"hp":3}]})", R"(rat {"levels":[{"level":1,"hp":5},{"level":2,"hp":5}]})"});
  check_layout(
      "id,等级,生命\nrat,1,5\n,2,6\n,3,7\n",
      {R"(rat {"entries":[{"column_b":1,"column_c":5},{"column_b":2,"column_c":6},{"column_b":3,"column_c":7}]})"});
  check_contains(refusal_of("Name,HP\nRat,1\nRat,2\nBat,3\nCat,4\n"), {"row 3", "has the id `rat` too"});
  check_contains(refusal_of("Name,HP\nRat,1\n,2\nBat,3\nCat,4\n"), {"row 3", "only where most ids have several"});
}

TEST_CASE("rows go into the list that a schema has, and leave the rest of its entries") {
  Fixture fixture(R"(
    //- collections/things/_collection.json
    {"record": {"tier": {"type": "integer"}, "drops": {"type": "list", "of": {"item": {"type": "string"},
      "weight": {"type": "integer"}, "rare": {"type": "string"}}}}}
    //- collections/things/cave.json
    {"drops": [{"item": "ore", "weight": 1, "rare": "no", "_why": "kept"}, {"item": "gem", "weight": 2}]}
  )");
  CHECK(things_after(fixture, "Chest,Item,Weight\ncave,ore,5\n") ==
        Lines{R"(cave {"drops":[{"item":"ore","weight":5,"rare":"no","_why":"kept"}]})"});
  check_contains(things_after(fixture, "id,item,weight\ncave,ore,5\n,gem,lots\n").at(0), {"row 3, column C (weight)"});
  check_contains(things_after(fixture, "id,tier,item,weight\ncave,1,ore,5\ncave,2,gem,1\n").at(0),
                 {"row 3, column B (tier)", "one value for all"});
}

TEST_CASE("a row with one cell goes on with the list above it") {
  check_layout("Monster,HP,Drop\nRat,5,Tail\n,,Fang\nBat,2,Wing\n,,Fur\n",
               {R"(bat {"monster":"Bat","hp":2,"drops":[{"drop":"Wing"},{"drop":"Fur"}]})",
                R"(rat {"monster":"Rat","hp":5,"drops":[{"drop":"Tail"},{"drop":"Fang"}]})"});
}

TEST_CASE("an entry of a list is no filler") {
  check_layout("id,HP,Bonus\nrat,5,1\n,,0\n,,2\nbat,2,3\n,,4\n,,4\n",
               {R"(bat {"hp":2,"bonus":[{"bonus":3},{"bonus":4},{"bonus":4}]})",
                R"(rat {"hp":5,"bonus":[{"bonus":1},{"bonus":0},{"bonus":2}]})"});
}

TEST_CASE("rows for each entry may bring few of a list's fields, and lose no new one") {
  Fixture fixture(R"(
    //- collections/things/_collection.json
    {"record": {"levels": {"type": "list", "of": {"level": {"type": "integer"}, "hp": {"type": "integer"},
      "hit": {"type": "integer", "required": true}, "xp": {"type": "integer"}}}}}
    //- collections/things/rat.json
    {"levels": [{"level": 1, "hp": 1, "hit": 7}, {"level": 2, "hp": 2, "hit": 8}, {"level": 3, "hp": 3, "hit": 9}]}
  )");
  CHECK(things_after(fixture, "id,level,hp\nrat,1,4\nrat,2,5\nrat,3,6\n") ==
        Lines{R"(rat {"levels":[{"level":1,"hp":4,"hit":7},{"level":2,"hp":5,"hit":8},{"level":3,"hp":6,"hit":9}]})"});
  const ImportPlan plan = plan_import(fixture.package(), "id,level,hp,gold\nrat,1,4,10\nrat,2,5,20\nrat,3,6,30\n",
                                      {.into = "things", .adds_fields = true});
  check_contains(join(plan.faults, "\n"), {"row 3, column D (gold)", "the list's entries need the field"});
}

TEST_CASE("headers that differ only in another script are different fields") {
  check_layout("id,攻击Lv1,防御Lv1,速度Lv2\nrat,1,2,3\n", {R"(rat {"column_b":1,"column_c":2,"lv2":3})"});
}

TEST_CASE("a header of two rows names each column by both") {
  for (const std::string header :
       {",Easy,,Hard,,\nName,HP,Hit,HP,Hit,Size\n", "Name,Easy,,Hard,,Size\n,HP,Hit,HP,Hit,\n",
        "Name,Easy,Easy,Hard,Hard,Size\n,HP,Hit,HP,Hit,\n", "Foes\n\n,Easy,Easy,Hard,Hard,\nName,HP,Hit,HP,Hit,Size\n",
        "Name,Easy,,Hard,,Size\nName,HP,Hit,HP,Hit,Size\n"})
    check_layout(header + "Rat,1,2,3,4,5\n",
                 {R"(rat {"name":"Rat","easy_hp":1,"easy_hit":2,"hard_hp":3,"hard_hit":4,"size":5})"});
  check_layout("Name,Damage,,\n,1,2,3\nRat,5,6,7\n", {R"(rat {"name":"Rat","damage_1":5,"damage_2":6,"damage_3":7})"});
  check_layout(",Hit,,HP,\nName,1,2,1,2\nRat,5,6,7,8\n",
               {R"(rat {"name":"Rat","hit_1":5,"hit_2":6,"hp_1":7,"hp_2":8})"});
  check_layout("Name,Weight,Speed\n,kg,m/s\nRat,5,6\n", {R"(rat {"name":"Rat","weight":5,"speed":6})"});
  check_layout("Name,Weight,Level,Price\n,kg,-,$\nRat,5,6,7\n",
               {R"(rat {"name":"Rat","weight":5,"level":6,"price":7})"});
  check_layout("Foes,,by Ann,\nName,HP,Hit,Size\nRat,1,2,3\n", {R"(rat {"name":"Rat","hp":1,"hit":2,"size":3})"});
}

TEST_CASE("capitals part the words of a header") {
  const std::vector<std::pair<std::string, std::string>> cases{{"attackBonus", "attack_bonus"},
                                                               {"MaxHP", "max_hp"},
                                                               {"XPReward", "xp_reward"},
                                                               {"posX", "pos_x"},
                                                               {"NPCs", "npcs"},
                                                               {"AoE", "aoe"},
                                                               {"AoERadius", "aoe_radius"},
                                                               {"tier2Cost", "tier2_cost"},
                                                               {"MOVE SPEED", "move_speed"},
                                                               {"itemID", "item_id"},
                                                               {"HpMax", "hp_max"},
                                                               {"HpMP", "hp_mp"}};
  for (const auto& [header, field] : cases) CHECK(field_from_header(header) == field);
}

TEST_CASE("amounts of money are numbers") {
  for (const std::string rows : {"a,\"$1,200\"\nb,-$15\n", "a,\"£1,200.00\"\nb,(£15.00)\n", "a,1.200 €\nb,-15 €\n",
                                 "a,\"1.200,00 €\"\nb,€-15\n", "a,USD 1200\nb,USD (15)\n", "a,1 200 kr\nb,−15 kr\n",
                                 "a,1200\nb,(15)\n", "a,\"¥1,200\"\nb,-15\nTotal,\"¥1,185\"\n"})
    check_layout("id,price\n" + rows, {R"(a {"price":1200})", R"(b {"price":-15})"});
  check_layout("id,price\na,$5\nb,€6\n", {R"(a {"price":"$5"})", R"(b {"price":"€6"})"});
  check_layout("id,note\na,(1)\nb,(2)\n", {R"x(a {"note":"(1)"})x", R"x(b {"note":"(2)"})x"});
}

TEST_CASE("a column that shows decimals takes fractions later") {
  for (const std::string cell : {"1.0", "\"1,0\"", "100%", "$1.00"}) {
    Fixture fixture(kNoTables);
    CHECK(things_after(fixture, "id,mult\na," + cell) == Lines{R"(a {"mult":1})"});
    CHECK(things_after(fixture, "id,mult\na,1.25") == Lines{R"(a {"mult":1.25})"});
  }
}

TEST_CASE("rows that hold only a filled-down formula are passed over") {
  for (const std::string filler : {",,0,0\n", ",,10,FALSE\n,,10,FALSE\n", ",,$0.00,\n,,-,0%\n"})
    check_layout("Name,HP,Cost,Rate\nRat,1,2,3\n" + filler, {R"(rat {"name":"Rat","hp":1,"cost":2,"rate":3})"});
  check_layout("Name,DPS\nRat,5\n,0\n,0\n", {R"(rat {"name":"Rat","dps":5})"});
}

TEST_CASE("the column that names the rows need not be the first, nor have a header") {
  check_layout("Kind,Name\nbeast,Rat\nbird,Owl\n",
               {R"(owl {"kind":"bird","name":"Owl"})", R"(rat {"kind":"beast","name":"Rat"})"});
  check_layout("Type,Foe\nBeast,Rat\nBeast,Bat\nBeast,Elk\n",
               {R"(bat {"type":"Beast","foe":"Bat"})", R"(elk {"type":"Beast","foe":"Elk"})",
                R"(rat {"type":"Beast","foe":"Rat"})"});
  check_layout("HP,Foe\n9,Rat\n3,Bat\n", {R"(bat {"hp":3,"foe":"Bat"})", R"(rat {"hp":9,"foe":"Rat"})"});
  check_layout("Level,Title\n1,Page\n2,Squire\n",
               {R"(1 {"level":1,"title":"Page"})", R"(2 {"level":2,"title":"Squire"})"});
  check_layout(",HP,Hit\nRat,1,2\nBat,1,3\n",
               {R"(bat {"name":"Bat","hp":1,"hit":3})", R"(rat {"name":"Rat","hp":1,"hit":2})"});
  check_layout("Price,Item\n5,Apple\n10,Bow\n",
               {R"(apple {"price":5,"item":"Apple"})", R"(bow {"price":10,"item":"Bow"})"});
  check_layout("Kind,,HP\nBeast,Rat,1\nBeast,Bat,2\n",
               {R"(bat {"kind":"Beast","name":"Bat","hp":2})", R"(rat {"kind":"Beast","name":"Rat","hp":1})"});
  check_layout("No,,HP\n1,Rat,1\n2,Bat,2\n",
               {R"(bat {"no":2,"name":"Bat","hp":2})", R"(rat {"no":1,"name":"Rat","hp":1})"});
  check_layout(",Item,Weight\nwood,Gold,5\nwood,Gem,1\niron,Axe,2\niron,Bow,1\n",
               {R"(iron {"items":[{"item":"Axe","weight":2},{"item":"Bow","weight":1}]})",
                R"(wood {"items":[{"item":"Gold","weight":5},{"item":"Gem","weight":1}]})"});
  check_layout(",XP\n1,0\n2,10\n", {R"(1 {"xp":0})", R"(2 {"xp":10})"});
  check_layout(",Foe,HP\n0,Rat,1\n1,Bat,1\n", {R"(bat {"foe":"Bat","hp":1})", R"(rat {"foe":"Rat","hp":1})"});
}

TEST_CASE("a paste is laid out as a sheet may be") {
  const auto after_paste = [](const std::string& first, std::string text) {
    Fixture fixture(kNoTables);
    things_after(fixture, first);
    std::ranges::replace(text, ',', '\t');
    const Design design(fixture.package());
    const TableLayout layout = find_table(design, "things").value();
    Paste paste{text, {{"cave"}, {}}};
    std::ranges::transform(layout.columns, std::back_inserter(paste.room.columns), &TableColumn::name);
    const auto change = paste_into(design, layout, paste);
    if (!change) return change.error().reason;
    fixture.apply(change->change);
    return value_of(Design(fixture.package()), names::Record{"things", "pit"}).as_json();
  };
  const std::string two_rows = ",Easy,,Hard,\nName,HP,Hit,HP,Hit\n";
  CHECK(after_paste(two_rows + "Cave,1,1,1,1\n", two_rows + "Pit,1,2,3,$4\n,,0,,\n") ==
        R"({"name":"Pit","easy_hp":1,"easy_hit":2,"hard_hp":3,"hard_hit":4})");
  CHECK(after_paste("Chest,Item,Weight\nCave,Ore,1\n,Gem,2\n,Ash,3\n", "Chest,Item,Weight\nPit,Ore,4\n,Gem,5\n") ==
        R"({"chest":"Pit","items":[{"item":"Ore","weight":4},{"item":"Gem","weight":5}]})");
  CHECK(after_paste("id,HP\ncave,1\n", ",HP\npit,2\n") == R"({"hp":2})");
}

TEST_CASE("a name in any script has one id for good") {
  CHECK(id_from_words("青龙刀") == "uc320b7deff");
  CHECK(id_from_words("Ёж и Щука 2") == "ezh-i-shchuka-2");
  CHECK(id_from_words("Уголь") != id_from_words("Угол"));
  CHECK(id_from_words("Sword 改") != id_from_words("Sword"));
  CHECK(id_from_words("か") != id_from_words("が"));
  CHECK(id_from_words("剑１") != id_from_words("剑２"));
  check_layout("名称,Next\n青龙刀,Меч\nМеч,青龙刀\n", {R"(mech {"column_a":"Меч","next":"uc320b7deff"})",
                                                       R"(uc320b7deff {"column_a":"青龙刀","next":"mech"})"});
}

}  // namespace opengdd::testing
