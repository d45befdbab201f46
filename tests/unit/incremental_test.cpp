
#include "core/text/strings.hpp"
#include "tests/support/feature_tour.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/support/random_editor.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// A package in which every key has a rule, a record and a paragraph of its own.
Files package_of_units(std::size_t count) {
  Files files = Fixture("//- 02-mechanics.md\n").files();
  Lines values;
  Lines rules;
  for (std::size_t unit = 0; unit < count; ++unit) {
    values.push_back(fmt::format(R"("unit{}.speed": 5)", unit));
    rules.push_back(fmt::format(R"("fast-{0}": "unit{0}.speed < collections.foes.foe-{0}.health")", unit));
    files["02-mechanics.md"] += fmt::format("Unit {0} moves at `unit{0}.speed` past `collections.foes`.\n\n", unit);
    files[fmt::format("collections/foes/foe-{}.json", unit)] = R"({"health": 10})";
  }
  files["collections/foes/_collection.json"] = R"({"record": {"health": {"type": "integer"}}})";
  files["tuning.json"] = "{\"values\": {\n" + join(values, ",\n") + "},\n\"rules\": {\n" + join(rules, ",\n") + "}}";
  return files;
}

/// How many checks run when `typed` goes in after `anchor`.
std::size_t checks_run_for(std::size_t units, const std::string& path, std::string_view anchor,
                           std::string_view typed) {
  Fixture fixture(package_of_units(units));
  REQUIRE_EQ(fixture.findings(), Lines{});
  const std::size_t offset = fixture.package().file(path)->text().find(anchor);
  REQUIRE_NE(offset, kNotFound);
  fixture.package().edit_file(path, Span::at(offset + anchor.size()), typed);
  return fixture.package().update();
}

}  // namespace

// EDIT_SEED and EDIT_STEPS choose another or a longer run.
TEST_CASE("after random edits, the index equals a fresh one") {
  const unsigned steps = number_from_environment("EDIT_STEPS", 150);
  unsigned seed = number_from_environment("EDIT_SEED", 1);
  std::map<std::string, Files> samples = sample_packages();
  samples["with formulas"] = read_project_folder("examples/emberdeep");
  for (const auto& sample : samples) {
    Choices choices = Choices::seeded(seed++, std::size_t{steps} * 64);
    RandomEditor editor(sample.second, choices);
    for (unsigned step = 0; step < steps; ++step) {
      editor.step();
      const auto [file, offset] = editor.cursor();
      std::string fault = fault_of_features_at(editor.package(), file, offset);
      fault += difference_from_fresh(editor.package());
      const auto latest = std::span(editor.history()).last(std::min<std::size_t>(editor.history().size(), 12));
      REQUIRE_MESSAGE(fault.empty(), sample.first, ", step ", step, ": ", fault, "\nafter:\n", join(latest, "\n"));
    }
  }
}

TEST_CASE("an index that has not been updated differs from a fresh one") {
  Fixture fixture(package_of_units(3));
  fixture.package().edit_file("tuning.json", Span::at(fixture.files()["tuning.json"].find('5'), 1), "6");
  CHECK_NE(difference_from_fresh(fixture.package()), "");
  fixture.package().update();
  CHECK_EQ(difference_from_fresh(fixture.package()), "");
}

TEST_CASE("an edit costs what it touches, whatever the size of the package") {
  struct Keystroke {
    std::string path;
    std::string_view anchor;
    std::string_view typed;
  };
  for (const Keystroke& keystroke : std::vector<Keystroke>{
           {"02-mechanics.md", "Unit 7 mo", "x"},
           {"02-mechanics.md", "`unit7.speed", "x"},
           {"02-mechanics.md", "", "A new paragraph.\n\n"},
           {"tuning.json", "", "\n"},
           {"tuning.json", R"("unit7.speed": 5)", "9"},
           {"tuning.json", R"("unit7.speed)", "x"},
           {"tuning.json", R"("unit7.speed": 5,)", "\n\"half."},
           {"tuning.json", R"("unit7.speed < )", "2 * "},
           {"collections/foes/foe-7.json", "10", "0"},
           {"collections/foes/foe-7.json", "health", "x"},
       }) {
    INFO(keystroke.path, " after ", keystroke.anchor);
    const std::size_t small = checks_run_for(10, keystroke.path, keystroke.anchor, keystroke.typed);
    CHECK_EQ(checks_run_for(60, keystroke.path, keystroke.anchor, keystroke.typed), small);
    CHECK_GT(small, 0);
    CHECK_LT(small, 30);
  }
}

TEST_CASE("setting a file to the text it has runs no check") {
  Fixture fixture(package_of_units(3));
  for (const auto& [path, text] : fixture.files()) fixture.put(path, text);
  CHECK_EQ(fixture.package().update(), 0);
}

TEST_CASE("a finding follows its text when lines are typed above it") {
  Fixture fixture("//- 02-mechanics.md\nFirst.\n\nThen `no.key`.\n");
  fixture.package().edit_file("02-mechanics.md", Span::at(0), "# Title\n\nMore.\n\n");
  fixture.package().update();
  CHECK_EQ(fixture.findings(), Lines{"PROSE_CITATION_DANGLING no.key"});
}

TEST_CASE("a name that is typed and taken back leaves no symbol behind") {
  Fixture fixture(package_of_units(3));
  Package& package = fixture.package();
  const std::size_t symbols = package.graph().symbol_count();
  package.edit_file("02-mechanics.md", Span::at(0), "`brand.new` ");
  package.update();
  CHECK_GT(package.graph().symbol_count(), symbols);
  package.edit_file("02-mechanics.md", {0, 12}, "");
  package.update();
  CHECK_EQ(package.graph().symbol_count(), symbols);
}

TEST_CASE("the changed files are those whose text or findings changed") {
  Fixture fixture("//- 06-more.md\n`new.key`\n");
  Package& package = fixture.package();
  package.take_changed_files();
  fixture.put("tuning.json", R"({"values": {"new.key": 1}})");
  package.update();
  CHECK(package.take_changed_files() == std::set<std::string>{"06-more.md", "tuning.json"});
  CHECK(package.take_changed_files().empty());
}

}  // namespace opengdd::testing
