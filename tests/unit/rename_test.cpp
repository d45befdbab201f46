#include "core/model/rename/rename.hpp"
#include "core/format/kinds.hpp"
#include "core/ide/renaming.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/text/strings.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

void check_rename(std::string_view new_name, std::string_view before, std::string_view after) {
  Fixture fixture(before);
  fixture.apply(rename_at(fixture.package(), fixture.file(), fixture.offset(), new_name, FileMoves::Possible).value());
  check_files(fixture, after);
}

std::string refusal_of(std::string_view new_name, std::string_view files, FileMoves moves = FileMoves::Possible) {
  Fixture fixture(files);
  const auto change = rename_at(fixture.package(), fixture.file(), fixture.offset(), new_name, moves);
  return change ? "(not refused)" : change.error().reason;
}

/// The codes of the specification's findings, build records aside.
Lines verdict_codes(const Fixture& fixture) {
  Lines codes;
  for (const std::string& finding : fixture.findings()) {
    if (!finding.starts_with("BUILD_")) codes.emplace_back(before(finding, ' '));
  }
  return codes;
}

/// Where to put the cursor to rename the symbol: its first mention that a rename would pick it at.
std::optional<Occurrence> rename_handle(const Design& design, const Name& name) {
  for (const Occurrence& occurrence : occurrences_of(design, name)) {
    const auto picked = occurrence.span.empty() ? std::nullopt : part_at(*occurrence.file, occurrence.span.end);
    if (picked && picked->name == name) return occurrence;
  }
  return std::nullopt;
}

/// False when no mention of the name can hold the cursor.
bool check_round_trip(const Files& files, const Name& name) {
  Fixture fixture(files);
  const auto handle = rename_handle(fixture.package(), name);
  if (!handle) return false;
  const Lines codes = verdict_codes(fixture);
  const std::string old_part =
      prepare_rename(fixture.package(), *handle->file, handle->span.end, FileMoves::Possible).value()->current_name;
  const std::string part = old_part + (handle->is<names::Section>() ? " x" : "x");
  fixture.apply(rename_at(fixture.package(), *handle->file, handle->span.end, part, FileMoves::Possible).value());
  CHECK(fixture.files() != files);
  CHECK_EQ(verdict_codes(fixture), codes);
  CHECK_FALSE(exists(fixture.package(), name));

  const auto renamed = rename_handle(fixture.package(), with_own_part(name, part));
  REQUIRE(renamed.has_value());
  fixture.apply(rename_at(fixture.package(), *renamed->file, renamed->span.end, old_part, FileMoves::Possible).value());
  CHECK(fixture.files() == files);
  return true;
}

constexpr std::string_view kRenamedFoes = R"(
    //- 02-mechanics.md
    `collections.foes.b$0at.hp` and `collections.foes.rat`
    //- collections/foes/_collection.json
    { "record": { "hp": { "type": "integer" }, "eats": { "type": "link", "to": "foes" } } }
    //- collections/foes/bat.json
    { "hp": 2 }
    //- collections/foes/rat.json
    { "eats": "bat" }
)";

}  // namespace

TEST_CASE("a key is renamed wherever it is a whole name, and nowhere else") {
  check_rename("run.pace", R"(
    //- 05-build-plan.md
    `dash.sp$0eed`, `ranges.dash.speed`, `dash.speed_max`
    ```
    `dash.speed`
    ```
    # AT-1
    ```test
    { "given": ["at \"dash.speed\".", "not dash.speed_max, a/dash.speed or my.dash.speed"] }
    ```
    //- tuning.json
    { "values": { "dash.speed": 1 }, "ranges": { "dash.speed": [0, 2] }, "rules": { "a": "-dash\u002espeed < 0" } }
    //- direction.json
    { "timing": { "t": { "key": "dash.speed" } } }
    //- collections/foes/bat.json
    { "note": "Slower than dash.speed" }
  )",
               R"(
    //- 05-build-plan.md
    `run.pace`, `ranges.run.pace`, `dash.speed_max`
    ```
    `dash.speed`
    ```
    # AT-1
    ```test
    { "given": ["at \"run.pace\".", "not dash.speed_max, a/dash.speed or my.dash.speed"] }
    ```
    //- tuning.json
    { "values": { "run.pace": 1 }, "ranges": { "run.pace": [0, 2] }, "rules": { "a": "-run.pace < 0" } }
    //- direction.json
    { "timing": { "t": { "key": "run.pace" } } }
    //- collections/foes/bat.json
    { "note": "Slower than run.pace" }
  )");
}

TEST_CASE("a family is renamed in one step") {
  check_rename("trap.*", R"(
    //- tuning.json
    { "values": { "spike.h$0it": 1, "spike.big.hit": 2, "spikes.count": 3 }, "rules": { "a": "spike.hit < spike.big.hit" } }
  )",
               R"(
    //- tuning.json
    { "values": { "trap.hit": 1, "trap.big.hit": 2, "spikes.count": 3 }, "rules": { "a": "trap.hit < trap.big.hit" } }
  )");
}

TEST_CASE("a record moves on disk, and its links follow") {
  for (const std::string_view typed : {"moth", "collections.foes.moth"}) {
    check_rename(typed, kRenamedFoes, R"(
      //- 02-mechanics.md
      `collections.foes.moth.hp` and `collections.foes.rat`
      //- collections/foes/moth.json
      { "hp": 2 }
      //- collections/foes/rat.json
      { "eats": "moth" }
    )");
  }
}

TEST_CASE("moving a record or a collection in the editor updates what refers to it") {
  Fixture fixture(kRenamedFoes);
  const Change dragged =
      follow_move(fixture.package(), "collections/foes/bat.json", "collections/pets/bat.json").value();
  check_contains(text_after(fixture.package(), dragged, "02-mechanics.md"), {"`collections.pets.bat.hp`"});
  CHECK_FALSE(dragged.edits.contains("collections/foes/rat.json"));
  const Change record =
      follow_move(fixture.package(), "collections/foes/bat.json", "collections/foes/moth.json").value();
  CHECK(record.moves.empty());
  check_contains(text_after(fixture.package(), record, "collections/foes/rat.json"), {"\"moth\""});
  const Change folder = follow_move(fixture.package(), "collections/foes", "collections/pests").value();
  check_contains(text_after(fixture.package(), folder, "collections/foes/_collection.json"), {"\"to\": \"pests\""});
}

TEST_CASE("links, pictures and citations follow a chapter or a folder that is moved in the editor") {
  Fixture fixture(read_project_folder("examples/tower-rooms"));
  fixture.put("art/map.png", "x");
  fixture.put("06-notes.md", "[a](./02-mechanics.md#x) ![b](art/map.png) [c](art/) [d](art) [e](arts/map.png)\n");
  fixture.package().update();
  const auto after_moving = [&](const std::string& from, const std::string& to, const std::string& path) {
    return text_after(fixture.package(), follow_move(fixture.package(), from, to).value(), path);
  };
  check_contains(after_moving("02-mechanics.md", "02-play.md", "06-notes.md"), {"[a](./02-play.md#x)"});
  check_contains(after_moving("02-mechanics.md", "02-play.md", "contracts/bell-health.json"), {"\"02-play.md#"});
  check_contains(after_moving("art", "my art", "06-notes.md"),
                 {"![b](my%20art/map.png) [c](my%20art/) [d](my%20art) [e](arts/map.png)"});
  check_contains(after_moving("art", "my art", "direction.json"), {"\"my art/"});
}

TEST_CASE("an address in HTML follows a heading and a file") {
  check_rename("Bite", "//- 02-mechanics.md\n# Att$0acks\n<a href='#attacks'>it</a>\n",
               "//- 02-mechanics.md\n# Bite\n<a href='#bite'>it</a>\n");
  Fixture fixture("//- 02-mechanics.md\n<p><img width=9\n src=\"art/map.png\"></p>\n//- art/map.png\nx");
  fixture.apply(follow_move(fixture.package(), "art", "my art").value());
  check_contains(fixture.files()["02-mechanics.md"], {"src=\"my%20art/map.png\""});
}

TEST_CASE("one of two twin headings is renamed, and the links to both follow") {
  const std::string links = "[first](#attacks) [second](#attacks-1)\n";
  check_rename("Bite", "//- 02-mechanics.md\n# Att$0acks\n# Attacks\n" + links,
               "//- 02-mechanics.md\n# Bite\n# Attacks\n[first](#bite) [second](#attacks)\n");
  check_rename("Bite", "//- 02-mechanics.md\n# Attacks\n# Att$0acks\n" + links,
               "//- 02-mechanics.md\n# Attacks\n# Bite\n[first](#attacks) [second](#bite)\n");
  const std::string hidden = "//- 02-mechanics.md\n<!--\n# Attacks\n-->\n";
  check_rename("Bite", hidden + "# Att$0acks\n[it](#attacks)\n", hidden + "# Bite\n[it](#bite)\n");
}

TEST_CASE("a link to a heading follows the name in that heading") {
  check_rename("run.pace",
               "//- 02-mechanics.md\n# On `a.$0b`\n[see](#on-ab)\n//- tuning.json\n{\"values\": {\"a.b\": 1}}\n",
               "//- 02-mechanics.md\n# On `run.pace`\n[see](#on-runpace)\n");
}

TEST_CASE("a record is followed into a condition, and into links to its file") {
  constexpr std::string_view kFiles = R"(
    //- 02-mechanics.md
    `collections.foes.b$0at`, [file](./collections/foes/bat.json)
    //- collections/foes/_collection.json
    { "record": { "eats": { "type": "link", "to": "foes" }, "reach": { "type": "number", "when": { "row": { "eats": ["bat"] } } } } }
    //- collections/foes/bat.json
    { "eats": "bat", "reach": 2 }
  )";
  Fixture fixture(kFiles);
  fixture.apply(rename_at(fixture.package(), fixture.file(), fixture.offset(), "moth", FileMoves::Possible).value());
  fixture.apply(rename(fixture.package(), names::Collection{"foes"}, "pests").value());
  CHECK_EQ(fixture.findings(Severity::Advice), Lines{});
  check_contains(fixture.files()["02-mechanics.md"], {"(./collections/pests/moth.json)"});
  check_contains(fixture.files()["collections/pests/_collection.json"], {R"(["moth"])"});
}

TEST_CASE("a repeated member is renamed with the one that overrides it") {
  check_rename("life", "//- collections/foes/bat.json\n{\"hp\": 1, \"h$0p\": 2}\n",
               "//- collections/foes/bat.json\n{\"life\": 1, \"life\": 2}\n");
}

TEST_CASE("a name after an escape is renamed in its exact place") {
  const std::string lead = R"(//- clocks.json
{"day": {"unit": "hours", "modes": {"play": "running"}, "advances": ["runtime\u002e)";
  check_rename("dusk", lead + "ho$0ur\"]}}\n", lead + "dusk\"]}}\n");
}

TEST_CASE("a rename that would add a finding is refused, and leaves the index as it was") {
  // Whatever mentions the old name in a form that rename cannot follow would be left stale.
  Fixture fixture(
      "//- tuning.json\n{\"values\": {\"a.b$0\": 1}, \"rules\": {\"r\": \"1-a.b < 2\", \"s\": \"a.b > 0\"}}\n"
      "//- collections/foes/bat.json\n{\"note\": \"See dash.reach for this.\"}\n");
  const Files files = fixture.files();
  const auto refused = rename(fixture.package(), names::Key{"a.b"}, "dash.speed");
  REQUIRE_FALSE(refused.has_value());
  check_contains(refused.error().reason, {"collections/foes/bat.json: `dash.reach` names nothing"});
  CHECK(fixture.files() == files);
  CHECK_EQ(difference_from_fresh(fixture.package()), "");
}

TEST_CASE("only the edits in free text are doubtful") {
  Fixture fixture(
      "//- tuning.json\n{\"values\": {\"a.b\": 1}}\n//- 02-mechanics.md\n`a.b` and `2 * a.b`\n"
      "//- collections/foes/bat.json\n{\"note\": \"Twice a.b\"}\n");
  const Change change = rename(fixture.package(), names::Key{"a.b"}, "a.c").value();
  REQUIRE_EQ(change.doubtful.size(), 1);
  CHECK_EQ(change.doubtful.begin()->first, "collections/foes/bat.json");
  CHECK_EQ(change.edits.at("02-mechanics.md").size(), 2);
}

TEST_CASE("a mode tag keeps its letter case") {
  check_rename("siege", R"(
    //- 02-mechanics.md
    # One [RA$0ID]
    # Two [Raid]
    //- clocks.json
    { "day": { "unit": "hours", "modes": { "raid": "running" } } }
  )",
               R"(
    //- 02-mechanics.md
    # One [SIEGE]
    # Two [Siege]
    //- clocks.json
    { "day": { "unit": "hours", "modes": { "siege": "running" } } }
  )");
}

TEST_CASE("a rename that cannot be whole is refused, with the reason") {
  const std::string keys = "//- tuning.json\n{\"values\": {\"a.b$0\": 1, \"a.c\": 1, \"z.c\": 1}}\n";
  check_contains(refusal_of("a.c", keys), {"`a.c` is taken"});
  check_contains(refusal_of("z.*", keys), {"`z.c` is taken"});
  check_contains(refusal_of("speed", keys), {"two or more parts"});
  check_contains(refusal_of("runtime.b", keys), {"reserves"});
  check_contains(refusal_of("1.5e3", keys), {"as a number"});
  check_contains(refusal_of("a.d", keys + "//- personalization.json\n{\"questions\": [\n"),
                 {"personalization.json cannot be read"});
  check_contains(refusal_of("moth", kRenamedFoes, FileMoves::Impossible), {"collections/foes/bat.json", "move files"});
  check_contains(refusal_of("con", kRenamedFoes), {"Windows", "collections/foes/con.json"});
  check_contains(refusal_of("aux", "//- 02-mechanics.md\n`collections.fo$0es`\n//- collections/foes/rat.json\n{}\n"),
                 {"Windows", "collections/aux"});
  check_contains(refusal_of("Moth", kRenamedFoes), {"lowercase"});
  check_contains(refusal_of("a.b", "//- 02-mechanics.md\n`no.k$0ey`\n"), {"does not exist"});
}

TEST_CASE("a rename is refused while a chapter or a collection cannot be read") {
  for (const std::string& path : Lines{"06-more.md", "collections/foes"}) {
    Fixture fixture("//- tuning.json\n{\"values\": {\"a.b$0\": 1}}\n");
    const auto type = path.ends_with(".md") ? Entry::Type::File : Entry::Type::Folder;
    fixture.package().set_file(path, {.type = type, .failure = Failure{"permission denied"}});
    fixture.package().update();
    CHECK_FALSE(prepare_rename(fixture.package(), fixture.file(), fixture.offset(), FileMoves::Possible).has_value());
  }
}

TEST_CASE("renaming any name of any sample keeps its findings, and renaming it back restores every byte") {
  std::set<std::size_t> renamed_kinds;
  for (const auto& [folder, files] : sample_packages()) {
    Fixture fixture(files);
    std::set<std::pair<std::size_t, std::string>> seen;
    for (const auto& [path, file] : fixture.package().files()) {
      for (const Occurrence& occurrence : occurrences_in(*file, {0, file->text().size()})) {
        const Name& name = occurrence.name;
        const bool can_be_renamed = kind_of(name).naming().accepts != nullptr && exists(fixture.package(), name);
        if (!can_be_renamed || !seen.emplace(name.index(), full_id_of(name)).second) continue;
        const std::string label = folder + ": " + address_of(name);
        CAPTURE(label);
        if (check_round_trip(files, name)) renamed_kinds.insert(name.index());
      }
    }
  }
  CHECK_EQ(renamed_kinds.size(), 17);
}

}  // namespace opengdd::testing
