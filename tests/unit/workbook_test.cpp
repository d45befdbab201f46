#include "core/sheet/workbook.hpp"

#include "core/model/collections.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/xlsx/number_formats.hpp"
#include "core/sheet/xlsx/tabs.hpp"
#include "core/sheet/xlsx/zip.hpp"
#include "server/operations/tables.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kNoCollections = "//- tuning.json\n{\"values\": {}}\n";

/// A workbook with one tab, as spare as a reader must take it. `more` goes into its workbook part.
std::string workbook_with(const std::string& sheet, const std::string& strings = "", const std::string& more = "") {
  return write_zip(
      {{"xl/workbook.xml", "<x:workbook>" + more + R"(<x:sheet name="foes" ns:id="a"/></x:workbook>)"},
       {"xl/_rels/workbook.xml.rels",
        R"(<Relationships><Relationship Id="a" Type="strict/worksheet" Target="/xl/Tab.xml"/>
           <Relationship Id="b" Type="/sharedStrings" Target="../s.xml"/><Relationship Id="c" Type="/styles" Target="f.xml"/>
           </Relationships>)"},
       {"xl/f.xml", R"(<s><numFmts><numFmt numFmtId="164" formatCode="0.0"/></numFmts><cellStyleXfs><xf numFmtId="14"/>
                       </cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></s>)"},
       {"s.xml", "<sst>" + strings + "</sst>"},
       {"XL\\tab.xml", R"(<worksheet><dimension ref="A1:XFD1048576"/>)" + sheet + "</worksheet>"}});
}

/// Cells are parted by commas. One that starts with `<` is XML.
std::string rows_xml(const Lines& rows) {
  std::string xml;
  for (const std::string& row : rows) {
    xml += "<row>";
    for (const std::string_view cell : split(row, ',')) {
      if (cell.starts_with('<')) {
        xml += cell;
      } else {
        xml += is_number(cell) ? fmt::format("<c><v>{}</v></c>", cell) : fmt::format("<c><is><t>{}</t></is></c>", cell);
      }
    }
    xml += "</row>";
  }
  return xml;
}

/// The faults, or else the records of `foes`.
std::string foes_from(const std::string& bytes) {
  Fixture fixture(kNoCollections);
  const ImportPlan plan = plan_import(fixture.package(), bytes, {});
  fixture.apply(plan.change);
  Lines lines = plan.faults;
  for (const Record& record : records_of(Design(fixture.package()), {"foes"}))
    lines.push_back(fmt::format("{} {}", record.id, record.fields.as_json()));
  return join(lines, "\n");
}

WorkbookTab tab_of(std::string name, const Lines& rows) {
  WorkbookTab tab{std::move(name)};
  for (const std::string& row : rows) {
    std::vector<WorkbookCell>& cells = tab.rows.emplace_back(WorkbookRow{tab.rows.size() + 1}).cells;
    for (const std::string_view text : split(row, ','))
      cells.push_back(
          {cells.size(), is_number(text) ? WorkbookCell::Kind::Number : WorkbookCell::Kind::Text, std::string(text)});
  }
  return tab;
}

std::string workbook_of_all(const Fixture& fixture) {
  const Design design(fixture.package());
  return write_workbook(design, all_tables(design).value()).value();
}

}  // namespace

TEST_CASE("a workbook's cell gives its true value") {
  const std::string strings =
      "<si><r><t>Bog</t></r><r><t> </t></r><r><t>Rat</t></r><rPh><t>no</t></rPh></si>"
      "<si><t>a_x000D_\r\nb_x005F_x0041__xD83D__xDE00_<![CDATA[<]]>&amp;</t></si>";
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(<c t="s"><v>0</v></c>)", R"("Bog Rat")"},
      {R"(<c t="s"><v>1</v></c>)", R"("a\nb_x0041_😀<&")"},
      {"<c><v>1.1000000000000001</v></c>", "1.1"},
      {"<c><v>1.375</v></c>", "1.375"},
      {"<c><v>5.0000000000000001E-3</v></c>", "0.005"},
      {"<c><f>1.1*3</f><v>3.3000000000000003</v></c>", "3.3"},
      {R"(<c t="str"><f>A1</f><v>x</v></c>)", R"("x")"},
      {R"(<c t="b"><v>1</v></c>)", R"("true")"},
      {R"(<c s="1"><v>45413</v></c>)", R"("2024-05-01")"},
      {R"(<c t="d"><v>2024-05-01T00:00:00</v></c>)", R"("2024-05-01")"},
      {"#N/A", R"("#N/A")"},
      {"12", "12"},
  };
  for (const auto& [cell, json] : cases)
    CHECK(foes_from(workbook_with(rows_xml({"id,x", "a," + cell}), strings)) == "a {\"x\":" + json + "}");
  CHECK(foes_from(workbook_with(rows_xml({"id,x", R"(a,<c s="1"><v>0.5</v></c>)"}), "",
                                R"(<workbookPr date1904="1"/>)")) == R"(a {"x":"1904-01-01T12:00:00"})");
  const std::string text = "<c><is><t>12</t></is></c>";
  CHECK(foes_from(workbook_with(rows_xml({"id,hp,code", "a,1," + text, "b," + text}))) ==
        "a {\"hp\":1,\"code\":\"12\"}\nb {\"hp\":12}");
  Fixture fixture(kNoCollections);
  CHECK(plan_import(fixture.package(), workbook_with(rows_xml({"id,x", R"(a,<c s="2"><v>1</v></c>)"})), {})
            .new_fields.at(0)
            .second == "number");
}

TEST_CASE("a format says whether a number is a date or a time") {
  for (const char* code : {"General", "0", "#,##0 \"days\"", "0\\ \\h", "[Red]0", "0 s", "@"})
    CHECK_MESSAGE(format_with_code(code) == NumberFormat::Plain, code);
  for (const char* code : {"0.00", "0%", "[$€-407] #,##0.00"}) CHECK(format_with_code(code) == NumberFormat::Fraction);
  for (const char* code : {"DD.MM.YYYY", "[$-409]mmm", "d/m/y h:mm"})
    CHECK(format_with_code(code) == NumberFormat::Date);
  for (const char* code : {"h:mm AM/PM", "[h]:mm", "mm:ss.0"}) CHECK(format_with_code(code) == NumberFormat::Time);
  CHECK(date_or_time_of(1, NumberFormat::Date, false) == "1900-01-01");
  CHECK(date_or_time_of(61, NumberFormat::Date, false) == "1900-03-01");
  CHECK(date_or_time_of(45351.99999999999, NumberFormat::Date, false) == "2024-03-01");
  CHECK(date_or_time_of(1.5 + (0.25 / 86400), NumberFormat::Time, true) == "36:00:00.250");
}

TEST_CASE("merged cells are spread over data, and bound a header's groups") {
  const std::string rows =
      rows_xml({"Foes", "Name,Kind,Hit,,,Size", ",,Min,Max,Crit", "Rat,Beast,1,,2,3", "Bat,,4,5,6,7"});
  std::string merges;
  for (const char* range : {"A1:F1", "A2:A3", "C2:D2", "B4:B5", "C4:D4"})
    merges += fmt::format(R"(<mergeCell ref="{}"/>)", range);
  CHECK(foes_from(workbook_with(rows + merges)) ==
        R"(bat {"name":"Bat","kind":"Beast","hit_min":4,"hit_max":5,"crit":6,"size":7})"
        "\n"
        R"(rat {"name":"Rat","kind":"Beast","hit_min":1,"hit_max":1,"crit":2,"size":3})");
}

TEST_CASE("formulas that were filled down are no rows, unless they are the data") {
  const auto formula = [](int result) { return fmt::format("<c><f>x</f><v>{}</v></c>", result); };
  CHECK(foes_from(workbook_with(rows_xml({"id,hp,cost", formula(1) + ",5," + formula(15),
                                          formula(2) + ",," + formula(10)}))) == R"(1 {"hp":5,"cost":15})");
  CHECK(foes_from(workbook_with(rows_xml({"id,gift,xp", "1,Axe,5", formula(2) + ",," + formula(10)}))) ==
        "1 {\"gift\":\"Axe\",\"xp\":5}\n2 {\"xp\":10}");
}

TEST_CASE("a workbook that cannot be read says why") {
  using namespace std::string_literals;
  const std::string good = workbook_with(rows_xml({"id,hp", "rat,1"}));
  const std::size_t tab = good.rfind("PK\x01\x02");
  const auto with_cell = [](const std::string& cell) { return rows_xml({"id,hp", "rat,1", "bat," + cell}); };
  std::string nested;
  for (int level = 0; level < 100'000; ++level) nested += "<row>";
  const std::vector<std::pair<std::string, std::string>> cases{
      {workbook_with(with_cell("<c><f>B2</f><v/></c>")), "tab `foes`: cell B3 (hp): This formula has no saved result"},
      {workbook_with(with_cell("<c><f>B2</f><v>0</v></c>"), "", R"(<calcPr fullCalcOnLoad="1"/>)"), "no saved result"},
      {workbook_with(with_cell(R"(<c t="e"><v>#REF!</v></c>)")), R"(cell B3 (hp): "#REF!" is what a failed formula)"},
      {workbook_with(rows_xml({"id,<c><f>B2</f></c>", "rat,1"})), "cell B1"},
      {workbook_with(with_cell(R"(<c t="s"><v>7</v></c>)")), "damaged: cell B3 of `foes`"},
      {workbook_with(with_cell(R"(<c r="XFD1048576"><v>7</v></c>)")), "row 1048576: A sheet can have at most"},
      {workbook_with("<row><c>"), "is not XML"},
      {workbook_with(nested), "more than 200 levels"},
      {workbook_with(""), "None of its visible tabs is a table"},
      {good.substr(0, good.size() / 2), "damaged: it is cut short"},
      {std::string(good).replace(tab + 16, 1, 1, static_cast<char>(~good[tab + 16])), "cannot be unpacked"},
      {std::string(good).replace(tab + 24, 4, "\0\0\0\x20"s), "at most 256 MiB"},
      {std::string(good).replace(tab + 24, 4, "\1\0\0\0"s), "cannot be unpacked"},
      {write_zip({{"content.xml", "<a/>"}}), "(.ods)"},
      {write_zip({{"Index/Document.iwa", "a"}}), "(.numbers)"},
      {write_zip({{"a.txt", "a"}}), "holds no workbook"},
      {"\xD0\xCF\x11\xE0", "(.xls)"},
      {"\xD0\xCF\x11\xE0"s + "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"s, "password"},
  };
  for (const auto& [bytes, message] : cases) check_contains(foes_from(bytes), {message});
}

TEST_CASE("a workbook's tabs come in as one change, however they link") {
  std::vector<WorkbookTab> tabs{
      tab_of("Foes", {"Name,Drops", "Rat,Tail", "Bat,Wing"}), tab_of("Loot", {"Name,Source", "Tail,Rat", "Wing,Bat"}),
      tab_of("Read me", {"How to use this", "Fill in the yellow cells."}), tab_of("Old", {"Name,HP", "Elk,1"})};
  tabs.back().is_hidden = true;
  Fixture fixture(kNoCollections);
  const ImportPlan plan = plan_import(fixture.package(), write_xlsx(tabs), {});
  CHECK(plan.notes ==
        Lines{"The tab `Old` is passed over: it is hidden.", "The tab `Read me` is passed over: it is no table."});
  CHECK(plan.new_fields.at(1) == std::pair<std::string, std::string>("foes.drops", "link to loot"));
  CHECK(plan.tabs.at(1).new_fields.at(1).second == "link to foes");
  CHECK(plan_import(fixture.package(), write_xlsx(tabs), {"loot"}).rows.size() == 2);
  check_contains(plan_import(fixture.package(), write_xlsx(tabs), {"other"}).faults.at(0), {"several tabs"});
  fixture.apply(plan.change);
  CHECK(fixture.findings(Severity::Error) == Lines());
  CHECK(plan_import(fixture.package(), write_xlsx(tabs), {}).change.is_empty());
  CHECK(!check_nothing_to_import(fixture.package(), write_xlsx(tabs), {}));

  tabs[0] = tab_of("Foes", {"Name,Drops", "Elk,Tail"});
  tabs[1] = tab_of("Loot", {"Name,Source", "Tail,Elf"});
  const ImportPlan refused = plan_import(fixture.package(), write_xlsx(tabs), {});
  check_contains(refused.faults.at(0), {"tab `Loot`: cell B2 (Source)"});
  CHECK(refused.change.is_empty());
  tabs[1].name = "FOES ";
  check_contains(plan_import(fixture.package(), write_xlsx(tabs), {}).faults.at(0), {"goes into `foes` too"});
}

TEST_CASE("of two new tables that share ids, the smaller links to the larger") {
  Fixture fixture(kNoCollections);
  const std::string book = write_xlsx({tab_of("Recipes", {"Makes,Time", "Axe,1", "Pie,2", "Rope,3"}),
                                       tab_of("Items", {"Thing,Price", "Axe,1", "Pie,2", "Rope,3", "Reed,4"})});
  const ImportPlan plan = plan_import(fixture.package(), book, {});
  CHECK(plan.new_fields.at(0).second == "link to items");
  CHECK(plan.new_fields.at(2).second == "string");
}

TEST_CASE("two tabs may change both ends of a mirrored link") {
  Fixture fixture(R"(
    //- collections/foes/_collection.json
    {"record": {"den": {"type": "link", "to": "dens", "mirrored_by": "foes"}}}
    //- collections/dens/_collection.json
    {"record": {"size": {"type": "integer"}, "foes": {"type": "link", "to": "foes", "many": true, "mirrored_by": "den"}}}
    //- collections/dens/cave.json
    {"size": 1}
  )");
  const std::string book =
      write_xlsx({tab_of("foes", {"id,den", "rat,cave", "bat,pit"}), tab_of("dens", {"id,size", "cave,2", "pit,3"})});
  fixture.apply(plan_import(fixture.package(), book, {}).change);
  CHECK(value_of(Design(fixture.package()), names::Record{"dens", "cave"}).as_json() == R"({"size":2,"foes":["rat"]})");
  CHECK(value_of(Design(fixture.package()), names::Record{"dens", "pit"}).as_json() == R"({"size":3,"foes":["bat"]})");
}

TEST_CASE("our workbook keeps any text and any table's name, and undoes nobody's work") {
  const std::string design = R"(
    //- collections/history/a.json
    {"text": " '=1 _x0041_ \u0007 <&> \uffff 😀 ", "code": "12", "hp": 1}
    //- collections/history/b.json
    {"text": "'007", "code": "#N/A", "hp": 2}
    //- collections/a-collection-with-a-very-long-name-1/a.json
    {"hp": 1}
    //- collections/a-collection-with-a-very-long-name-2/a.json
    {"hp": 2}
  )";
  Fixture fixture(design);
  const std::string book = workbook_of_all(fixture);
  Lines names;
  for (const std::vector<WorkbookTab> tabs = read_xlsx(book).value(); const WorkbookTab& tab : tabs)
    names.push_back(tab.name);
  CHECK(names == Lines{"tuning", "a-collection-with-a-very-long~2", "a-collection-with-a-very-long~3", "history~4"});
  fixture.apply(plan_import(fixture.package(), "id,hp\na,9\n", {"history"}).change);
  const ImportPlan plan = plan_import(fixture.package(), book, {.prunes = true});
  CHECK(plan.faults == Lines());
  CHECK(plan.change.is_empty());
  CHECK(check_nothing_to_import(fixture.package(), book, {}));

  Fixture elsewhere(kNoCollections);
  const Design written(fixture.package());
  const TableLayout layout = find_table(written, "history").value();
  elsewhere.apply(
      plan_import(elsewhere.package(), write_workbook(written, {{layout, rows_of(written, layout)}}).value(), {"copy"})
          .change);
  for (const char* id : {"a", "b"})
    CHECK(value_of(Design(elsewhere.package()), names::Record{"copy", id}).as_json() ==
          value_of(written, names::Record{"history", id}).as_json());
}

TEST_CASE("stored results follow an import, and are never imported over their formulas") {
  Fixture fixture(R"(
    //- 02-mechanics.md
    ```formulas
    foes.power = sum(collections.foes, xp)
    ```
    //- tuning.json
    {"values": {"foes.power": 2}}
    //- collections/foes/_collection.json
    {"record": {"hp": {"type": "integer"}, "xp": {"type": "integer", "required": true}}, "_columns": {"xp": "hp * 2"}}
    //- collections/foes/rat.json
    {"hp": 1, "xp": 2}
  )");
  const std::string old = workbook_of_all(fixture);
  const std::string book = write_xlsx(
      {tab_of("foes", {"id,hp,xp", "rat,3,2", "bat,4,99"}), tab_of("tuning", {"key,value", "foes.power,7"})});
  const ImportPlan plan = plan_import(fixture.package(), book, {});
  check_contains(join(plan.notes, "\n"),
                 {"(xp) is passed over: it is computed", "computes them: `foes.power`", "follow"});
  fixture.apply(plan.change);
  check_files(fixture, R"(
    //- tuning.json
    {"values": {"foes.power": 14}}
    //- collections/foes/rat.json
    {"hp": 3, "xp": 6}
  )");
  CHECK(value_of(Design(fixture.package()), names::FieldValue{"foes", "bat", "xp"}).number() == 8);
  for (const std::string& again : {book, old}) CHECK(plan_import(fixture.package(), again, {}).change.is_empty());
}

TEST_CASE("a text that no cell can hold is refused") {
  const Fixture fixture("//- collections/foes/rat.json\n{\"says\": \"" + std::string(32'768, 'a') + "\"}\n");
  const Design design(fixture.package());
  check_contains(write_workbook(design, all_tables(design).value()).error().reason, {"`rat` of `foes`", "CSV"});
}

}  // namespace opengdd::testing
