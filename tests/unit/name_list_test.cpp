#include "core/index/name_list.hpp"

#include "tests/support/choices.hpp"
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

TEST_CASE("skipping through the names finds what trying each alone finds") {
  Choices choices = Choices::seeded(3, 200'000);
  const auto random_name = [&](const std::string& start) {
    std::string name = start;
    for (std::size_t letters = 3 + choices.below(4); letters > 0; --letters)
      name += choices.among(std::string_view("abBc.\xFF"));
    return name;
  };
  std::size_t found = 0;
  while (!choices.is_spent()) {
    // With the longer start, a name may be two slips away.
    const std::string start = choices.below(2) == 0 ? "" : "long.start";
    std::vector<std::string> names(60);
    for (std::string& name : names) name = random_name(start);
    const std::string typed = random_name(start);
    NameList near;
    for (const std::string& name : names) {
      if (!nearest_name({name}, typed).empty()) near.insert(name);
    }
    CHECK_EQ(nearest_of(names, typed), nearest_name(near, typed));
    found += near.size();
  }
  CHECK_GT(found, 500);
}

TEST_CASE("names are found by prefix in any letter case") {
  const NameList names{"bar", "DASH", "Dash.a", "dash.b", "gap"};
  CHECK_EQ(*first_with_prefix(names, "dash"), "DASH");
  CHECK_EQ(*first_with_prefix(names, "dash."), "Dash.a");
  CHECK(first_with_prefix(names, "z") == names.end());
}

}  // namespace opengdd::testing
