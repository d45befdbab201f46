#include "core/model/columns.hpp"
#include "core/compute/build.hpp"
#include "core/ide/completion/completion.hpp"
#include "core/ide/renaming.hpp"
#include "core/model/collections.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/rename/rename.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

Fixture workshop(const std::string& columns, const std::string& checks) {
  return Fixture(R"(
//- tuning.json
{ "values": { "shop.margin": 2 } }
//- 02-mechanics.md
`collections.recipes`, `collections.items`, `shop.margin`
//- collections/items/_collection.json
{ "record": { "price": { "type": "number" }, "name": { "type": "string" } } }
//- collections/items/reed.json
{ "price": 2 }
//- collections/items/twine.json
{ "price": 7 }
//- collections/items/gift.json
{ "name": "Gift" }
//- collections/recipes/twine.json
{ "makes": "twine", "inputs": [{ "item": "reed", "count": 3 }], "tools": ["reed", "twine"], "time": 0 }
//- collections/recipes/gift.json
{ "makes": "gift", "inputs": [] }
//- collections/recipes/_collection.json
{ "record": { "makes": { "type": "link", "to": "items" }, "time": { "type": "number" }, "tools": { "type": "link", "to": "items", "many": true },
    "inputs": { "type": "list", "of": { "item": { "type": "link", "to": "items" }, "count": { "type": "integer" } } } },
  "_columns": {)" +
                 columns + R"(}, "_checks": {)" + checks + "} }\n");
}

const std::string kCost = R"x("cost": "sum(inputs, count * item.price)")x";

}  // namespace

TEST_CASE("a column reads fields, links, sums, keys and other columns, and an absent list is empty") {
  const Fixture fixture =
      workshop(R"x("gain": "makes.price - cost * shop.margin", "kit": "sum(tools, price + time)", )x" + kCost, "");
  const std::vector<Record> records = records_of(View(fixture.package()), {"recipes"});
  using Numbers = std::vector<std::optional<double>>;
  const auto numbers_of = [&](const Record& record) {
    const Build& build = default_build(fixture.package());
    const auto number_of = [&](std::size_t column) {
      return build.evaluate(columns_of(build.view(), "recipes")[column], &record).number();
    };
    return Numbers{number_of(0), number_of(1), number_of(2)};
  };
  CHECK(numbers_of(records.at(1)) == Numbers{-5, 9, 6});
  CHECK(numbers_of(records.at(0)) == Numbers{std::nullopt, 0, 0});
  CHECK_EQ(fixture.findings(Severity::Faint), Lines{});
}

TEST_CASE("a check follows an edit of a linked record, and its undo") {
  Fixture fixture = workshop(kCost, R"("worth": "makes.price > cost")");
  for (int turn = 0; turn < 2; ++turn) {
    replace_in(fixture, "collections/items/reed.json", "2", "5");
    CHECK_EQ(fixture.findings(Severity::Advice), Lines{"ADVICE_RECORD_CHECK twine"});
    check_contains(fixture.messages(Code::AdviceRecordCheck),
                   {"\"worth\"", "makes.price = 7, which is not > cost = 15", "cost = 3 * 5"});
    replace_in(fixture, "collections/items/reed.json", "5", "2");
    CHECK_EQ(fixture.findings(Severity::Advice), Lines{});
  }
  check_contains(workshop("", R"("pace": "1 / time > 0")").messages(Code::AdviceRecordCheck), {"divides by `time`"});
}

TEST_CASE("a faulty line gets advice at the place, and no record is blamed") {
  const std::map<std::string, std::string> marks{
      {"makes.prise", "prise"},         {"tiem + 1", "tiem"},          {"makes * 2", "makes"},
      {"makes.name * 2", "makes.name"}, {"inputs.count", "inputs"},    {"sum(time, 1)", "time"},
      {"sum(inputs)", "sum(inputs)"},   {"sum(inputs, count", "sum("}, {"sum(inputs, cuont)", "cuont"},
      {"shop.margni", "shop.margni"},   {"-(time > 1)", "(time > 1)"}};
  for (const auto& entry : marks) {
    const Fixture fixture = workshop(R"("x": ")" + entry.first + '"', R"("never": "x > 100")");
    CHECK_EQ(fixture.findings(Severity::Advice), Lines{"ADVICE_LINE_INVALID " + entry.second});
  }
  CHECK_EQ(workshop(R"("x": "1 + x")", R"("never": "x > 100")").findings(Severity::Advice),
           Lines{"ADVICE_FORMULA_FAILS x"});
  CHECK_EQ(workshop(R"("makes": "1", "a": 2)", R"("b": "1")").findings(Severity::Advice),
           Lines{"ADVICE_LINE_INVALID makes", "ADVICE_LINE_INVALID 2", "ADVICE_LINE_INVALID 1"});
}

TEST_CASE("a line does not stand in for a citation of a collection") {
  const Fixture fixture(R"(
    //- collections/foes/bat.json
    { "hp": 1 }
    //- collections/foes/_collection.json
    { "_checks": { "tough": "hp > collections.foes.bat.hp" } }
  )");
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{"COLLECTION_UNCITED", "ADVICE_RECORD_CHECK 1"});
}

TEST_CASE("rename, hover and completion work inside a line") {
  Fixture fixture = workshop(kCost, R"("worth": "makes.price > co$0st * shop.margin - 9")");
  check_contains(fixture.hover(), {"Column recipes.cost", "Over 2 records: 0 to 6"});
  fixture.apply(rename_at(fixture.package(), fixture.file(), fixture.offset(), "outlay", FileMoves::Possible).value());
  fixture.apply(rename(fixture.package(), names::Field{"items", "price"}, "worth").value());
  fixture.apply(rename(fixture.package(), names::Field{"recipes", "inputs.count"}, "n").value());
  fixture.apply(rename(fixture.package(), names::Key{"shop.margin"}, "shop.cut").value());
  check_contains(std::string(fixture.file().text()),
                 {R"x("outlay": "sum(inputs, n * item.worth)")x", "makes.worth > outlay * shop.cut"});
  CHECK_FALSE(rename(fixture.package(), names::Column{"recipes", "outlay"}, "time").has_value());

  check_contains(workshop(kCost, R"("worth": "makes.price >$0 cost")").hover(),
                 {"holds for 1 record", "skips 1 record: gift", "collections.items.gift lacks price"});
  const Fixture typing = workshop(R"("x": "sum(inputs, item.$0")", "");
  CHECK_EQ(completions_at(typing.package(), typing.file(), typing.offset()).items.at(0).label, "item.price");
  const Fixture address = workshop(R"("x": "collections.items.reed.$0")", "");
  CHECK_EQ(completions_at(address.package(), address.file(), address.offset()).items.size(), 2);
}

TEST_CASE("checks are judged afresh when a setting makes every file be read again") {
  Fixture fixture = workshop(R"("k": "time * 2")", R"("never": "k < 0")");
  const std::string before = fixture.messages(Code::AdviceRecordCheck);
  CHECK_FALSE(before.empty());
  for (const bool review : {true, false}) {
    fixture.package().set_options({.review = review});
    fixture.package().update();
    CHECK_EQ(fixture.messages(Code::AdviceRecordCheck), before);
  }
}

TEST_CASE("a rename may not make a line read something else") {
  Fixture fixture = workshop(R"x("k": "2", "z": "sum(inputs, count * k + time)")x", R"("c": "z > shop.margin")");
  CHECK_FALSE(rename(fixture.package(), names::Column{"recipes", "k"}, "count").has_value());
  CHECK_FALSE(rename(fixture.package(), names::Field{"recipes", "inputs.count"}, "k").has_value());
  CHECK_FALSE(rename(fixture.package(), names::Field{"recipes", "time"}, "count").has_value());
  CHECK_FALSE(rename(fixture.package(), names::Field{"recipes", "time"}, "10").has_value());
  CHECK_FALSE(rename(fixture.package(), names::Key{"shop.margin"}, "makes.price").has_value());
  CHECK(rename(fixture.package(), names::Column{"recipes", "z"}, "count").has_value());
}

TEST_CASE("a false rule shows on each record field that it reads, until it holds") {
  Fixture fixture(R"(
    //- tuning.json
    { "values": {}, "rules": { "order": "collections.foes.bat.hp < collections.foes.rat.hp" } }
    //- collections/foes/bat.json
    { "hp": 5 }
    //- collections/foes/rat.json
    { "hp": 2 }
  )");
  CHECK_EQ(std::ranges::count(fixture.findings(Severity::Advice), "ADVICE_FIELD_BREAKS_RULE hp"), 2);
  replace_in(fixture, "collections/foes/rat.json", "2", "6");
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{});
}

}  // namespace opengdd::testing
