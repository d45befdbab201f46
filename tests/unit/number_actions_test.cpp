#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("a value moves into its range, or the range widens") {
  const std::string tuning = R"({"values": {"a.b": 2$05}, "ranges": {"a.b": [1.0, 20.0]}})";
  check_contains(fixed_tuning("Move `a.b` into", tuning), {R"({"a.b": 20.0})", "[1.0, 20.0]"});
  check_contains(fixed_tuning("Widen", tuning), {R"({"a.b": 25})", "[1.0, 25]"});
}

TEST_CASE("a number moves between values and open, gains a range, or goes") {
  const std::string tuning = R"({"values": {"a.$0b": 0.60, "a.c": 5}, "open": {"a.d": null}})";
  CHECK_EQ(fixed_tuning("Leave `a.b`", tuning),
           "{\"values\": {\"a.c\": 5}, \"open\": {\"a.d\": null, \"a.b\": 0.60}}\n\n");
  check_contains(fixed_tuning("Add a range", tuning), {R"("ranges": { "a.b": [0.3, 1.2] })"});
  CHECK_EQ(fixed_tuning("Decide", R"({"values": {}, "open": {"a.d": null}})", "`a.$0d`"),
           "{\"values\": { \"a.d\": 0 }, \"open\": {}}\n`a.d`\n");
  CHECK_EQ(fixed_tuning("Remove `a.b`", R"({"values": {"a.c": 5, "a.$0b": 1}, "ranges": {"a.b": [0, 2]}})"),
           "{\"values\": {\"a.c\": 5}, \"ranges\": {}}\n\n");
}

}  // namespace opengdd::testing
