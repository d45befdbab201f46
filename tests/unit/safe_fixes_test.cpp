#include "core/language/editor_findings.hpp"
#include "core/model/occurrences.hpp"
#include "tests/unit/advice_fixture.hpp"

namespace opengdd::testing {
namespace {

/// The first action at the cursor, with a `?` unless it is the default.
std::string first_offer(const Fixture& fixture) {
  const Action first = fixture.actions().at(0);
  return first.title + (first.is_preferred ? "" : "?");
}

Fixture tuning_fixture(const std::string& values, const std::string& rule = "1 > 0") {
  return Fixture("//- tuning.json\n{\"values\": {" + values + "}, \"rules\": {\"r\": \"" + rule + "\"}}\n");
}

}  // namespace

TEST_CASE("a respelling is the default unless it changes a digit") {
  const std::string tuning = "\n//- tuning.json\n{\"values\": {\"wave.2\": 1}}\n";
  CHECK_EQ(first_offer(Fixture("//- 02-mechanics.md\n`wvae.$02`" + tuning)), "Change to `wave.2`");
  CHECK_EQ(first_offer(Fixture("//- 02-mechanics.md\n`wave.$01`" + tuning)), "Change to `wave.2`?");
}

TEST_CASE("a quoted number with two readings is offered both") {
  const Fixture fixture = tuning_fixture(R"("a.b": "1,$0500")");
  CHECK_EQ(fixture.action_titles(),
           Lines{"Write the number 1500 without quotes", "Write the number 1.500 without quotes"});
  CHECK(std::ranges::none_of(fixture.actions(), &Action::is_preferred));
  CHECK_EQ(first_offer(tuning_fixture(R"("a.b": "1,$05")")), "Write the number 1.5 without quotes");
  CHECK_EQ(first_offer(tuning_fixture(R"("a.b": "16 $0* 30")")), "Write the number 480 without quotes?");
}

TEST_CASE("a fix that drops a word, or chooses for the designer, is no default") {
  CHECK_EQ(first_offer(prose_fixture("`ranges.spike.$0cost`")), "Change to `spike.cost`?");
  CHECK_EQ(first_offer(prose_fixture("`collections:foes:$0count`")), "Change to `collections.foes`?");
  CHECK_EQ(first_offer(prose_fixture("> RULESET: o$0ne\n\n> RULESET: two")), "Mark this ruleset as initial?");
  CHECK_EQ(first_offer(prose_fixture("> RULESET: o$0ne")), "Mark this ruleset as initial");
  CHECK_EQ(first_offer(prose_fixture("[a](#pi$0ts)\n//- 06-a.md\n# Pits\n//- 07-b.md\n# Pits")),
           "Change to `06-a.md#pits`?");
  CHECK_EQ(first_offer(prose_fixture("`spike.$0cost * 2 gold")), "Add the closing backtick?");
  CHECK_EQ(first_offer(tuning_fixture("", "$0round(2.5) == 3")), "Write `round(x)` as `floor(x + 0.5)`?");
  CHECK_EQ(tuning_fixture("", "2 $0=> 1").action_titles(), Lines{});
}

TEST_CASE("a default that invents or silences something is not made unattended") {
  for (const auto& [prose, is_unattended] : {std::pair("`wholly.$0new`", false),
                                             {"`spike.$0cots`", true},
                                             {"`spike.$0post`", false},
                                             {"`spike.$0costs`", false},
                                             {"`tuning.spike.$0cost`", true},
                                             {"`open.spike.$0cost`", true},
                                             {"`cave.$0tscn`", true}}) {
    const Fixture fixture = prose_fixture(prose);
    const Action first = fixture.actions().at(0);
    CHECK(first.is_preferred);
    CHECK_EQ(first.safety == FixSafety::Safe, is_unattended);
    CHECK_EQ(unattended_fix_for(fixture.package(), *first.finding).has_value(), is_unattended);
  }
}

TEST_CASE("a rewritten function keeps the value of its argument") {
  for (const char* rule : {"$0ceil(10-3) == 7", "$0abs(3-10) == 7", "$0ceil(-1.5) == -1", "$0abs(1e-3-1) < 1"}) {
    CAPTURE(rule);
    Fixture fixture = tuning_fixture("", rule);
    apply_preferred_fix(fixture);
    CHECK_EQ(fixture.findings(), Lines{});
  }
}

TEST_CASE("a rewritten function keeps together a subtraction that lacks its spaces") {
  Fixture fixture = tuning_fixture("", "$0abs(a.b-a.c) == 1");
  apply_preferred_fix(fixture);
  check_contains(std::string(fixture.file().text()), {"max(a.b-a.c, -(a.b-a.c))"});
}

TEST_CASE("a number is extracted from words, and from no markup or address") {
  const auto offers_extract = [](const std::string& prose) {
    return std::ranges::any_of(prose_fixture(prose).action_titles(),
                               [](const std::string& title) { return title.starts_with("Extract"); });
  };
  for (const char* prose : {"It deals $042.", "- [deals $042](tuning.json)", "<b>$042</b>/s", "`a\nb` $042 `c`"}) {
    CAPTURE(prose);
    CHECK(offers_extract(prose));
  }
  for (const char* prose : {"[a](https://a.org/$042)", "https://a.org/?page=$042", "<img width=\"$042\">", "A[^$042]",
                            "[^$042]: A.", "[a][$042]", "<!--\n\nIt deals $042.\n\n-->", "[a]: b.md \"$042\"",
                            "![$042](a.png)", "&#$042;", "$a + $042$", "`a\n$042 b`", "    $042", "art/$042/a.png",
                            "At 10:$042.", "1. - $042. A", "- # Wave $042", "Wave $042\n---", "> RULESET: $042"}) {
    CAPTURE(prose);
    CHECK_FALSE(offers_extract(prose));
  }
}

TEST_CASE("an engine's file name loses its backticks first") {
  for (const char* prose : {"`cave.$0tscn`", "`bat.$0prefab`", "`Hero.$0uasset`", "`a\nb` and `cave.$0tres`"}) {
    CHECK_EQ(first_offer(prose_fixture(prose)), "Remove backticks");
  }
}

TEST_CASE("a name beside a slash is a reference in a formula, a test and a record") {
  for (const std::string& prose : Lines{"`spike.x/spike.$0cost`", "\n" + test_saying("It takes spike.$0cost/2."),
                                        "\n//- collections/foes/bat.json\n{\"note\": \"1/spike.$0cost\"}"}) {
    const Fixture fixture = prose_fixture(prose);
    const auto name = address_at(fixture.file(), fixture.offset());
    CHECK_EQ(name ? full_id_of(name->name) : "", "spike.cost");
  }
}

TEST_CASE("flattening drops no number, so it leaves alone what would collide") {
  CHECK_EQ(first_offer(tuning_fixture(R"("a$0": {"b": 1})")), "Flatten keys in tuning.json");
  const Fixture twice = tuning_fixture(R"("a$0": {"b": 1}, "a.b": 2)");
  CHECK_FALSE(is_among("Flatten keys in tuning.json", twice.action_titles()));
  check_contains(twice.messages(Code::TuningKey), {"`a.b` is written whole as well"});
  check_fix("Flatten",
            "//- tuning.json\n"
            R"({"values": {"a": {"b": 1}, "a.b": 2, "c$0": {"d": 3}}})"
            "\n",
            "//- tuning.json\n"
            R"({"values": {"a": {"b": 1}, "a.b": 2, "c.d": 3}})"
            "\n");
  CHECK_FALSE(is_among("Flatten keys in tuning.json",
                       tuning_fixture(R"("a$0": {"b": {"c": 1}, "b": {"d": 2}})").action_titles()));
}

TEST_CASE("moving a key leaves an ignored repeat of another alone") {
  check_fix("Leave", "//- tuning.json\n{\"values\": {\"x.y\": 0, \"c.d\": 1, \"a.$0b\": 2, \"c.d\": 3}}\n",
            "//- tuning.json\n{\"values\": {\"x.y\": 0, \"c.d\": 1, \"c.d\": 3}, \"open\": { \"a.b\": 2 }}\n");
}

TEST_CASE("a new record has its first value selected") {
  Fixture fixture(
      "//- 02-mechanics.md\n`collections.foes.b$0at`\n//- collections/foes/_collection.json\n"
      R"({"record": {"name": {"type": "string", "required": true}, "hp": {"type": "number", "required": true}}})"
      "\n");
  const Change change = fixture.actions().at(0).change;
  CHECK_EQ(change.selection->span.in(text_after(fixture.package(), change, "collections/foes/bat.json")), "bat");
}

TEST_CASE("a new record's links and options stay marked until they are chosen") {
  const std::string schema = R"(//- collections/foes/_collection.json
{"record": {"eats": {"type": "link", "to": "foes", "required": true, "many": true},
            "fears": {"type": "link", "to": "foes", "required": true},
            "size": {"type": "string", "options": ["small", "big"], "required": true}}}
//- collections/foes/rat.json
{"eats": ["rat"], "fears": "rat", "size": "big"}
)";
  for (const std::string& start :
       Lines{"//- 02-mechanics.md\n`collections.foes.m$0oth`\n",
             "//- 02-mechanics.md\n`collections.foes`\n//- collections/foes/moth.json\n$0{}\n"}) {
    Fixture fixture(start + schema);
    const Change change = fixture.actions().at(0).change;
    const std::string text = text_after(fixture.package(), change, "collections/foes/moth.json");
    CHECK(change.selection->span == Span::at(text.find(R"([""])") + 2));
    fixture.apply(change);
    CHECK_EQ(fixture.findings().size(), 3);
    check_contains(fixture.messages(Code::CollectionLinkDangling), {"`eats` is blank", "`fears` is blank"});
    CHECK_FALSE(contains(text, "small"));
  }
}

TEST_CASE("creating all missing values selects the number of the one under the cursor") {
  Fixture fixture("//- 02-mechanics.md\n`run.a10` `run.b$020` `run.c30`\n");
  const std::vector<Action> actions = fixture.actions();
  const Change change = std::ranges::find(actions, "Create all 3 missing values in this file", &Action::title)->change;
  check_contains(apply_edits(text_after(fixture.package(), change, "tuning.json"), {{change.selection->span, "7"}}),
                 {R"("run.b20": 7)"});
}

TEST_CASE("in an editor, a fault of a schema is not blamed on its records") {
  for (const std::string& field : Lines{R"({"type": "int"})", R"({"type": "link", "to": "foes", "mnay": true})",
                                        R"({"type": "number", "opne": true})"}) {
    Fixture fixture(
        "//- 02-mechanics.md\n`collections.foes`\n//- collections/foes/bat.json\n{\"x\": [\"bat\"]}\n"
        "//- collections/foes/_collection.json\n{\"record\": {\"x\": " +
        field + "}}\n");
    const File& record = *fixture.package().file("collections/foes/bat.json");
    CHECK_EQ(findings_of(record).size(), 1);
    CHECK(editor_findings(record).empty());
    CHECK_FALSE(fixture.findings().empty());
  }
}

}  // namespace opengdd::testing
