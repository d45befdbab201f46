#include "core/sheet/import.hpp"
#include "core/model/collections.hpp"
#include "core/sheet/sheet.hpp"
#include "core/sheet/sheet_text.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kStore = R"(
  //- collections/items/_collection.json
  {"record": {"name": {"type": "string", "required": true, "unique": true}, "kind": {"type": "string", "options": ["food", "weapon"]},
    "weight": {"type": "number"}, "damage": {"type": "integer", "when": {"row": {"kind": ["weapon"]}}}}}
  //- collections/items/pie.json
  {"name": "Egg Pie", "kind": "food", "weight": 0.16666666666666666, "_note": "kept"}
  //- collections/items/club.json
  {"name": "Club", "kind": "weapon", "weight": 2.50, "damage": 45}
  //- tuning.json
  {"values": {"dash.speed": 12}, "open": {"bar.refill": null}, "ranges": {"dash.speed": [8, 20]}, "rules": {"hits": "collections.items.club.damage > dash.speed"}}
)";

/// Returns the faults, one to a line.
std::string import_into(Fixture& fixture, const std::string& table, std::string sheet, bool prunes = false) {
  const ImportPlan plan = plan_import(fixture.package(), std::move(sheet), {table, prunes});
  fixture.apply(plan.change);
  return join(plan.faults, "\n");
}

Lines records_in(const Fixture& fixture, std::string_view collection) {
  Lines lines;
  for (const Record& record : records_of(Design(fixture.package()), {collection}))
    lines.push_back(fmt::format("{} {}", record.id, record.fields.as_json()));
  return lines;
}

/// "field: shape" for each column of a new collection, and then the notes.
Lines inferred_from(const std::string& sheet) {
  Fixture fixture(kStore);
  const ImportPlan plan = plan_import(fixture.package(), sheet, {"new"});
  Lines lines = plan.faults;
  for (const auto& [field, shape] : plan.new_fields) lines.push_back(fmt::format("{}: {}", field, shape));
  lines.insert(lines.end(), plan.notes.begin(), plan.notes.end());
  fixture.apply(plan.change);
  CHECK(fixture.findings(Severity::Error) == Lines());
  CHECK(plan_import(fixture.package(), sheet, {"new"}).change.is_empty());
  return lines;
}

}  // namespace

TEST_CASE("sheets as people save them give the same records") {
  using namespace std::string_literals;
  for (const std::string& sheet : {
           "Name,HP,Speed\nRat,1200,1.5\nBat,3,0.25\n"s,
           "\xEF\xBB\xBFName;HP;Speed\r\nRat;1.200;1,5\r\nBat;3;0,25"s,
           "name\thp\tspeed\rRat\t1 200\t1.5\rBat\t3\t25%\r"s,
           "sep=|\nName|HP|Speed\nRat|1200|1.5\nBat|3|.25\n"s,
           "Foes, of the marsh\n\n NAME ; Hp ; SPEED\n Rat ; 1200 ; 1,50\n;;\nBat;3;0,25\n;;\n"s,
           "Saved:,2026-05-01\nName,HP,Speed,,\nRat,\"1,200\",1.5,,\nName,HP,Speed\nBat,3,0.25\nTotal,1203,\n"s,
           "Name,HP,Speed\nRat,1200,1.5\nBat,3,0.25\nTotal,1203,\nAverage,601.5,0.88\n"s,
           ",Foes,,\n,Name,HP,Speed\n,\"Rat\", \"1200\",\"1,5\"\n,Bat,3,\"0,25\"\n"s,
       }) {
    CAPTURE(sheet);
    std::string utf16 = "\xFF\xFE";
    for (const char c : sheet.substr(sheet.starts_with('\xEF') ? 3 : 0)) utf16.append({c, '\0'});
    for (const std::string& bytes : {sheet, utf16}) {
      Fixture fixture(kStore);
      CHECK(import_into(fixture, "Foes", bytes) == "");
      CHECK(records_in(fixture, "foes") ==
            Lines{R"(bat {"name":"Bat","hp":3,"speed":0.25})", R"(rat {"name":"Rat","hp":1200,"speed":1.5})"});
    }
  }
}

TEST_CASE("a computed column is passed over, with a note when the sheet says something else") {
  Fixture fixture(R"(
    //- collections/foes/_collection.json
    {"_columns": {"dps": "hit / time"}}
    //- collections/foes/bat.json
    {"hit": 1, "time": 3}
  )");
  const ImportPlan same = plan_import(fixture.package(), "id,hit,DPS\nbat,1,0.333333333\n", {"foes"});
  CHECK(same.change.is_empty());
  CHECK(same.notes == Lines());
  const ImportPlan plan = plan_import(fixture.package(), "id,DPS,hit,Speed\nbat,9,2,5\nrat,lots,1,\n", {"foes"});
  CHECK(plan.notes == Lines{"Column B (DPS) is passed over: it is computed."});
  fixture.apply(plan.change);
  CHECK(records_in(fixture, "foes") == Lines{R"(bat {"hit":2,"time":3,"speed":5})", R"(rat {"hit":1})"});
}

TEST_CASE("an import says which records it makes fail a check") {
  Fixture fixture(R"(
    //- collections/foes/_collection.json
    {"_checks": {"alive": "hp > 0", "fair": "hp + 1 > 0"}}
    //- collections/foes/bat.json
    {"hp": 1}
    //- collections/foes/ghost.json
    {"hp": 0}
  )");
  CHECK(plan_import(fixture.package(), "id,hp\nbat,-1\nghost,0\nrat,2\n", {"foes"}).notes ==
        Lines{"With these changes, a check is false in `collections/foes/bat.json`. `opengdd-lsp balance` then shows "
              "why."});
}

TEST_CASE("a copy or a download of a sheet goes into the same table") {
  Fixture fixture(kStore);
  const auto plan_for = [&](const char* file) {
    return plan_import(fixture.package(), "id,weight\npie,1\n", {.file = file});
  };
  for (const char* file : {"a/items (1).csv", "Items(2).csv", "Game - items (1).csv", "items - Copy.csv",
                           "items copy 2.csv", "Copy of items.csv"})
    CHECK_MESSAGE(plan_for(file).table == "items", file);
  CHECK(plan_for("Marsh Foes (1).csv").table == "marsh-foes");
  for (const char* file : {"items-v2.csv", "items2.csv", "Kopie von items.csv"})
    check_contains(join(plan_for(file).faults, ""), {"--into items to update"});
  CHECK(plan_import(fixture.package(), "id,stock\npie,1\n", {.file = "shop items.csv"}).faults == Lines());
}

TEST_CASE("only rows of data become records") {
  for (const std::string sheet : {
           "id,hp,speed\nstring,int,float\nrat,3,0.5\nbat,4,1\n",
           "string,int,float\nid,hp,speed\nrat,3,0.5\nbat,4,1\n",
           "id,hp,speed\nstring,int,float\nKey,Hit points,Tiles a turn\nrat,3,0.5\nbat,4,1\n",
           "##var,id,hp,speed\n##type,string,int,float\n##,编号,生命,速度\n,rat,3,0.5\n##,elk,9,9\n,bat,4,1\n",
           "id,hp,speed\nrat,3,0.5\nbat,4,1\nAverage,4,0.8\nMax,4,1\n",
           "id,hp,speed\nCave,,\nrat,3,0.5\nbat,4,1\nSubtotal,7,1.5\n,,Prices were last checked in early May\n",
           "id,hp,speed\nrat,3,0.5\n#elk,lots,9\n// imp,1,1\nbat,4,1\n",
           "id,hp,speed\nrat,3,0.5\n#2nd-boss,9,9\n#decade,1,1\nbat,4,1\n",
           "id,hp,speed\nrat,3,0.5\nbat,4,1\nØ,3.5,0.75\nStd dev,0.71,0.35\nMax value,4,1\n",
           "id,hp,speed\nrat,3,0.5\nbat,4,1\nNote:,all provisional,\n",
       }) {
    CAPTURE(sheet);
    Fixture fixture(kStore);
    CHECK(import_into(fixture, "foes", sheet) == "");
    CHECK(records_in(fixture, "foes") == Lines{R"(bat {"hp":4,"speed":1})", R"(rat {"hp":3,"speed":0.5})"});
  }
  Fixture fixture(kStore);
  CHECK(import_into(fixture, "modes", "Name,Foes,Lives\nEasy,1,5\nHard,9,1\nAverage,3,2\n#1 Fan,2,2\n") == "");
  CHECK(import_into(fixture, "words", "id,en,de\ntext,Text,Wort\nmap,Map,Karte\nsoon,,\n") == "");
  CHECK(records_in(fixture, "modes").size() == 4);
  CHECK(records_in(fixture, "words").size() == 3);
}

TEST_CASE("a row that could be a record or not stops the import") {
  for (const std::string sheet : {"id,hp,speed\ncave,,\nrat,3,0.5\nbat,4,1\n", "Name,HP\nCAVE,\nRat,3\nBat,4\n",
                                  "Name,Heal,Price\nSip,1,2\nGulp,3,4\nMax Potion,3,4\n"}) {
    Fixture fixture(kStore);
    check_contains(import_into(fixture, "new", sheet), {"could be a new row", "Put # before it"});
  }
  Fixture fixture(kStore);
  CHECK(import_into(fixture, "ours", "\xEF\xBB\xBFid,hp,speed\r\nant,,\r\nbat,4,1\r\nrat,3,2\r\n") == "");
  CHECK(records_in(fixture, "ours").size() == 3);
  CHECK(import_into(fixture, "foes", "Name,Kind,HP\nBat,air,1\nRat,land,4\nAverage,all,2.5\n") == "");
  CHECK(records_in(fixture, "foes").size() == 2);
}

TEST_CASE("a guess loses nothing") {
  const std::vector<std::pair<std::string, Lines>> cases{
      {"id,speed,remark\na,1.375,\"2,5\"\nb,2.125,\nc,1.5,\n",
       {R"(a {"speed":1.375,"remark":"2,5"})", R"(b {"speed":2.125})", R"(c {"speed":1.5})"}},
      {"id,speed,Comment\na,1.375,\"2,5\"\nb,2.125,\"3,5\"\n",
       {R"(a {"speed":1.375,"comment":2.5})", R"(b {"speed":2.125,"comment":3.5})"}},
      {"id,tint\na,102030\nb,80E040\n", {R"(a {"tint":"102030"})", R"(b {"tint":"80E040"})"}},
      {"id,foes\na,\"101,103,104\"\nb,105\n", {R"(a {"foes":"101,103,104"})", R"(b {"foes":"105"})"}},
      {"id,gold\na,\"101,103,104\"\nb,\"2,500\"\n", {R"(a {"gold":101103104})", R"(b {"gold":2500})"}},
      {"id,seed\na,9007199254740993\n", {R"(a {"seed":"9007199254740993"})"}},
      {"id,size\na,1.5\nb,\"2,5\"\n", {R"(a {"size":"1.5"})", R"(b {"size":"2,5"})"}},
      {"id,en\nKEY_GOLD,\"Gold: \"\n", {R"(key-gold {"en":"Gold: ","original_id":"KEY_GOLD"})"}},
      {"id,flies,swims\na,TRUE,FALSE\nb,WAHR,FALSE\n",
       {R"(a {"flies":"true","swims":"false"})", R"(b {"flies":"true","swims":"false"})"}},
      {"id\tline\na\t\"Halt\nb\t\"Go\"\nc\t6\"\n",
       {R"(a {"line":"\"Halt"})", R"(b {"line":"\"Go\""})", R"(c {"line":"6\""})"}},
      {"id\tline\na\t\"Halt\nb\t6\"\n", {R"(a {"line":"\"Halt"})", R"(b {"line":"6\""})"}},
  };
  for (const auto& example : cases) {
    const std::string& sheet = example.first;
    CAPTURE(sheet);
    Fixture fixture(kStore);
    CHECK(import_into(fixture, "new", sheet) == "");
    CHECK(records_in(fixture, "new") == example.second);
    CHECK(plan_import(fixture.package(), sheet, {"new"}).change.is_empty());
  }
  CHECK(inferred_from("id,swims\na,FALSE\n") == Lines{"swims: true or false"});
}

TEST_CASE("commas part links whose ids are numbers") {
  Fixture fixture(kStore);
  CHECK(import_into(fixture, "foes", "id,hp\n101,1\n102,2\n103,3\n") == "");
  CHECK(import_into(fixture, "caves", "id,foes\na,\"101,102\"\nb,\"101, 103\"\n") == "");
  CHECK(records_in(fixture, "caves") == Lines{R"(a {"foes":["101","102"]})", R"(b {"foes":["101","103"]})"});
}

TEST_CASE("what a spreadsheet or an old encoding did to a cell is no edit") {
  const auto after_import = [](const std::string& sheet) {
    Fixture fixture(kStore);
    REQUIRE(import_into(fixture, "foes", "id,speed,name\na,0.125,Bât\nb,1.375,B\nc,2,C\n") == "");
    const ImportPlan plan = plan_import(fixture.package(), sheet, {"foes"});
    Lines lines = plan.faults;
    for (const ImportedRow& row : plan.rows) lines.push_back(row.id + ' ' + row.cells.at(0).new_text);
    return join(lines, "|");
  };
  CHECK(after_import("id;speed\na;125\nb;1375\nc;3\n") == "c 3");
  CHECK(after_import("id,speed\na,0.13\nb,1.38\nc,2.50\n") == "c 2.5");
  CHECK(after_import("id,speed\na,13%\nb,138%\nc,200%\n") == "");
  CHECK(after_import("id,name,speed\na,B?t\nb\n") == "");
  // These are a person's.
  CHECK(after_import("id,speed\na,0.13\nb,1.375\nc,2\n") == "a 0.13");
  CHECK(after_import("id,speed\na,125\nb,1375\nc,2000\n") == "a 125|b 1375|c 2000");
  check_contains(after_import("id,speed\na,0.13\nb,1.38\n"), {"0.13 was 0.125", "Show more decimals"});
  check_contains(after_import("id,speed\na,125\n"), {"125 was 0.125", "decimal point"});
  check_contains(after_import("id,name\na,Big B?t\n"), {"has lost a letter"});
}

TEST_CASE("words in a header's brackets must fit the field") {
  Fixture fixture(R"(
    //- collections/foes/_collection.json
    {"record": {"weight": {"type": "number", "description": "In pounds."}, "price": {"type": "integer"}}}
  )");
  for (const std::string header : {"Weight (kg)", "Price (last patch)", "Price (旧)", "Price %", "Δ Price"})
    check_contains(import_into(fixture, "foes", "id," + header + "\nrat,1\n"), {"Nothing says that"});
  CHECK(import_into(fixture, "foes", "id,Weight (lbs),Price (last patch),Price\nrat,1,2,3\n") == "");
  CHECK(records_in(fixture, "foes") == Lines{R"(rat {"weight":1,"price":3})"});
  for (const std::string crit : {"5", "6"})
    CHECK(import_into(fixture, "hits", "id,Crit %,Δ HP\njab," + crit + ",2\n") == "");
  CHECK(contains(records_in(fixture, "hits").at(0), ":6,"));
  CHECK(import_into(fixture, "foes", "id,Price (int)\nrat,4\n") == "");
  CHECK(records_in(fixture, "foes") == Lines{R"(rat {"weight":1,"price":4})"});
}

TEST_CASE("a sheet that is wrong or unclear is refused with the place and the cause") {
  const std::vector<std::array<std::string, 3>> cases{
      {"items", "id,weight\npie,1\n\nclub,lots\n", R"(row 4, column B (weight): "lots" is not a number.)"},
      {"items", "id,weight\npie,\"1,500\"\n", R"(row 2, column B (weight): "1,500" could mean 1500 or 1.5.)"},
      {"items", "id;weight\npie;1.500\n", "could mean 1.5 or 1500"},
      {"items", "id,weight\npie,1,5\n", "row 2, column C: This cell has no header."},
      {"items", "id,damage\nclub,4.5\n", "not a whole number"},
      {"items", "id,damage\npie,4\n", "row 2, column B (damage): `damage` does not belong here"},
      {"items", "id,weight\naxe,4\n", "row 2: The required field `name` is missing."},
      {"items", "id,name\npie,\n", "row 2, column B (name): The required field `name` is missing."},
      {"items", "id,name\npie,Club\n", "row 2, column B (name): `name` must be unique"},
      {"items", "id,Weight,weight\npie,1,2\n", "row 1, column B (Weight): Column C is `weight` too."},
      {"items", "id,name\npie,\"Egg\nclub,\"Club\"\n", "row 2, column B: This quotation mark is never closed."},
      {"foes", "Name,HP\nBog Rat,1\nbog-rat,2\n", "row 3, column A (Name): Row 2 has the id `bog-rat` too."},
      {"foes", "Name,HP\nRat,1\nB\xE2t,2\n", "row 3, column A (Name): This text is not Unicode"},
      {"foes", "Name,HP\n★,1\n", "gives no id"},
      {"items", "Name,Weight\nClub+,1\n", R"(row 2, column A (Name): "Club+" gives the id `club`, which a record)"},
      {"items", "id,kind\npie,Food+\n", "is not an option"},
      {"items", "id,kind\npie,Food-\n", "is not an option"},
      {"foes", "Name,Drops\nRat,Egg Pie\nBat,Club\nCat,pie\nDog,Club+\n", R"(has no record "Club+")"},
      {"items", "id,Weight (old),Weight (new)\npie,1,2\n",
       "column B (Weight (old)): Nothing says that `weight` is this."},
      {"items", "id,Weight (lb)\npie,1\n", "Nothing says that `weight` is this."},
      {"items", "id,damage\nclub,9007199254740993\n", "more digits than a number can keep"},
      {"stats", "Stat,Base\nCON,1\nCone,2\n", "row 2, column A (Stat): Windows reserves the file name con.json."},
      {"Aux", "id,hp\nrat,1\n", "Windows reserves the folder name `aux`."},
      {"foes", "Name,HP,Speed\nBeasts,,\nRat,1,2\nBat,2,3\n", R"(row 2: "Beasts" could be a new row, or a heading)"},
      {"foes", "Name,HP\nRat,1\nBat,2\nTotal,9\n", R"(row 4: "Total" could be a new row, or a summary)"},
      {"foes", "Name,HP,Speed\nUnit,points,m/s\nRat,1,2\nBat,2,3\n", "row 2: This row has words where"},
      {"foes", "id;speed;remark\nrat;1.375;2,5\nbat;2.125;\n", "could mean 1.375 or 1375"},
      {"foes", "id,speed,size\nrat,1.375,\"2,5\"\nbat,2.125,\"3,5\"\n", "could mean 1.375 or 1375"},
      {"foes", "id,hp\nCave,\nrat,3\n", "could be a new row, or a heading"},
      {"foes", "Name,HP\nB?t,1\n", "has lost a letter"},
      {"items", "id,name\npie,#NAME?\n", R"(row 2, column B (name): "#NAME?" is what a failed formula leaves.)"},
      {"foes", "Name,HP\nRat,#DIV/0!\nBat,Err:502\n", R"(row 3, column B (HP): "Err:502" is what a failed)"},
      {"foes", "Name,HP\nB\xEF\xBF\xBDt,1\n", "has lost a letter"},
      {"foes", "Name\nRat, big\nBat\n", "row 2, column B: This cell has no header."},
      {"foes", "[{\"id\": \"rat\", \"hp\": 1},\n{\"id\": \"bat\", \"hp\": 2}]\n", "It is JSON."},
      {"foes", "<HTML><table>\n<tr><td>Rat\n", "It is a web page"},
      {"foes", "Name,HP\na,1\nb,2\nc,3\nd,4\ne,5O\n", R"(row 6, column B (HP): "5O" is not a number.)"},
      {"items", "Foe,HP\nRat,12\n", "row 1: This header names no column of `items`"},
      {"foes", "Rat,12\nBat,3\n", "it is no header"},
      {"foes", "Name,Drops\nRat,2 Egg Pie\nBat,1 club; 1 pie\nCat,1 Club\nDog,1 Clubb\n",
       "row 5, column B (Drops): `items` has no record \"Clubb\". Did you mean `club`?"},
      {"foes", "PK\x03\x04", "This workbook is damaged"},
      {"foes", ",,\n", "It is empty."},
      {"foes", std::string(kMostSheetBytes + 1, 'a'), "at most 48 MiB"},
      {"foes", join(Lines(kMostSheetRows + 2, "a"), "\n"), "at most 50000 rows"},
      {"tuning", "key,value\ndash.speed,25\n", "row 2, column B (value): 25 is outside the range"},
      {"tuning", "key,value,min,max\ndash.speed,12,,20\n",
       "row 2, column C (min): The range of `dash.speed` needs both"},
      {"tuning", "key,value\nDash Speed,1\n", "row 2, column A (key): `Dash Speed` cannot be a key."},
  };
  for (const auto& [table, sheet, message] : cases) {
    Fixture fixture(kStore);
    const Files before = fixture.files();
    check_contains(import_into(fixture, table, sheet), {message});
    CHECK(fixture.files() == before);
  }
}

TEST_CASE("an import changes only what a cell changes") {
  Fixture fixture(kStore);
  const ImportPlan plan = plan_import(
      fixture.package(), "Name,Kind,Weight (kg),Damage,Remark\negg pie,FOOD,0.166666667,,x\nClub,Weapon,2.5,10,y\n",
      {"items"});
  CHECK(plan.notes == Lines{"Column E (Remark) is passed over: `items` has no such field."});
  check_contains(join(plan.new_errors, "\n"), {"tuning.json: ", "hits"});
  fixture.apply(plan.change);
  CHECK(import_into(fixture, "tuning", "Key,Value,Open\ndash.speed,9,\nbar.refill,,TRUE\ndash.time,0.5,FALSE\n") == "");
  check_files(fixture, R"(
    //- collections/items/pie.json
    {"name": "egg pie", "kind": "food", "weight": 0.16666666666666666, "_note": "kept"}
    //- collections/items/club.json
    {"name": "Club", "kind": "weapon", "weight": 2.50, "damage": 10}
    //- tuning.json
    {"values": {"dash.speed": 9, "dash.time": 0.5}, "open": {"bar.refill": null}, "ranges": {"dash.speed": [8, 20]}, "rules": {"hits": "collections.items.club.damage > dash.speed"}}
  )");
}

TEST_CASE("a key and a truth value are read as a spreadsheet respells them") {
  Fixture fixture(kStore);
  const Files before = fixture.files();
  for (const std::string words : {"FALSO\nbar.refill;VERO", "ONWAAR\nbar.refill;WAAR", "ЛОЖЬ\nbar.refill;ИСТИНА"})
    CHECK(import_into(fixture, "tuning", "key;open\nDash.speed;" + words, true) == "");
  CHECK(fixture.files() == before);
}

TEST_CASE("options spoil no text, and a cell that may be a slip among them gets a note") {
  const auto with_last = [](const std::string& kind) {
    return inferred_from("id,kind\na,meal\nb,meal\nc,meal\nd,material\ne,material\nf," + kind);
  };
  CHECK(with_last("material.") ==
        Lines{"kind: string", R"(`kind` becomes text, because row 7 has "material.", which cannot be an option.)"});
  CHECK(with_last("materail") ==
        Lines{"kind: one of meal, material, materail",
              R"(`kind` gets one more option, because row 7 has "materail". Did you mean `material`?)"});
  CHECK(with_last("raw-stuff") == Lines{"kind: one of meal, material, raw-stuff"});
  CHECK(inferred_from("id,en\na,Quit Game\nb,Quit Game\nc,Back\nd,Back\n") == Lines{"en: string"});
  CHECK(inferred_from(
            "Name,Says,Icon,Tag\nA+,I see you,IconA,#1!\nB,Go,IconB,'#REF!\nC,I see you,IconA,\nD,Go,IconB,\n") ==
        Lines{"name: string", "says: string", "icon: string", "tag: string",
              R"(`tag` becomes text, because row 2 has "#1!".)"});
}

TEST_CASE("without a schema, a list does not turn into text by a slip") {
  Fixture fixture("//- collections/foes/rat.json\n{\"tags\": [1, 2]}\n");
  for (const std::string cell : {"\"[1, 2, 3\"", "\"1; 2; 3\""})
    check_contains(import_into(fixture, "foes", "id,tags\nrat," + cell),
                   {"row 2, column B (tags): This cell held JSON"});
  CHECK(import_into(fixture, "foes", "id,tags\nrat,[3]") == "");
  CHECK(records_in(fixture, "foes") == Lines{R"(rat {"tags":[3]})"});
}

TEST_CASE("only pruning deletes, and never all for want of rows") {
  Fixture fixture(kStore);
  CHECK(plan_import(fixture.package(), "id\nclub\n", {"items"}).notes ==
        Lines{"Kept, though not in the sheet: `pie`."});
  check_contains(import_into(fixture, "items", "id\n", true), {"would delete all"});
  CHECK(import_into(fixture, "items", "id\nclub\n", true) == "");
  CHECK(records_in(fixture, "items").size() == 1);
  CHECK(import_into(fixture, "tuning", "key\nbar.refill\n", true) == "");
  check_contains(fixture.files()["tuning.json"], {R"({"values": {}, "open": {"bar.refill": null}, "ranges": {}, )"});
}

TEST_CASE("a new collection's schema is inferred from its sheet") {
  CHECK(inferred_from("ID,Move Speed,Tier,Mood,Sprite,Needs,Likes,Drops,Map,Вес\n"
                      "rat,1.5,1,shy,rat,,Club,2 Egg Pie; club,\"#.\n.#\",1\n"
                      "bat,2,2,shy,bat,Rat,\"pie, Club\",,,?\n"
                      "cat,3,3,bold,cat,bat,,Club x3,,2\n"
                      "dog,4,4,bold,dog,bat,pie,,,3\n") ==
        Lines{"move_speed: number", "tier: integer", "mood: one of shy, bold", "sprite: string", "needs: link to new",
              "likes: links to items", "drops: list of item (link to items) and count (integer)", "map: grid",
              "column_j: open integer"});
  CHECK(inferred_from("Name,Code,Lasts,Cost,Says\nA,007,3 days,2 gold; 1 gem,\"Well; no\"\nB,12,1 day,1 gem,Yes\n") ==
        Lines{"name: string", "code: string", "lasts: string", "cost: list of item (string) and count (integer)",
              "says: string", R"(`code` becomes text, because row 2 has "007".)",
              R"(`lasts` becomes text, because row 2 has "3 days".)"});
}

TEST_CASE("text that a spreadsheet would run or convert gets an apostrophe") {
  for (const std::string text :
       {"=1+1", "+1", "-x", "@a", "\t=1", " =1", "007", "3-4", "1e5", "may-4", "TRUE", "'a", "#N/A"}) {
    CHECK(guarded_text(text) == "'" + text);
    CHECK(plain_text_of("'" + text) == text);
  }
  for (const std::string text : {"Rat", "2 peat", "a=b", "may"}) CHECK(guarded_text(text) == text);
  CHECK(plain_text_of("'Tis") == "'Tis");
}

TEST_CASE("an action writes the schema that a collection's records already satisfy") {
  const std::string foes = R"(
  //- collections/foes/rat.json
  {"hp": $01, "sprite": "rat", "drops": [{"item": "pie", "count": 0.5}], "_note": true}
  //- collections/foes/bat.json
  {"hp": 2, "sprite": "bat", "eats": ["rat"], "name": "club"}
)";
  Fixture fixture(std::string(kStore) + foes);
  REQUIRE(fixture.action_titles() == Lines{"Write a schema for `foes` from its records"});
  fixture.apply(fixture.actions().front().change);
  CHECK(
      Value::of_file(Design(fixture.package()), "collections/foes/_collection.json").as_json() ==
      R"({"record":{"hp":{"type":"integer"},"sprite":{"type":"string"},"eats":{"type":"link","to":"foes","many":true},"name":{"type":"string"},"drops":{"type":"list","of":{"item":{"type":"link","to":"items"},"count":{"type":"number"}}}}})");
  CHECK(fixture.findings(Severity::Error) == Lines());
  CHECK(fixture.action_titles() == Lines());
  CHECK(
      Fixture(std::string(kStore) + foes + "  //- collections/foes/cat.json\n  {\"flies\": false}\n").action_titles() ==
      Lines());
}

}  // namespace opengdd::testing
