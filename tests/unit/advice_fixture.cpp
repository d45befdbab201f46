#include "tests/unit/advice_fixture.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd::testing {

Fixture prose_fixture(const std::string& prose) {
  return Fixture(R"(//- tuning.json
{"values": {"spike.damage": 3, "spike.cost": 5, "spike.x": 0, "foe.bat.max_hp": 9},
 "rules": {"spike-hurts": "spike.damage > 0"}}
//- 02-mechanics.md
)" + prose + "\n");
}

std::string test_saying(const std::string& then) {
  return "//- 05-build-plan.md\n### AT-1: A hit\n```test\n" +
         (R"({"type": "scenario", "given": "a foe", "when": "it steps", "then": [")" + then) + "\"]}\n```";
}

Lines advice_in(const Fixture& fixture) {
  Lines lines = fixture.findings(Severity::Advice);
  std::erase_if(lines, [](const std::string& line) {
    return !is_one_of(before(line, ' '),
                      {"ADVICE_NOT_A_CHAPTER", "ADVICE_BROKEN_LINK", "ADVICE_NEAR_CITATION", "ADVICE_STALE_NAME",
                       "ADVICE_NEAR_TAG", "ADVICE_DUPLICATE_KEY", "ADVICE_NEAR_TEST", "ADVICE_MERGE_CONFLICT"});
  });
  return lines;
}

Lines advice_on(const std::string& prose) { return advice_in(prose_fixture(prose)); }

void apply_preferred_fix(Fixture& fixture) {
  const std::vector<Action> actions = fixture.actions();
  REQUIRE_FALSE(actions.empty());
  fixture.apply(actions.front().change);
}

std::string mended(const std::string& prose) {
  CAPTURE(prose);
  Fixture fixture = prose_fixture(prose);
  const File& chapter = *fixture.package().file("02-mechanics.md");
  const std::vector<Action> actions = actions_at(fixture.package(), chapter, {0, chapter.text().size()});
  REQUIRE_FALSE(actions.empty());
  fixture.apply(actions.front().change);
  CHECK_EQ(advice_in(fixture), Lines{});
  return std::string(trim(chapter.text()));
}

std::string mended_tuning(const std::string& text) {
  CAPTURE(text);
  Fixture fixture("//- tuning.json\n" + text + "\n");
  apply_preferred_fix(fixture);
  CHECK_EQ(fixture.findings(), Lines{});
  return std::string(before_last(fixture.files().at("tuning.json"), '\n'));
}

}  // namespace opengdd::testing
