#include "core/sheet/text_table.hpp"
#include "core/table/table_lines.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/table_at_hand.hpp"

namespace opengdd::testing {
namespace {

/// A table's text in an editor's buffer.
struct TableInBuffer : TableAtHand {
  explicit TableInBuffer(std::string name) : TableAtHand(std::move(name)) { draw(); }

  void draw(std::string_view hidden_row = {}) {
    std::vector<TableRow> rows = rows_of(design(), layout());
    std::erase_if(rows, [&](const TableRow& row) { return row.id == hidden_row; });
    base.clear();
    for (const AlignedLine& line : write_text_table(layout(), rows)) base += line.text + '\n';
    text = base;
  }

  void put(const std::string& path, const std::optional<std::string>& contents) {
    fixture.put(path, contents);
    fixture.apply({});
  }

  void replace(std::string_view from, std::string_view to) {
    REQUIRE_MESSAGE(contains(text, from), text);
    text.replace(text.find(from), from.size(), to);
  }

  void delete_line(std::string_view id) {
    const std::size_t begin = text.find(fmt::format("\n{} ", id)) + 1;
    text.erase(begin, text.find('\n', begin) + 1 - begin);
  }

  /// Each fault as its line, its cell's text and its message. Without one, the change is made.
  std::string write(bool overrides = false) {
    edit = read_text_table(fixture.package(), layout().name(), base, text, overrides).value();
    Lines faults;
    for (const auto& [line, span, message] : edit.faults)
      faults.push_back(fmt::format("{} [{}] {}", line, span.in(split(text, '\n')[line]), message));
    fixture.apply(edit.change);
    return join(faults, "\n");
  }

  std::string base;
  std::string text;
  TextTableEdit edit;
};

constexpr const char* kBow = "collections/arms/bow.json";

}  // namespace

TEST_CASE("a table's text writes its edited cells and its new rows, and nothing else") {
  TableInBuffer arms("arms");
  CHECK_EQ(arms.text,
           "id   | name | hits | weight | smith | parts  | heft\n"
           "axe  | Axe  |   15 |    0.1 | ada   | 2 club |  1.5\n"
           "bow  | Bow  |   10 |  100.1 |       |        | 1001\n"
           "club | Club |      |        |       |        |\n");
  arms.replace("100.1", "90");
  arms.replace("club | Club |", "club|Club|");
  arms.text += "\nIron Mace | Mace | 3 | | | 2 club\n";
  CHECK_EQ(arms.write(), "");
  CHECK_EQ(arms.edit.written_rows, 2);
  CHECK_EQ(arms.fixture.files().at(kBow), "{\"name\": \"Bow\", \"hits\": 1.0e1, \"weight\": 90}\n");
  check_contains(arms.json_of("iron-mace"), {"\"Mace\"", "\"club\""});
}

TEST_CASE("lines and columns may move or be realigned without a change") {
  TableInBuffer foes("foes");
  foes.text = "rat|1.5\nid | speed\n";
  CHECK_EQ(foes.write(), "");
  CHECK(foes.edit.change.is_empty());
  foes.text = "rat | 12 | 2 |\n";
  CHECK_EQ(foes.write(), "");
  CHECK_EQ(foes.json_of("rat"), R"({"hp":12,"speed":2})");
  foes.text = "id | hp | pace\nrat | 12 | 2\n";
  check_contains(foes.write(), {"0 [pace] Columns cannot be added"});
}

TEST_CASE("any text survives its line, as it stands and beside an edit") {
  for (const std::string_view name :
       {"a | b", " edges ", "two\nlines\r\n", "tab\there", "C:\\new\\", "\\|", "007", "'Tis", "=1+1", "#REF!",
        "\"quoted\"", "1 → 2", "\u00A0狐\u2028", "B?t", "\x1b[2J"}) {
    CAPTURE(name);
    TableInBuffer arms("arms");
    arms.replace("Bow", escaped_cell(name));
    CHECK_EQ(arms.write(), "");
    arms.draw();
    CHECK_EQ(split(arms.text, '\n').size(), 5);
    arms.replace("100.1", "7");
    CHECK_EQ(arms.write(), "");
    const TableRow bow = find_row(arms.design(), arms.layout(), "bow").value();
    CHECK_EQ(bow.cells[1].value().text(), name);
    CHECK_EQ(bow.cells[3].value().number(), 7);
  }
}

TEST_CASE("a number that is shown rounded is written only when it is edited, and then as typed") {
  TableInBuffer foes("foes");
  foes.put("collections/foes/rat.json", R"({"hp": 0.125, "speed": 1.7999999999999998})");
  foes.put("collections/foes/bat.json", R"({"hp": 0.4705571584549})");
  foes.draw();
  foes.replace("0.125", "125");
  foes.replace("0.4705571584549", "0.470557158");
  CHECK_EQ(foes.write(), "");
  CHECK_EQ(foes.json_of("rat"), R"({"hp":125,"speed":1.7999999999999998})");
  CHECK_EQ(foes.json_of("bat"), R"({"hp":0.470557158})");
  foes.draw();
  foes.replace("1.8", "1.90");
  CHECK_EQ(foes.write(), "");
  CHECK_EQ(foes.json_of("rat"), R"({"hp":125,"speed":1.9})");
}

TEST_CASE("a text that is behind the design undoes nobody's work") {
  TableInBuffer arms("arms");
  replace_in(arms.fixture, kBow, "1.0e1", "11");
  arms.put("collections/arms/dart.json", R"({"name": "Dart"})");
  arms.replace("100.1", "90");
  CHECK_EQ(arms.write(), "");
  CHECK_EQ(arms.json_of("bow"), R"({"name":"Bow","hits":11,"weight":90})");
  CHECK(arms.edit.deleted_rows.empty());

  arms.replace(" 10 ", " 12 ");
  check_contains(arms.write(), {"2 [12] ", "It was 10, and is now 12 here, and 11 in the design"});
  CHECK(arms.edit.has_conflicts);
  CHECK_EQ(arms.write(true), "");
  CHECK_EQ(arms.json_of("bow"), R"({"name":"Bow","hits":12,"weight":90})");

  arms.delete_line("bow");
  check_contains(arms.write(), {"`bow` is deleted here, but the design has changed it"});
  arms.draw();
  arms.put(kBow, std::nullopt);
  arms.replace("Bow ", "Longbow");
  check_contains(arms.write(), {"2 [Longbow] ", "deleted or renamed this row"});
}

TEST_CASE("only a row that was shown can be deleted, and a hidden one is not written over") {
  TableInBuffer arms("arms");
  arms.draw("bow");
  arms.text += "bow | Other\n";
  check_contains(arms.write(), {"3 [bow] `arms` already has `bow`"});
  arms.text = arms.base;
  arms.delete_line("axe");
  CHECK_EQ(arms.write(), "");
  CHECK_EQ(arms.edit.deleted_rows, Lines{"axe"});
  check_contains(join(arms.edit.uses, "\n"), {"03-content.md"});
  CHECK_EQ(row_ids(arms.design(), arms.layout()).size(), 2);
}

TEST_CASE("a stored result follows its cell, and is computed for a copied line") {
  TableInBuffer foes("foes");
  foes.put("collections/foes/_collection.json", R"({"record": {"hp": {"type": "integer"}, "speed": {"type": "number"},
    "threat": {"type": "number", "required": true}}, "_columns": {"threat": "hp * speed"}})");
  foes.put("collections/foes/rat.json", R"({"hp": 12, "speed": 1.5, "threat": 18})");
  foes.draw();
  foes.replace("12", "14");
  foes.text += "bat | 2 | 3 | 18\n";
  CHECK_EQ(foes.write(), "");
  CHECK_EQ(foes.json_of("rat"), R"({"hp":14,"speed":1.5,"threat":21})");
  CHECK_EQ(foes.json_of("bat"), R"({"hp":2,"speed":3,"threat":6})");
}

TEST_CASE("an edited id renames its row") {
  TableInBuffer arms("arms");
  arms.replace("axe ", "hatchet");
  CHECK_EQ(arms.write(), "");
  CHECK(arms.edit.deleted_rows.empty());
  check_contains(arms.fixture.files().at("03-content.md"), {"collections.arms.hatchet.hits"});
}

TEST_CASE("a bad cell is marked, and nothing is written") {
  const std::vector<std::array<std::string_view, 3>> cases{{"100.1", "heavy", "2 [heavy] "},
                                                           {"ada ", "bob", "1 [bob] "},
                                                           {"1001", "5", "2 [5] This is computed"},
                                                           {"Bow ", "", "2 [] "},
                                                           {"Bow ", "A | B", "2 [bow] This row has 8 cells"},
                                                           {"\nclub", "\nmace\nclub", "3 [mace] "},
                                                           {"\nclub", "\nclub | Club 2\nclub", "3 [club] "}};
  for (const auto& [from, to, fault] : cases) {
    TableInBuffer arms("arms");
    const Files before = arms.fixture.files();
    arms.replace(" 15 ", " 16 ");
    arms.replace(from, to);
    check_contains(arms.write(), {fault});
    CHECK(arms.fixture.files() == before);
  }
}

TEST_CASE("the numbers are edited beside what a build makes of them") {
  TableInBuffer tuning("tuning");
  tuning.put("personalization.json", R"({"questions": [{"id": "pace", "prompt": "How fast?", "type": "choice",
    "default": "fast", "options": [{"id": "fast", "label": "Fast", "sets": {"dash.speed": 15}}]}]})");
  tuning.draw();
  tuning.replace("12 → 15", "12 → 16");
  check_contains(tuning.write(), {"1 [12 → 16] This is computed"});
  tuning.replace("12 → 16", "30 → 15");
  check_contains(tuning.write(), {"1 [30 → 15] ", "8 to 20"});
  tuning.replace("30 → 15", "9 → 15");
  tuning.replace(" 3 ", " 10 ");
  CHECK_EQ(tuning.write(), "");
  check_contains(join(tuning.edit.new_errors, "\n"), {"far"});
  check_contains(tuning.fixture.files().at("tuning.json"), {R"("dash.speed": 9, "gap.width": 10)"});
}

}  // namespace opengdd::testing
