#include "core/model/chapters.hpp"
#include "core/model/tests.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// Each line of `outline` is a heading. Gives "name: stage" for each test.
Lines stages_in(std::initializer_list<std::string_view> outline) {
  std::string plan = "//- 05-build-plan.md\n";
  for (const std::string_view heading : outline) {
    plan.append(heading).append("\n\n");
    if (contains(heading, "AT-"))
      plan += "```test\n{\"type\": \"general\", \"scope\": \"a\", \"holds\": \"b\"}\n```\n\n";
  }
  const Fixture fixture(plan);
  Lines lines;
  for (const Test& test : tests_of(fixture.package())) {
    CHECK(test.body["holds"].text() == "b");
    lines.push_back(fmt::format("{}: {}", test.name, test.stage));
  }
  return lines;
}

Lines passages_in(const std::string& chapter) {
  const Fixture fixture("//- 02-mechanics.md\n" + chapter);
  Lines lines;
  for (const Passage& passage : passages_of(fixture.package()))
    lines.push_back(fmt::format("{} {}: {}", word_of(passage.tag), passage.id, passage.text));
  return lines;
}

}  // namespace

TEST_CASE("tests come in the plan's order, each with the stage that it stands in") {
  CHECK(stages_in({"# Plan", "## Stage 1: tests", "### Art", "### AT-02: x", "## AT-9", "## Rain", "### Checkpoints",
                   "#### AT-10", "### AT-10", "## Acceptance tests", "### AT-11"}) ==
        Lines{"AT-2: Stage 1: tests", "AT-9: Stage 1: tests", "AT-10: Rain", "AT-11: "});
  CHECK(stages_in({"# Fox", "## AT-1"}) == Lines{"AT-1: "});
}

TEST_CASE("a passage is its tag's blockquote") {
  CHECK(passages_in("> DELEGATED: The mist.\n>\n> - thin\n>   - grey\nFixed.\n\n> A quote.\n") ==
        Lines{"DELEGATED : The mist.\n\n- thin\n  - grey"});
  CHECK(passages_in("> RULESET: two (initial)\r\n> Guards.\r\n> > PERSONALIZATION: tone Loud.\r\n> After.\r\n") ==
        Lines{"RULESET two: Guards.\n> PERSONALIZATION: tone Loud.\nAfter.", "PERSONALIZATION tone: Loud."});
  CHECK(passages_in("> DELEGATED: One.\n> DELEGATED: Two.\n\n```\n> DELEGATED: No.\n```\n") ==
        Lines{"DELEGATED : One.", "DELEGATED : Two."});
}

}  // namespace opengdd::testing
