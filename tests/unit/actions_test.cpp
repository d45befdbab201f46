#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("the near name is preferred, and creating the value stays on offer") {
  const Fixture fixture(
      "//- tuning.json\n{\"values\": {\"dash.cooldown\": 1}}\n//- 02-mechanics.md\n`dash.cool$0dwon`\n");
  CHECK_EQ(fixture.action_titles(), Lines{"Change to `dash.cooldown`", "Create missing value `dash.cooldwon`",
                                          "Create open number `dash.cooldwon`", "Remove backticks"});
  CHECK_EQ(std::ranges::count_if(fixture.actions(), &Action::is_preferred), 1);
  CHECK(fixture.actions().front().is_preferred);
}

TEST_CASE("retired spellings become current ones") {
  CHECK_EQ(fixed_tuning("Change to", "{\"values\":{}}", "`state:num$0ber:gold`"), "{\"values\":{}}\n`runtime.gold`\n");
  CHECK_EQ(fixed_tuning("Change to", "{\"values\":{}}", "`constraints.thresholds.in$0k`"),
           "{\"values\":{}}\n`contrast.ink`\n");
}

TEST_CASE("slips in JSON and in rules are mended") {
  const std::string mended = "{\"values\": {\"a.b\": 0.5}}\n\n";
  CHECK_EQ(fixed_tuning("Remove the trailing comma", R"({"values": {"a.b": 0.5$0,}})"), mended);
  CHECK_EQ(fixed_tuning("Write the number 0.5", R"({"values": {"a.b": "0$0.5"}})"), mended);
  CHECK_EQ(fixed_tuning("Use a decimal point", R"({"values": {"a.b": 0$0,5}})"), mended);
  CHECK_EQ(fixed_tuning("Use straight", R"({"values": {“a$0.b”: 0.5}})"), mended);
  check_contains(fixed_tuning("Put spaces", R"({"values": {"a.b": 2}, "rules": {"r": "a.b$0-1 > 0"}})"),
                 {"a.b - 1 > 0"});
}

TEST_CASE("a line's fixes are offered anywhere on it, after what the cursor is on") {
  CHECK_EQ(Fixture("//- 02-mechanics.md\nIt ri$0ses `flap.lift`.\n").action_titles().at(0),
           "Create missing value `flap.lift`");
  CHECK_EQ(Fixture("//- 02-mechanics.md\n`flap.lift` for $06 flaps.\n").action_titles().at(0),
           "Extract to tuning value `mechanics.flaps`");
}

}  // namespace opengdd::testing
