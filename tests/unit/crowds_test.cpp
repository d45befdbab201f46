// What the checks say when a package holds very many of one thing. The benchmark times such packages.

#include "core/format/tuning/numbers.hpp"
#include "core/text/strings.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// `%` stands for the number of each copy.
std::string copies_of(std::string_view pattern, int count) {
  Lines copies;
  for (int i = 0; i < count; ++i) copies.push_back(join(split(pattern, '%'), std::to_string(i)));
  return join(copies, ", ");
}

}  // namespace

TEST_CASE("of the copies of a key, the last in values counts, whichever table comes first") {
  const std::string values = R"("values": {)" + copies_of(R"("a.b": %)", 5) + "}";
  const std::string open = R"("open": {)" + copies_of(R"("a.b": 1%)", 4) + "}";
  for (const std::string& tables : {join(Lines{values, open}, ","), join(Lines{open, values}, ",")}) {
    Fixture fixture("//- tuning.json\n{" + tables + "}\n");
    CHECK_EQ(find_key(View(fixture.package()), "a.b")->number, 4);
    CHECK_EQ(fixture.findings(), Lines{"TUNING_OPEN_OVERLAP a.b"});
    CHECK_EQ(std::ranges::count(fixture.findings(Severity::Advice), "ADVICE_DUPLICATE_KEY a.b"), 7);

    replace_in(fixture, "tuning.json", R"(, "a.b": 4)", "");
    CHECK_EQ(find_key(View(fixture.package()), "a.b")->number, 3);
    CHECK_EQ(difference_from_fresh(fixture.package()), "");
  }
}

TEST_CASE("a field can have a hundred pins") {
  const auto pinned = [](int pins) {
    return Fixture(R"(//- collections/foes/_collection.json
{"record": {"hp": {"type": "number", "open": true}}}
//- collections/foes/bat.json
{"hp": null}
//- tuning.json
{"values": {}, "rules": {)" +
                   copies_of(R"("pin-%": "collections.foes.bat.hp == 2")", pins) + "}}\n");
  };
  CHECK_EQ(pinned(100).findings(), Lines{});
  check_contains(pinned(101).messages(Code::TuningRuleInvalid), {"More than 100 rules pin `collections.foes.bat.hp`"});
}

TEST_CASE("a record is told of a hundred missing fields at a time, and one fix adds them all") {
  Fixture fixture("//- 02-mechanics.md\n`collections.foes`\n//- collections/foes/_collection.json\n{\"record\": {" +
                  copies_of(R"("f%": {"type": "number", "required": true})", 150) +
                  "}}\n//- collections/foes/bat.json\n$0{}\n");
  CHECK_EQ(fixture.findings().size(), 100);
  fixture.apply(fixture.actions().at(0).change);
  CHECK_EQ(fixture.findings(), Lines{});
}

TEST_CASE("a clock is told of the first modes that it lacks, and how many more") {
  const Fixture fixture("//- clocks.json\n{" +
                        copies_of(R"("c%": {"unit": "turns", "modes": {"m1%": "paused", "all-day": "paused"}})", 20) +
                        "}\n");
  check_contains(fixture.messages(Code::ClocksModeMissing),
                 {"`c0` does not say what it does in `m11`, `m110`, ", "`m12` and 7 more."});
}

TEST_CASE("a hint names the first keys that hold a number, and counts them all") {
  const Fixture fixture(
      "//- 02-mechanics.md\nIt is 7 wide.\n//- tuning.json\n{\"values\": {" + copies_of(R"("a.k%": 7)", 30) + "}}\n",
      {.review = true});
  check_contains(fixture.messages(Code::ProseTuningLiteral), {"`a.k0`, `a.k1`", "`a.k11` and 18 more."});
}

TEST_CASE("answers are tried against a rule until there are more than a thousand") {
  const auto advice = [](int options) {
    return Fixture(R"(//- tuning.json
{"values": {"a.b": 2}, "ranges": {"a.b": [0, 3]}, "rules": {"r": "a.b > 1"}}
//- personalization.json
{"questions": [{"id": "q", "prompt": "?", "type": "choice", "default": "o0", "options": [
{"id": "low", "label": "L", "sets": {"a.b": 0}}, )" +
                   copies_of(R"({"id": "o%", "label": "L", "sets": {"a.b": 2}})", options - 1) + "]}]}\n")
        .messages(Code::AdviceAnswerBreaksRule);
  };
  check_contains(advice(1000), {"Answering \"low\""});
  CHECK_EQ(advice(1001), "");
}

TEST_CASE("a long list in a hover ends in a count of the rest") {
  const Fixture fixture(
      "//- 02-mechanics.md\n`clocks.d$0ay`\n//- clocks.json\n{\"day\": {\"unit\": \"h\", \"modes\": {" +
      copies_of(R"("m%": "paused")", 23) + "}}}\n");
  CHECK(fixture.hover().ends_with(": paused\n- and 3 more"));
}

}  // namespace opengdd::testing
