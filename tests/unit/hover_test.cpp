#include "core/ide/hover/hover.hpp"
#include "core/model/occurrences.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// The hover on `address`, cited in the `rooms` package.
std::string hover_in_rooms(const std::string& address, Markup markup = Markup::Plain, const Files& changes = {}) {
  Files files = read_project_folder("tests/conformance/bases/rooms");
  for (const auto& [path, text] : changes) files[path] = text;
  files["06-notes.md"] = "`" + address + "`\n";
  Fixture fixture(files);
  return hover_at(fixture.package(), *fixture.package().file("06-notes.md"), 2, markup).value_or(Hover()).text;
}

constexpr std::string_view kHoverTuning = R"(
    //- tuning.json
    { "values": { "dash.speed": 12, "dash.time": 0.25, "gap.width": 4 },
      "open": { "bar.refill": 3, "bar.delay": null },
      "ranges": { "dash.speed": [8, 20] },
      "rules": { "covers": "dash.speed * dash.time >= gap.width", "fast": "dash.speed > bar.refill",
                 "late": "bar.delay < dash.speed" } }
)";

std::string hover_in_prose(const std::string& line) {
  return Fixture(std::string(kHoverTuning) + "    //- 02-mechanics.md\n    " + line + "\n").hover();
}

}  // namespace

TEST_CASE("a number's hover gives its kind, its range, each rule's verdict and its citations") {
  check_contains(hover_in_prose("`dash.sp$0eed`, again `ranges.dash.speed`"),
                 {"dash.speed = 12", "Ranged", "8 to 20", "covers does not hold: 3 >= 4", "fast holds with the guesses",
                  "late waits for bar.delay", "Cited 2 times"});
  check_contains(hover_in_prose("`gap.wi$0dth`"), {"Decided", "Cited 1 time."});
  check_contains(hover_in_prose("`bar.re$0fill`"), {"≈ 3", "only a guess"});
  check_contains(hover_in_prose("`bar.de$0lay`"), {"no guess yet"});
}

TEST_CASE("a number's hover lists each of its rules once, in the order of the file") {
  const Fixture fixture(R"(//- tuning.json
{"values": {"a.$0b": 2}, "rules": {"late": "a.b * a.b > 1", "early": "a.b < 3"}}
)");
  check_contains(fixture.hover(), {"read it:\n\n- late holds: 4 > 1\n- early holds: 2 < 3\n\n"});
}

TEST_CASE("a rule's hover fills in its numbers and gives each side") {
  check_contains(hover_in_prose("`rules.co$0vers`"), {"dash.speed * dash.time >= gap.width\n12 * 0.25 >= 4\n3 >= 4"});
  check_contains(Fixture("//- tuning.json\n{\"values\": {}, \"rules\": {\"a\": \"1 $0+ 1 == 2\"}}\n").hover(),
                 {"holds", "2 == 2"});
}

TEST_CASE("prose, headings, fences and dangling citations have no hover") {
  for (const std::string& line : Lines{"Plain wo$0rds", "## Head$0ing", "`no.k$0ey`", "```\n    `dash.sp$0eed`"}) {
    CHECK_EQ(hover_in_prose(line), "");
  }
}

TEST_CASE("each kind of address has a hover of its own") {
  check_contains(hover_in_rooms("gold.start"), {"purse: lean sets 6", "fair sets 12 (the default)"});
  check_contains(hover_in_rooms("collections.raiders"), {"3 records", "health: integer, required"});
  check_contains(hover_in_rooms("collections.raiders.grub"), {"health: 2", "mass: 0.5"});
  check_contains(hover_in_rooms("collections.raiders.grub.bounty"), {"pins it to 1", "gold dropped"});
  check_contains(hover_in_rooms("collections.raiders.moth.bounty"), {"integer, open"});
  check_contains(hover_in_rooms("palette.cellar.soot"), {"#14101A"});
  check_contains(hover_in_rooms("palette.raiders.slime"), {"skin: #8FD14F"});
  check_contains(hover_in_rooms("clocks.raid_clock"), {"seconds", "raid: running"});
  check_contains(hover_in_rooms("runtime.raid_elapsed"), {"clocks.raid_clock advances it"});
  check_contains(hover_in_rooms("mood.snug-siege"), {"A warm pantry"});
}

TEST_CASE("a JSON field's hover is its line of the shape table") {
  check_contains(Fixture("//- clocks.json\n{\"day\": {\"un$0it\": \"hours\"}}\n").hover(),
                 {"required", "What the clock counts"});
  check_contains(Fixture("//- tuning.json\n{\"values\": {}, \"op$0en\": {}}\n").hover(), {"your guess"});
  check_contains(
      Fixture("//- 05-build-plan.md\n# AT-1\n```test\n{\"type\": \"general\", \"sc$0ope\": \"x\"}\n```\n").hover(),
      {"The cases"});
}

TEST_CASE("a package's text cannot become markup in a hover") {
  const Files trap{
      {"direction.json", R"({"pillars": {"calm": "# ![x](https://example.com/x.png) <b>`a`</b>\n\n---"}})"}};
  CHECK_EQ(hover_in_rooms("pillars.calm", Markup::Markdown, trap),
           "Direction entry `pillars.calm`\n\n"
           R"(\# !\[x\]\(https\://example.com/x.png) \<b\>\`a\`\</b\>  ---)");
}

TEST_CASE("every name in the samples that resolves has a hover") {
  for (const auto& [name, files] : sample_packages()) {
    Fixture fixture(files);
    for (const auto& [path, file] : fixture.package().files()) {
      for (const Occurrence& occurrence : occurrences_in(*file, {0, file->text().size()})) {
        if (!occurrence.use || !occurrence.resolves || occurrence.address.empty()) continue;
        const std::string symbol = full_id_of(occurrence.name);
        CHECK_MESSAGE(hover_at(fixture.package(), *file, occurrence.address.begin, Markup::Markdown).has_value(),
                      symbol);
      }
    }
  }
}

TEST_CASE("a number field's hover gives its spread, and where a record stands") {
  const auto hover_on = [](std::string_view marked) {
    std::string files = R"(//- 02-mechanics.md
`collections.foes.owl.bite`
//- collections/foes/_collection.json
{"record": {"bite": {"type": "number"}, "drops": {"type": "list", "of": {"n": {"type": "integer"}}}}}
//- collections/foes/bat.json
{"bite": 2, "drops": [{"n": 4}, {"n": 4}]}
//- collections/foes/rat.json
{"bite": 2.0}
//- collections/foes/owl.json
{"bite": 5}
//- collections/foes/ox.json
{"bite": 260}
//- collections/foes/moth.json
{}
)";
    return Fixture(files.insert(files.find(marked) + 1, "$0")).hover();
  };
  const std::string_view spread = "Across 4 records: least 2 (2 times), median 3.5, greatest 260 (ox).";
  check_contains(hover_on(R"("bite": {)"), {spread});
  check_contains(hover_on("bite`"), {spread, "This one is above 2 and below 1."});
  check_contains(hover_on(R"("bite": 260)"), {spread, "This one is the greatest."});
  check_contains(hover_on(R"("bite": 2.0)"), {"This one is the least, level with 1 other."});
  check_contains(hover_on(R"("n": {)"), {"Across 2 items: always 4."});
}

}  // namespace opengdd::testing
