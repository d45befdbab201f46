#include "core/table/column_gestures.hpp"

#include "core/table/listing.hpp"
#include "tests/unit/table_at_hand.hpp"

namespace opengdd::testing {
namespace {

class ColumnsAtHand : public TableAtHand {
 public:
  explicit ColumnsAtHand(const std::string& name = "arms") : TableAtHand(name), table(name) {}

  std::string set(const ColumnForm& form) { return valid(make(set_column(fixture.package(), table, form))); }
  /// Changes one thing in a column's form.
  template <typename Member>
  std::string set(const std::string& column, Member ColumnForm::*member, std::type_identity_t<Member> value) {
    ColumnForm changed = form(column);
    changed.*member = std::move(value);
    return set(changed);
  }
  std::string remove(const std::string& column) { return valid(make(delete_column(fixture.package(), table, column))); }

  ColumnForm form(const std::string& column) const {
    const TableLayout shown = layout();
    return form_of(design(), shown.columns[shown.index_of(column).value()]);
  }
  Value schema() const { return value_of(design(), names::Collection{table}); }
  std::string shape(const std::string& field) const { return schema()["record"][field].as_json(); }

  std::string table;

 private:
  std::string valid(std::string outcome) const {
    CHECK(fixture.findings(Severity::Error).empty());
    return outcome;
  }
};

}  // namespace

TEST_CASE("a column's own form changes nothing") {
  for (const char* table : {"arms", "smiths", "foes"}) {
    ColumnsAtHand hand(table);
    for (std::size_t index = 1; index < hand.layout().columns.size(); ++index) {
      const ColumnForm form = hand.form(hand.layout().columns[index].name);
      CHECK_FALSE(lacks_schema_for(hand.layout(), form));
      CHECK(set_column(hand.fixture.package(), table, form).value().change.is_empty());
    }
  }
}

TEST_CASE("a field is added, and a required one needs a value for the rows that are there") {
  ColumnsAtHand arms;
  ColumnForm form{.name = "Damage Type",
                  .options = {"Blunt", " very sharp", "blunt"},
                  .is_required = true,
                  .description = "How it hurts."};
  check_contains(arms.set(form), {"empty in `axe`, `bow` and `club`"});
  form.fill = "hot";
  check_contains(arms.set(form), {"empty cells", "not an option"});
  form.fill = "Very Sharp";
  check_contains(arms.set(form), {"club|Club|||||very-sharp|"});
  CHECK(arms.shape("damage_type") ==
        R"({"type":"string","options":["blunt","very-sharp"],"required":true,"description":"How it hurts."})");
  check_contains(arms.set(form), {"already has `damage_type`"});
  for (const char* taken : {"id", "heft", "NAME"}) check_contains(arms.set({.name = taken}), {"already has"});
  check_contains(arms.set({.name = "剣"}), {"needs a letter"});
  check_contains(arms.set({.name = "foe", .type = ColumnType::Link, .to = "ghosts"}), {"Choose the collection"});
  check_contains(arms.set({.name = "loot", .type = ColumnType::List, .to = "foes", .fill = "2 rat"}), {"|2 rat|"});
  check_contains(arms.set({.name = "rare", .type = ColumnType::Boolean, .fill = "no"}), {"|false|"});
  check_contains(ColumnsAtHand("tuning").set({.name = "note"}), {"always has the same columns"});
}

TEST_CASE("a field is renamed and reshaped in one change, which prose and formulas follow") {
  ColumnsAtHand arms;
  arms.set("weight", &ColumnForm::is_percent, true);
  arms.set("weight", &ColumnForm::name, "Mass");
  CHECK(arms.schema()["_formats"].as_json() == R"({"mass":"percent"})");
  ColumnForm form = arms.form("hits");
  form.name = "blows";
  form.type = ColumnType::Number;
  form.is_required = true;
  form.fill = "0.5";
  check_contains(arms.set(form), {"club|Club|0.5|"});
  CHECK(arms.schema()["_columns"]["heft"].text() == "blows * mass");
  CHECK(arms.fixture.files().at("collections/arms/bow.json") ==
        "{\"name\": \"Bow\", \"blows\": 1.0e1, \"mass\": 100.1}\n");
  check_contains(arms.fixture.files().at("03-content.md"), {"`collections.arms.axe.blows`"});
  check_contains(arms.set("blows", &ColumnForm::name, "mass"), {"already has `mass`"});
}

TEST_CASE("a new type converts the values, or names the records that would lose theirs") {
  ColumnsAtHand arms;
  check_contains(arms.set("weight", &ColumnForm::type, ColumnType::Integer),
                 {"in `axe` and `bow`", "not a whole number"});
  check_contains(arms.set("parts", &ColumnForm::type, ColumnType::Text), {"`axe`", "notes"});
  arms.set({.name = "tag"});
  arms.type({{"axe"}, {"tag"}}, "007");
  arms.type({{"bow"}, {"tag"}}, "1.5");
  check_contains(arms.set("tag", &ColumnForm::type, ColumnType::Number), {"in `axe`.", "007"});
  arms.type({{"axe"}, {"tag"}}, "7");
  arms.set("tag", &ColumnForm::type, ColumnType::Number);
  check_contains(arms.json_of("bow"), {R"("tag":1.5)"});
  arms.set("tag", &ColumnForm::type, ColumnType::Text);
  check_contains(arms.json_of("bow"), {R"("tag":"1.5")"});

  arms.type({{"axe", "bow"}, {"tag"}}, "Club");
  check_contains(arms.set("tag", &ColumnForm::options, {"mace"}), {"`axe` and `bow`", "not an option"});
  arms.set({.column = "tag", .name = "tag", .type = ColumnType::Link, .to = "arms", .is_many = true});
  check_contains(arms.json_of("bow"), {R"("tag":["club"])"});
  arms.set("tag", &ColumnForm::is_many, false);
  CHECK(arms.shape("tag") == R"({"type":"link","to":"arms"})");
  check_contains(arms.set("tag", &ColumnForm::to, "foes"), {"`foes` has no record"});
  arms.set("name", &ColumnForm::description, "As shown.");
  check_contains(arms.shape("name"), {R"("unique":true)"});
}

TEST_CASE("the other end of a mirrored link keeps its links when this end goes") {
  ColumnsAtHand smiths("smiths");
  SUBCASE("by deletion") { CHECK(smiths.remove("made") == "ada"); }
  SUBCASE("by a new type") { CHECK(smiths.set("made", &ColumnForm::type, ColumnType::Text) == "ada|axe"); }
  CHECK(value_of(smiths.design(), names::Field{"arms", "smith"}).as_json() == R"({"type":"link","to":"smiths"})");
  CHECK(value_of(smiths.design(), names::FieldValue{"arms", "axe", "smith"}).text() == "ada");
}

TEST_CASE("deleting a column says what reads it, and never leaves an error") {
  ColumnsAtHand arms;
  check_contains(arms.remove("hits"), {"cannot be deleted", "03-content.md"});
  check_contains(arms.remove("id"), {"names the rows"});
  arms.set("weight", &ColumnForm::is_percent, true);
  check_contains(join(delete_column(arms.fixture.package(), "arms", "weight")->uses, "\n"),
                 {"_collection.json, line", "hits * weight"});
  arms.remove("heft");
  check_contains(arms.remove("weight"), {"bow|Bow|10||\n"});
  CHECK(arms.schema().members_and_notes().size() == 2);
  CHECK(ColumnsAtHand("foes").remove("speed") == "rat|12");
}

TEST_CASE("computed columns and checks are added, changed and deleted, but not with a fault") {
  ColumnsAtHand arms;
  ColumnForm form{.name = "Twice", .type = ColumnType::Computed, .formula = "heft * wieght"};
  check_contains(arms.set(form), {"`wieght`"});
  form.formula = " heft * 2 ";
  check_contains(arms.set(form), {"|1001|2002"});
  arms.set("heft", &ColumnForm::name, "bulk");
  CHECK(arms.schema()["_columns"].as_json() == R"({"bulk":"hits * weight","twice":"bulk * 2"})");
  check_contains(arms.set("bulk", &ColumnForm::formula, ""), {"Write the column's formula"});
  check_contains(arms.set("weight", &ColumnForm::formula, "1"), {"would replace what was typed"});

  const auto set_a_check = [&](const CheckForm& check) {
    return arms.make(set_check(arms.fixture.package(), "arms", check));
  };
  check_contains(set_a_check({.name = "light", .formula = "hits > 0"}), {"already has the check"});
  check_contains(set_a_check({.name = "hurts", .formula = "hist > 0"}), {"`hist`"});
  set_a_check({.name = "It hurts", .formula = "hits > 0"});
  set_a_check({"light", "portable", "weight < 50"});
  CHECK(arms.schema()["_checks"].as_json() == R"({"portable":"weight < 50","it-hurts":"hits > 0"})");
  for (const char* check : {"portable", "it-hurts"}) arms.make(delete_check(arms.design(), arms.layout(), check));
  CHECK_FALSE(arms.schema()["_checks"].exists());
  CHECK_FALSE(delete_check(arms.design(), arms.layout(), "portable"));
}

TEST_CASE("a field stores a formula's results, and cannot be typed into") {
  ColumnsAtHand arms;
  check_contains(arms.set("heft", &ColumnForm::type, ColumnType::Number), {"|1001\n"});
  check_contains(arms.json_of("bow"), {R"("heft":1001)"});
  CHECK(arms.layout().columns.size() == 7);
  check_contains(arms.type({{"bow"}, {"heft"}}, "5"), {"computed by the formula `hits * weight`"});
  check_contains(arms.set("heft", &ColumnForm::formula, "hits * 2"), {"|30\n", "|20\n"});
  arms.set("heft", &ColumnForm::name, "bulk");
  CHECK(arms.schema()["_columns"].as_json() == R"({"bulk":"hits * 2"})");
  check_contains(arms.set("bulk", &ColumnForm::is_required, true), {"Nothing was changed", "club.json"});
  check_contains(arms.set("bulk", &ColumnForm::type, ColumnType::Computed), {"|20\n"});
  CHECK(arms.json_of("bow") == R"({"name":"Bow","hits":10,"weight":100.1})");
  check_contains(arms.set({.name = "one", .type = ColumnType::Integer, .is_required = true, .formula = "1"}),
                 {"club|Club|||||1|"});
}

TEST_CASE("a computed column may hold truths, texts, records, lists and rolls") {
  ColumnsAtHand arms;
  std::string rows;
  for (const char* formula : {"hits > 12", "if(hits > 12, '=big', 'small')", "smith", "smith.made", "roll(2, hits)"}) {
    rows = arms.set(
        {.name = fmt::format("c{}", arms.layout().columns.size()), .type = ColumnType::Computed, .formula = formula});
    CHECK_FALSE(arms.layout().columns.back().is_numeric());
  }
  check_contains(rows, {"|1.5|true|=big|ada|axe|2 to 30, 16 on average\n", "|1001|false|small|||2 to 20"});
  const TableRow club = find_row(arms.design(), arms.layout(), "club").value();
  check_contains(club.lacks.at(6)->words(), {"club", "hits"});
}

TEST_CASE("a share shows as a percentage, and is typed as one") {
  ColumnsAtHand arms;
  check_contains(arms.set("weight", &ColumnForm::is_percent, true), {"axe|Axe|15|10%|", "bow|Bow|10|10010%|"});
  const CellBlock cell{{"axe"}, {"weight"}};
  for (const auto& [typed, shown, written] :
       std::vector<std::array<std::string_view, 3>>{{"25", "|25%|", ":0.25,"},
                                                    {"7%", "|7%|", ":0.07,"},
                                                    {"+5", "|12%|", ":0.12,"},
                                                    {"*2", "|24%|", ":0.24,"},
                                                    {"-=0.5", "|23.5%|", ":0.235,"},
                                                    {"0,5", "|0.5%|", ":0.005,"},
                                                    {"1e-9", "|1e-9|", ":1e-9,"}}) {
    arms.look();
    check_contains(arms.type(cell, typed), {shown});
    check_contains(arms.json_of("axe"), {written});
  }
  arms.seen.reset();
  check_contains(arms.type(cell, "+10%"), {"`+10`", "`*1.1`"});
  check_contains(arms.paste({"0.3\n40%", {{"axe", "bow"}, {"weight"}}}), {"|30%|", "|40%|"});
  check_contains(table_as_text(arms.layout(), rows_of(arms.design(), arms.layout())), {" 30% "});
  arms.set("weight", &ColumnForm::is_percent, false);
  CHECK_FALSE(arms.schema()["_formats"].exists());
}

TEST_CASE("a collection is started, also in a package that has none") {
  Fixture fixture("//- 03-content.md\n# Content\n");
  for (const char* name : {"tuning", "con", "剣"}) CHECK_FALSE(id_for_new_collection(fixture.package(), name));
  CHECK(id_for_new_collection(fixture.package(), "Marsh Foes") == "marsh-foes");
  fixture.apply(start_collection(fixture.package(), "marsh-foes").value());
  fixture.apply(
      add_row(fixture.package(), find_table(Design(fixture.package()), "marsh-foes").value(), "Bog Rat")->change);
  CHECK(value_of(Design(fixture.package()), names::Record{"marsh-foes", "bog-rat"}).as_json() ==
        R"({"name":"Bog Rat"})");
  CHECK(fixture.findings(Severity::Error) == Lines());
  CHECK_FALSE(id_for_new_collection(fixture.package(), "marsh foes"));
}

}  // namespace opengdd::testing
