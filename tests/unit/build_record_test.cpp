#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

struct BuiltLantern : Fixture {
  BuiltLantern() : Fixture(read_project_folder("tests/conformance/bases/lantern")) {}
};

}  // namespace

TEST_CASE_FIXTURE(BuiltLantern, "a build record in a package follows edits to the design") {
  CHECK_EQ(findings(), Lines{});
  SUBCASE("a decided number") {
    replace_in(*this, "tuning.json", "240", "250");
    CHECK_EQ(findings(), Lines{"BUILD_TUNING_VALUE 240"});
  }
  SUBCASE("a new test") {
    replace_in(*this, "05-build-plan.md", "### AT-4",
               "### AT-3\n```test\n{\"type\": \"general\", \"scope\": \"s\", \"holds\": \"h\"}\n```\n### AT-4");
    CHECK_EQ(findings(), Lines{"BUILD_ACCEPTANCE_TOTAL 12"});
  }
  SUBCASE("a row that generates one test fewer") {
    replace_in(*this, "contracts/lamp-oil.json", "\"flask\",\n        \"amount\": 45,\n        \"uses\": 3,",
               R"("pump", "amount": 45,)");
    CHECK_EQ(findings(), Lines{"BUILD_ACCEPTANCE_TOTAL 12"});
  }
  SUBCASE("an open field that comes to apply") {
    replace_in(*this, "collections/boats/skiff.json", "2", R"(2, "crew": 1)");
    check_contains(messages(Code::BuildTuningKeys), {"collections.boats.skiff.crew"});
  }
  SUBCASE("an option's number") {
    replace_in(*this, "personalization.json", "0.8", "0.7");
    check_contains(messages(Code::BuildTuningValue), {"the answer to `weather` makes it 0.7"});
  }
  SUBCASE("a rule over a decided record field") {
    replace_in(*this, "tuning.json", "* 8", "* collections.boats.trawler.catch * 2");
    CHECK_EQ(
        findings(),
        Lines{"BUILD_TUNING_RULE 20",
              "TUNING_RULE_FAILED boat.gap_seconds * collections.boats.trawler.catch * 2 <= night.length_seconds"});
  }
}

TEST_CASE_FIXTURE(BuiltLantern, "a build does not conform to a rule by way of a file that does not parse") {
  replace_in(*this, "tuning.json", "* 8", "* collections.boats.trawler.catch * 2");
  SUBCASE("the record") {
    replace_in(*this, "collections/boats/trawler.json", ",", ",,");
    check_contains(messages(Code::BuildTuningRule), {"trawler.json, which is not valid JSON"});
  }
  SUBCASE("its schema") {
    replace_in(*this, "collections/boats/_collection.json", ",", ",,");
    check_contains(messages(Code::BuildTuningRule), {"does not hold"});
  }
}

TEST_CASE_FIXTURE(BuiltLantern, "a slip in another file does not flood the build record") {
  for (const char* path :
       {"tuning.json", "personalization.json", "contracts/night-log.json", "collections/boats/trawler.json"}) {
    replace_in(*this, path, ",", ",,");
    CHECK_MESSAGE(findings().size() == 1, path);
    replace_in(*this, path, ",,", ",");
  }
}

}  // namespace opengdd::testing
