#include "core/index/name_list.hpp"

#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("the nearest name is one slip away, or two for a long name") {
  const NameList names{"a.b", "dash.cooldown", "dash.cost", "dash.speed", "Gap.width", "wall.grip_seconds"};
  for (const auto& slip : std::map<std::string_view, std::string_view>{
           {"dash.sped", "dash.speed"},
           {"dash.speeed", "dash.speed"},
           {"bash.cost", "dash.cost"},
           {"dash.cooldwon", "dash.cooldown"},
           {"wal.grip_second", "wall.grip_seconds"},
           {"gap.WIDTH", "Gap.width"},
           {"A.B", "a.b"},
           {"a.c", ""},
           {"dash.spd", ""},
           {"dash.speed", ""},
           {"", ""},
       }) {
    CHECK_EQ(nearest_name(names, slip.first), slip.second);
  }
}

TEST_CASE("a closer name beats an earlier one") {
  CHECK_EQ(nearest_name({"enemy.armour_a1", "enemy.armour_b2"}, "enemy.armour_b3"), "enemy.armour_b2");
}

TEST_CASE("names are found by prefix in any letter case") {
  const NameList names{"bar", "DASH", "Dash.a", "dash.b", "gap"};
  CHECK_EQ(*first_with_prefix(names, "dash"), "DASH");
  CHECK_EQ(*first_with_prefix(names, "dash."), "Dash.a");
  CHECK(first_with_prefix(names, "z") == names.end());
}

}  // namespace opengdd::testing
