#include "core/table/table.hpp"
#include "core/model/collections.hpp"
#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kWorkshop = R"(
  //- collections/items/_collection.json
  {"record": {"name": {"type": "string"}, "kind": {"type": "string", "options": ["raw-stuff", "tool"]},
    "uses": {"type": "integer"}, "speed": {"type": "number", "open": true}, "shape": {"type": "grid"},
    "made_by": {"type": "link", "to": "recipes", "mirrored_by": "makes"}}}
  //- collections/items/peat.json
  {
    "name": "Dry Peat",
    "_note": "burns",
    "speed": null
  }
  //- collections/items/spade.json
  {"name": "Spade, Old", "uses": 1.0e1, "shape": ["#.", "##"], "made_by": "forge"}
  //- collections/recipes/_collection.json
  {"record": {"makes": {"type": "link", "to": "items", "many": true},
    "inputs": {"type": "list", "of": {"item": {"type": "link", "to": "items"}, "count": {"type": "integer", "required": true}}}}}
  //- collections/recipes/forge.json
  {"makes": ["spade"], "inputs": [{"item": "peat", "count": 2, "_why": "heat"}]}
  //- collections/recipes/carve.json
  {}
  //- collections/odds/one.json
  {"id": 7, "mixed": "12", "flag": true}
  //- collections/odds/two.json
  {"mixed": 12}
  //- tuning.json
  {
    "values": {
      "dash.speed": 1.50,
      "gap.width": 3
    },
    "ranges": {"gap.width": [1, 4]}
  }
)";

Lines lines_of_table(const Fixture& fixture, std::string_view name) {
  const Design design(fixture.package());
  const TableLayout layout = find_table(design, name).value();
  Lines lines(1);
  for (const TableColumn& column : layout.columns) lines[0] += column.name + '|';
  for (const TableRow& row : rows_of(design, layout)) {
    lines.emplace_back();
    for (std::size_t index = 0; index < row.cells.size(); ++index)
      lines.back() += text_of_cell(layout.columns[index], row.cells[index].value()) + '|';
  }
  return lines;
}

/// The JSON that the text reads as, or the cause.
std::string reading_of(std::string_view table, std::string_view column, std::string_view text,
                       DecimalMark mark = DecimalMark::Unknown) {
  const Fixture fixture(kWorkshop);
  const Design design(fixture.package());
  const TableLayout layout = find_table(design, table).value();
  const auto result = CellReader(design, mark).read(layout.columns[layout.index_of(column).value()], text);
  return result ? result->value().as_json() : result.error().reason;
}

/// Each is a row, a column and a text. Returns the cause of a failure.
std::string type_into(Fixture& fixture, std::string_view table, const std::vector<std::array<std::string, 3>>& cells,
                      std::vector<std::string> removed = {}) {
  const Design design(fixture.package());
  const TableLayout layout = find_table(design, table).value();
  CellReader reader(design);
  RowEdits edits{{}, std::move(removed)};
  for (const auto& [id, name, text] : cells) {
    const std::size_t index = layout.index_of(name).value();
    const auto row = find_row(design, layout, id);
    if (edits.rows.empty() || edits.rows.back().id != id) edits.rows.push_back({id});
    edits.rows.back().fields.emplace_back(
        layout.columns[index].field,
        *reader.read(layout.columns[index], text, row ? row->cells[index].value() : Value()));
  }
  const auto result = edit_table(design, layout, edits);
  if (!result) return result.error().reason;
  fixture.apply(*result);
  return "";
}

}  // namespace

TEST_CASE("a table shows each kind of value as text") {
  const Fixture fixture(kWorkshop);
  CHECK(lines_of_table(fixture, "items") ==
        Lines{"id|name|kind|uses|speed|shape|made_by|", "peat|Dry Peat|||?|||", "spade|Spade, Old||10||#.\n##|forge|"});
  CHECK(lines_of_table(fixture, "collections.recipes") == Lines{"id|makes|inputs|", "carve|||", "forge|spade|2 peat|"});
  CHECK(lines_of_table(fixture, "odds") == Lines{"id|id (field)|mixed|flag|", "one|7|\"12\"|true|", "two||12||"});
  CHECK(lines_of_table(fixture, "tuning") ==
        Lines{"key|value|min|max|open|", "dash.speed|1.5|||false|", "gap.width|3|1|4|false|"});
}

TEST_CASE("computed columns come last, and are empty where a record lacks what they read") {
  const Fixture fixture(R"(
    //- collections/foes/_collection.json
    {"_columns": {"dps": "hit / time", "threat": "dps * dash.speed", "broken": "hit +"}}
    //- collections/foes/bat.json
    {"hit": 3, "time": 2}
    //- collections/foes/moth.json
    {"hit": 1}
    //- collections/foes/wisp.json
    {"hit": 1, "time": 0}
    //- tuning.json
    {"values": {"dash.speed": 4}}
  )");
  CHECK(lines_of_table(fixture, "foes") ==
        Lines{"id|hit|time|dps|threat|broken|", "bat|3|2|1.5|6||", "moth|1|||||", "wisp|1|0||||"});
}

TEST_CASE("a cell's number is read as its writer meant it, or not at all") {
  using enum DecimalMark;
  for (const char* text : {"1500", " +1500 ", "1 500", "1,500.0", "1.500,0", "1.5E+3", "1'500", "150000%"})
    CHECK(reading_of("items", "speed", text) == "1500");
  for (const char* text : {"0,125", ".125", "12,5 %", "0.125"})
    CHECK(reading_of("items", "speed", text, Mixed) == "0.125");
  CHECK(reading_of("items", "speed", "1 000,5", Point) == "1000.5");
  CHECK(reading_of("items", "speed", "1,500", Point) == "1500");
  CHECK(reading_of("items", "speed", "1,500", Comma) == "1.5");
  CHECK(reading_of("items", "speed", "1.500", Comma) == "1500");
  CHECK(reading_of("items", "speed", "1.500") == "1.5");
  check_contains(reading_of("items", "speed", "1,500"), {"could mean 1500 or 1.5"});
  check_contains(reading_of("items", "speed", "1.500", Mixed), {"could mean 1.5 or 1500"});
  for (const char* text : {"3-4", "1/2", "lots", "1e999", "1.2.3", "12 kg"})
    check_contains(reading_of("items", "speed", text), {"is not a number"});
  check_contains(reading_of("items", "uses", "1.5"), {"not a whole number"});
}

TEST_CASE("options, links and lists are read as people type them") {
  CHECK(reading_of("items", "kind", "Raw Stuff") == R"("raw-stuff")");
  check_contains(reading_of("items", "kind", "food"), {"`raw-stuff` or `tool`"});
  CHECK(reading_of("recipes", "makes", "dry peat, SPADE") == R"(["peat","spade"])");
  CHECK(reading_of("recipes", "makes", "Spade, Old") == R"(["spade"])");
  check_contains(reading_of("recipes", "makes", "spad"), {"has no record", "Did you mean `spade`?"});
  for (const char* text : {"2 Dry Peat; spade", "2x peat, 1 spade", "Peat x2\n1 × Spade, Old",
                           R"([{"item":"Peat","count":2},{"item":"spade","count":1}])"})
    CHECK(reading_of("recipes", "inputs", text) == R"([{"item":"peat","count":2},{"item":"spade","count":1}])");
  check_contains(reading_of("recipes", "inputs", R"([{"amount": 2}])"), {"no field `amount`"});
}

TEST_CASE("an edit of cells touches only their values") {
  Fixture fixture(kWorkshop);
  type_into(fixture, "items",
            {{"peat", "name", ""},
             {"peat", "uses", "3"},
             {"peat", "speed", "2"},
             {"spade", "uses", "10"},
             {"spade", "shape", "..\n##"}});
  type_into(fixture, "recipes", {{"forge", "inputs", "1 spade; 3 peat"}});
  check_files(fixture, R"(
    //- collections/items/peat.json
    {
      "_note": "burns",
      "uses": 3,
      "speed": 2
    }
    //- collections/items/spade.json
    {"name": "Spade, Old", "uses": 1.0e1, "shape": ["..", "##"], "made_by": "forge"}
  )");
  CHECK(value_of(Design(fixture.package()), names::FieldValue{"recipes", "forge", "inputs"}).as_json() ==
        R"([{"item":"spade","count":1},{"item":"peat","count":3,"_why":"heat"}])");
}

TEST_CASE("mirrored links stay in step") {
  Fixture fixture(kWorkshop);
  type_into(fixture, "recipes", {{"carve", "makes", "spade; peat"}});
  CHECK(lines_of_table(fixture, "recipes") == Lines{"id|makes|inputs|", "carve|spade; peat||", "forge||2 peat|"});
  type_into(fixture, "items", {{"peat", "made_by", "forge"}, {"axe", "made_by", "forge"}}, {"spade"});
  CHECK(lines_of_table(fixture, "recipes") == Lines{"id|makes|inputs|", "carve|||", "forge|axe; peat|2 peat|"});
  CHECK(fixture.findings(Severity::Error).empty());
  check_contains(type_into(fixture, "recipes", {{"carve", "makes", "axe"}, {"melt", "makes", "axe"}}),
                 {"`makes` of `carve` cannot link to `axe`"});
}

TEST_CASE("the tuning table sets numbers, ranges and openness") {
  Fixture fixture(kWorkshop);
  CHECK(type_into(fixture, "tuning",
                  {{"dash.speed", "max", "2"},
                   {"dash.time", "value", "4"},
                   {"gap.width", "open", "yes"},
                   {"gap.width", "min", ""}})
            .empty());
  check_files(fixture, R"(
    //- tuning.json
    {
      "values": {
        "dash.speed": 1.50,
        "dash.time": 4
      },
      "open": {
        "gap.width": 3
      },
      "ranges": {"dash.speed": [1.5, 2]}
    }
  )");
  check_contains(type_into(fixture, "tuning", {{"dash.speed", "value", ""}}), {"needs a `value`"});
  check_contains(type_into(fixture, "tuning", {{"speed", "value", "1"}}), {"cannot be a key"});
}

}  // namespace opengdd::testing
