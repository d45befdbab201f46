#include "core/model/collections.hpp"
#include "core/sheet/csv.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/sheet_text.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kMarsh = R"(
  //- collections/foes/_collection.json
  {"record": {"hp": {"type": "integer"}, "speed": {"type": "number"}, "says": {"type": "string"},
    "pals": {"type": "link", "to": "foes", "many": true, "mirrored_by": "pals"}}}
  //- collections/foes/bat.json
  {"hp": 90, "speed": 0.125}
  //- collections/foes/elk.json
  {"hp": 5}
  //- collections/foes/rat.json
  {"hp": 1}
  //- tuning.json
  {"values": {"dash.speed": 12, "dash.time": 1}, "ranges": {"dash.speed": [8, 20]}}
)";

/// A design, and a sheet that was made from it.
struct OldSheet {
  explicit OldSheet(std::string name = "foes") : table(std::move(name)) {
    const Design design(fixture.package());
    const TableLayout layout = find_table(design, table).value();
    const std::string text = write_sheet(design, layout, rows_of(design, layout), ',');
    CsvReader reader(std::string_view(text).substr(kByteOrderMark.size()), ',', Quoting::Always);
    while (auto row = reader.next()) rows.push_back(row->cells);
  }

  Lines& row(std::string_view id) {
    return *std::ranges::find_if(rows, [&](const Lines& cells) { return cells[0] == id; });
  }
  void set(std::string_view id, std::string_view column, std::string text) {
    row(id).at(index_among(column, rows[0]).value()) = std::move(text);
  }
  void erase(std::string_view id) { std::erase(rows, Lines(row(id))); }

  std::string text() const {
    std::string text;
    for (const Lines& cells : rows) text += csv_line(cells, ',');
    return text;
  }

  /// Returns the faults.
  std::string import(ImportOptions options = {}) {
    options.into = table;
    options.history = read_history(history);
    const ImportPlan plan = plan_import(fixture.package(), text(), options);
    fixture.apply(plan.change);
    if (plan.history) history = history_as_json(*plan.history);
    return join(plan.faults, "\n");
  }

  /// Changes the design by way of a sheet from elsewhere.
  void colleague(std::string sheet, bool prunes = false) {
    const ImportPlan plan = plan_import(fixture.package(), std::move(sheet), {table, prunes});
    REQUIRE(plan.faults == Lines());
    fixture.apply(plan.change);
  }

  /// "bat 90, elk 5"
  std::string hp() const {
    Lines lines;
    for (const Record& record : records_of(Design(fixture.package()), {"foes"}))
      lines.push_back(fmt::format("{} {}", record.id, record.fields["hp"].number()));
    return join(lines, ", ");
  }
  std::string json_of(const std::string& id) const {
    return value_of(Design(fixture.package()), names::Record{"foes", id}).as_json();
  }

  Fixture fixture{kMarsh};
  std::string table;
  std::vector<Lines> rows;
  std::string history;
};

}  // namespace

TEST_CASE("an old sheet brings in its own edits, and undoes nobody's") {
  OldSheet old;
  old.colleague("id,hp\nbat,90\nrat,2\nimp,7\n", true);
  old.set("bat", "hp", "95");
  for (const bool prunes : {false, true, true}) {
    CHECK(old.import({.prunes = prunes}) == "");
    CHECK(old.hp() == "bat 95, imp 7, rat 2");
  }
  old.set("elk", "hp", "6");
  check_contains(old.import(), {"`elk`", "was 5 and is 6", "deleted or renamed"});
}

TEST_CASE("a cell that both changed is a conflict, unless they agree") {
  OldSheet old;
  old.colleague("id,hp\nbat,70\n");
  old.set("bat", "hp", "95");
  check_contains(old.import(), {"row 2, column B (hp)", "`bat`", "was 90", "95 here", "70 in the design"});
  old.set("bat", "hp", "70");
  CHECK(old.import() == "");
  old.set("bat", "hp", "75");
  CHECK(old.import() == "");
  old.colleague("id,hp\nimp,7\n");
  old.rows.push_back({"imp", "8"});
  check_contains(old.import(), {"`imp`", "8 here", "7 in the design"});
  CHECK(old.import({.overrides = true}) == "");
  CHECK(old.hp() == "bat 75, elk 5, imp 8, rat 1");
}

TEST_CASE("one sheet is edited and imported again and again") {
  OldSheet old;
  for (const std::string hp : {"95", "100", "90", "95"}) {
    old.set("bat", "hp", hp);
    CHECK(old.import() == "");
    CHECK(old.hp() == "bat " + hp + ", elk 5, rat 1");
  }
  old.colleague("id,hp\nbat,70\n");
  CHECK(old.import() == "");
  CHECK(old.hp() == "bat 70, elk 5, rat 1");
  for (const std::string hp : {"100", "90"}) {
    old.set("bat", "hp", hp);
    check_contains(old.import(), {"was 95", hp + " here", "70 in the design"});
  }
}

TEST_CASE("rows are added, pruned and put back, and only what the design has not touched is pruned") {
  OldSheet old;
  const Lines elk = old.row("elk");
  old.rows.push_back(elk);
  old.rows.back()[0] = "imp";
  old.set("elk", "hp", "6");
  CHECK(old.import() == "");
  old.set("imp", "hp", "8");
  CHECK(old.import() == "");
  CHECK(old.hp() == "bat 90, elk 6, imp 8, rat 1");
  old.colleague("id,hp\nrat,2\n");
  for (const char* id : {"elk", "imp", "rat"}) old.erase(id);
  CHECK(old.import({.prunes = true}) == "");
  CHECK(old.hp() == "bat 90, rat 2");
  old.rows.push_back(elk);
  CHECK(old.import({.prunes = true}) == "");
  CHECK(old.hp() == "bat 90, elk 5, rat 2");
}

TEST_CASE("a sheet is not written over while it alone has a deletion or a remark") {
  OldSheet old;
  const auto loss = [&] {
    const Result<> checked = check_nothing_to_import(old.fixture.package(), old.text(),
                                                     {.into = "foes", .history = read_history(old.history)});
    return checked ? "" : checked.error().reason;
  };
  old.colleague("id,hp\nimp,7\n");
  CHECK(loss() == "");
  for (const std::string id : {"elk", "rat"}) {
    old.erase(id);
    CHECK(loss() == "It has edits that were never imported, in `" + id + "`.");
    CHECK(old.import() == "");
    CHECK(loss() == "");
  }
  old.rows.push_back({"# ogre", "50"});
  check_contains(loss(), {"rows or columns"});
}

TEST_CASE("an import that was undone can be made again, but a colleague's return to the old value is not overruled") {
  OldSheet old;
  old.set("bat", "hp", "95");
  CHECK(old.import() == "");
  old.colleague("id,hp\nbat,90\n");
  CHECK(old.import() == "");
  CHECK(old.hp() == "bat 95, elk 5, rat 1");
  old.colleague("id,hp\nbat,90\n");
  old.set("rat", "hp", "2");
  check_contains(old.import(), {"made it 95 before", "gone back to 90"});
}

TEST_CASE("a second copy of a sheet does not take back the first one's edits, and a new download goes on from them") {
  OldSheet old;
  const std::vector<Lines> untouched = old.rows;
  old.set("bat", "hp", "95");
  old.set("elk", "hp", "6");
  CHECK(old.import({.file = "anna.csv"}) == "");
  old.set("elk", "hp", "7");
  CHECK(old.import({.file = "anna (1).csv"}) == "");
  for (const char* file : {"ben.csv", "anna.csv"}) {
    old.rows = untouched;
    old.set("rat", "hp", "2");
    CHECK(old.import({.file = file}) == "");
    CHECK(old.hp() == "bat 95, elk 7, rat 2");
  }
}

TEST_CASE("a sheet's origin outlives sorting, moved columns and another language") {
  OldSheet old;
  old.colleague("id,hp,speed\nbat,70,0.5\nrat,2\n");
  old.set("bat", "speed", "125");
  old.set("elk", "speed", "0,75");
  std::swap(old.rows[1].back(), old.rows[3].back());
  std::swap(old.rows[1], old.rows[2]);
  for (Lines& cells : old.rows) std::ranges::reverse(cells);
  CHECK(old.import({.prunes = true}) == "");
  CHECK(old.json_of("bat") == R"({"hp":70,"speed":0.5})");
  CHECK(old.json_of("elk") == R"({"hp":5,"speed":0.75})");
  CHECK(old.json_of("rat") == R"({"hp":2})");
}

TEST_CASE("a mirrored link outlives a second import") {
  OldSheet old;
  old.set("bat", "pals", "rat");
  CHECK(old.import() == "");
  old.set("rat", "hp", "2");
  CHECK(old.import() == "");
  CHECK(old.json_of("rat") == R"({"hp":2,"pals":["bat"]})");
}

TEST_CASE("an old sheet of keys undoes nobody's work") {
  OldSheet old("tuning");
  old.colleague("key,value,max,open\ndash.speed,25,30,true\ndash.time,1\n");
  old.set("dash.speed", "min", "9");
  old.set("dash.speed", "open", "FALSCH");
  CHECK(old.import() == "");
  check_contains(old.fixture.files()["tuning.json"], {R"("open": { "dash.speed": 25 })", "[9, 30]"});
}

TEST_CASE("an origin that was changed is not trusted") {
  OldSheet old;
  old.rows[0].back().back() = 'a';
  check_contains(old.import(), {"row 1, column F", "has been changed"});
  old.rows[0].back() = "Made from";
  check_contains(old.import(), {"row 1, column F", "has been changed"});
  old.rows[0].back() = "_made_from_v2_b";
  check_contains(old.import(), {"A later release"});
}

TEST_CASE("a sheet in the first version of the format is read for ever") {
  OldSheet old;
  old.colleague("id,hp\nbat,70\n");
  const std::string header =
      "_made_from_v1.ztCmbNrfvvBKwPpdmnCmnPrFwBCdNnFGtjCkNPpdmnCktRRjwtCdNnFf"
      "vVKmqRrwwtCfGKPdvjDdgrcdvcNdgMrV_ZwDkdTjq_TMVgDbBG";
  old.rows = {{"id", "hp", header}, {"bat", "95", "_was_tpBMndpPkb_wDcMQtVC"}};
  check_contains(old.import(), {"was 90", "95 here", "70 in the design"});
  old.colleague("id,hp,speed\nbat,90,\n");
  old.rows[1] = {"imp", "1"};
  CHECK(old.import({.prunes = true}) == "");
  CHECK(old.hp() == "elk 5, imp 1, rat 1");
}

}  // namespace opengdd::testing
