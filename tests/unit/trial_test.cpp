#include "core/model/edits/trial.hpp"

#include <stdexcept>

#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("a trial edit is taken back, also when its inspection throws") {
  Fixture fixture("//- tuning.json\n{\"values\": {\"a.b\": 1}}\n//- 02-mechanics.md\n`a.b`\n");
  Package& package = fixture.package();
  const Files before = fixture.files();
  Change change = Change::of("02-mechanics.md", {{3, 4}, "c"});
  change.new_files["06-notes.md"] = "Notes.\n";
  const auto inspect = [&] {
    CHECK(package.file("06-notes.md") != nullptr);
    throw std::runtime_error("cancelled");
  };
  for (int turn = 0; turn < 2; ++turn) {
    package.take_changed_files();
    package.put_back_changed_files({"manifest.json"});
    CHECK_THROWS_AS(first_regression_from(package, change, inspect), std::runtime_error);
    CHECK(fixture.files() == before);
    CHECK_EQ(fixture.findings(), Lines{});
    CHECK(package.take_changed_files().contains("manifest.json"));
    CHECK(first_regression_from(package, change).value_or(Regression()).code == Code::ProseCitationDangling);
  }
}

TEST_CASE("a draft composes its changes into one") {
  Fixture fixture("//- 02-mechanics.md\none two\n//- notes.md\nabc\n");
  const Files before = fixture.files();
  Change all;
  {
    Draft draft(fixture.package());
    draft.make({.new_files = {{"new.md", "x\n"}}, .moves = {{"notes.md", "06-notes.md"}}});
    draft.make(Change::of("02-mechanics.md", {{0, 3}, "1"}).add("06-notes.md", {{0, 1}, "A"}));
    draft.make(Change::of("02-mechanics.md", {{0, 1}, "one"}).add("new.md", {{0, 1}, "y"}));
    draft.make({.moves = {{"06-notes.md", "07-notes.md"}, {"new.md", "08-new.md"}}});
    all = draft.finish_with(Change::of("07-notes.md", {{1, 2}, "B"})).value();
  }
  CHECK(fixture.files() == before);
  CHECK(all == Change{.edits = {{"notes.md", {{{0, 2}, "AB"}}}},
                      .new_files = {{"08-new.md", "y\n"}},
                      .moves = {{"notes.md", "07-notes.md"}}});
}

}  // namespace opengdd::testing
