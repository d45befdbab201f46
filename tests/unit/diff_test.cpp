#include "core/diff/compare.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// "name: before > after" for each difference, then "- text" for each of its citations.
Lines design_differences(const std::string& before, const std::string& after) {
  Fixture old(before);
  Fixture fresh(after);
  Lines lines;
  for (const Difference& difference : compare_designs(old.package(), fresh.package())) {
    lines.push_back(fmt::format("{}: {} > {}", difference.name.text, difference.before, difference.after));
    for (const Excerpt& citation : difference.citations) lines.push_back("- " + citation.text);
  }
  return lines;
}

Lines tuning_differences(const std::string& before, const std::string& after) {
  return design_differences("//- tuning.json\n" + before + "\n", "//- tuning.json\n" + after + "\n");
}

Lines prose_differences(const std::string& before, const std::string& after) {
  return design_differences("//- 02-mechanics.md\n" + before + "\n", "//- 02-mechanics.md\n" + after + "\n");
}

}  // namespace

TEST_CASE("a design does not differ from itself, and all of it differs from an empty one") {
  Fixture empty("//- 02-mechanics.md\n");
  for (const auto& package : sample_packages()) {
    CAPTURE(package.first);
    Fixture fixture(package.second);
    CHECK(check_comparable(fixture.package()).has_value());
    CHECK(compare_designs(fixture.package(), fixture.package()).empty());
    CHECK_FALSE(compare_designs(fixture.package(), empty.package()).empty());
  }
}

TEST_CASE("numbers and ranges are changed, added or removed") {
  CHECK_EQ(tuning_differences(R"({"values": {"a.b": 1, "a.c": 2, "a.d": 3}, "ranges": {"a.b": [0, 5], "a.d": [0, 5]}})",
                              R"({"values": {"a.b": 4, "a.e": "x"}, "open": {"a.c": 2}, "ranges": {"a.b": [0, 9]}})"),
           Lines{"a.b: 1 > 4", "a.c: 2 > open, guess 2", "a.e:  > \"x\"", "a.d: 3 > ", "a.b: 0 to 5 > 0 to 9",
                 "a.d: 0 to 5 > "});
}

TEST_CASE("a number shows without the noise of arithmetic, unless that is the difference") {
  CHECK_EQ(tuning_differences(R"({"values": {"a.b": 1.7999999999999998, "a.c": 0.30000000000000004}})",
                              R"({"values": {"a.b": 2, "a.c": 0.3}})"),
           Lines{"a.b: 1.8 > 2", "a.c: 0.30000000000000004 > 0.3"});
  const std::string path = "//- collections/foes/bat.json\n";
  CHECK_EQ(design_differences(path + "{\"hits\": [1.7999999999999998]}\n", path + "{\"hits\": [2]}\n"),
           Lines{"collections.foes.bat.hits: [1.8] > [2]"});
}

TEST_CASE("record fields are compared at any depth, apart from annotations") {
  const std::string path = "//- collections/foes/bat.json\n";
  CHECK_EQ(design_differences(path + R"({"hp": 1, "_note": "a", "drops": [{"n": 1}, {"n": 2}], "tags": ["a"]})" + "\n",
                              path + R"({"drops": [{"n": 1.0}, {"n": 3}], "_note": "b", "hp": 2})" + "\n"),
           Lines{"collections.foes.bat.drops[2].n: 2 > 3", "collections.foes.bat.hp: 1 > 2",
                 "collections.foes.bat.tags: [\"a\"] > "});
}

TEST_CASE("rules are removed, changed or newly false") {
  CHECK_EQ(tuning_differences(
               R"({"values": {"a.b": 1}, "rules": {"gone": "a.b > 0", "eased": "a.b < 2", "low": "a.b < 3",
                   "never": "a.b < 0"}})",
               R"({"values": {"a.b": 4}, "rules": {"eased": "a.b < 9", "low": "a.b < 3", "never": "a.b < 0"}})"),
           Lines{"a.b: 1 > 4", "eased: a.b < 2 > a.b < 9", "gone: a.b > 0 > ", "low:  > a.b = 4, which is not < 3"});
}

TEST_CASE("a changed number lists the sentences and tests that cite it") {
  const std::string chapters = R"(//- 02-mechanics.md
Walk. A dash, e.g. uphill, moves
at `a.b` or `a.b`. Rest.

| dash | `a.b * 2` |
//- 05-build-plan.md
### AT-1: A dash
```test
{"type": "scenario", "given": "a.b is set", "when": "x", "then": "it moves a.b tiles"}
```
//- tuning.json
)";
  CHECK_EQ(design_differences(chapters + "{\"values\": {\"a.b\": 1}}\n", chapters + "{\"values\": {\"a.b\": 2}}\n"),
           Lines{"a.b: 1 > 2", "- A dash, e.g. uphill, moves at `a.b` or `a.b`.", "- | dash | `a.b * 2` |",
                 "- AT-1: A dash"});
}

TEST_CASE("a passage is followed as its authority changes") {
  CHECK_EQ(prose_differences("Jump. It glows. It hums.", "Jump.\n\n> DELEGATED: It glows.\n> It hums."),
           Lines{"It glows. It hums.: Fixed > Delegated"});
  CHECK_EQ(prose_differences("> DELEGATED: The trail glows blue.", "The trail glows red."),
           Lines{"The trail glows red.: Delegated > Fixed"});
  CHECK_EQ(prose_differences("> PERSONALIZATION: a\n> Hats.\n> > DELEGATED: Brims.",
                             "> PERSONALIZATION: b\n> Hats.\n> > DELEGATED: Brims."),
           Lines{"Hats.: Personalization: a > Personalization: b"});
  CHECK_EQ(prose_differences("> DELEGATED: Music.", "> DELEGATED: Fonts."),
           Lines{"Fonts.:  > Delegated", "Music.: Delegated > "});
}

TEST_CASE("reformatting, moving and rewording are no change") {
  CHECK_EQ(tuning_differences(R"({"values": {"a.b": 0.50, "a.c": 1e1}, "rules": {"r": "a.b*2.0<=a.c"}})",
                              "{\"rules\": {\"r\": \"(a.b * 2) <= a.c\"},\r\n\"values\": {\"a.c\": 10, \"a.b\": 0.5}}"),
           Lines{});
  CHECK_EQ(prose_differences("Jump high.\n\n> DELEGATED: Pick the trail. Make it\n> bright.",
                             "Leap.\n//- 06-art.md\n> DELEGATED:\n> - Pick the *trail*.\n> - Make it very bright."),
           Lines{});
}

TEST_CASE("a package whose data cannot be read is not compared") {
  Fixture fixture("//- collections/foes/bat.json\n{\n\"hp\": 1,}\n");
  check_contains(check_comparable(fixture.package()).error().reason,
                 {"collections/foes/bat.json:2:", "trailing comma"});
}

}  // namespace opengdd::testing
