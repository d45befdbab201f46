#include "core/text/strings.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {
namespace {

void alter_game_file(MemoryFiles& files, const std::string& path, std::string_view from, std::string_view to) {
  std::string text = files.files_in("/game").at(path);
  files.put("/game/" + path, text.replace(text.find(from), from.size(), to));
}

nlohmann::json exported_records(MemoryFiles& files) {
  const CommandRun run = run_command(files, {"export", "--records", "game"});
  REQUIRE_MESSAGE(run.exit_code == 0, run.errors);
  return nlohmann::json::parse(run.output);
}

void check_export_fails(MemoryFiles& files, const std::string& format, std::initializer_list<std::string_view> words) {
  const CommandRun run = run_command(files, {"export", "--records", "--format", format, "game"});
  CHECK_EQ(run.exit_code, 1);
  CHECK(run.output.empty());
  check_contains(run.errors, words);
}

}  // namespace

TEST_CASE("records hold their chosen, guessed and pinned numbers, and no notes") {
  MemoryFiles files = disk_with_game();
  files.put("/game/collections/foes/_collection.json", R"({"record": {"speed": {"type": "number", "open": true}}})");
  files.put("/game/collections/foes/rat.json", R"({"speed": null, "_note": "quick"})");
  files.put("/game/collections/foes/owl.json", R"({"speed": 2})");
  files.put("/game/collections/foes/rock.json", "{}");
  files.put("/game/collections/free/a.json", R"({"b": [{"_c": 1, "d": true}]})");
  files.put("/game/direction.json", R"({"palette": {"sky": [{"dusk": "#102030"}, "#FFFFFF"]}})");
  alter_game_file(files, "tuning.json", R"("rules": {)",
                  R"("rules": {"r": "collections.foes.rat.speed == dash.speed / 2",)");
  const nlohmann::json data = exported_records(files);
  CHECK(
      data["collections"] ==
      R"({"foes": {"owl": {"speed": 2}, "rat": {"speed": 6}, "rock": {}}, "free": {"a": {"b": [{"d": true}]}}})"_json);
  CHECK(data["palettes"] == R"({"sky": {"colors": ["#102030", "#FFFFFF"], "named": {"dusk": "#102030"}}})"_json);
  check_contains(run_command(files, {"export", "--records", "--set", "collections.foes.owl.speed=9", "game"}).output,
                 {R"("owl": {"speed": 9})"});
}

TEST_CASE("a faulty palette holds the records back, and a faulty mood does not") {
  MemoryFiles files = disk_with_game();
  for (const char* text :
       {R"({"palette": {"sky": ["#12"]}})", R"({"palette": {"sky": ["#102030"]})", R"({"palete": {}})"}) {
    files.put("/game/direction.json", text);
    check_export_fails(files, "json", {"direction.json:1"});
    CHECK_EQ(run_command(files, {"export", "game"}).exit_code, 0);
  }
  files.put("/game/direction.json", R"({"palette": {"sky": ["#102030"]}, "mood": 3})");
  CHECK_EQ(exported_records(files)["palettes"].size(), 1);
}

TEST_CASE("what a language cannot hold or tell apart is an error") {
  MemoryFiles files = disk_with_game();
  const auto with_record = [&](const std::string& text) -> MemoryFiles& {
    files.put("/game/collections/foes/rat.json", text);
    return files;
  };
  check_export_fails(with_record(R"({"max_hp": 1, "max-hp": 2})"), "csharp",
                     {"`foes.max-hp`", "`foes.max_hp`", "`MaxHp`"});
  check_export_fails(with_record(R"({"a_b": {"c": {}}, "a": {"b": {}}})"), "ts", {"`FoesABGroup`"});
  check_export_fails(with_record(R"({"name": "a\u0000b"})"), "gdscript", {"collections.foes.rat", "Godot"});
  check_export_fails(with_record(R"({"far": [1e999]})"), "json", {"collections.foes.rat", "too large"});
  check_export_fails(with_record("{\"a\": " + std::string(70, '[') + std::string(70, ']') + '}'), "lua", {"64 levels"});
  alter_game_file(with_record("{}"), "tuning.json", R"("walk.speed")", R"("a.b_c": 1, "a_b.c": 2, "walk.speed")");
  check_export_fails(files, "gdscript", {"`a.b_c`", "`a_b.c`", "`A_B_C`"});
}

TEST_CASE("an enum's numbers stay when a record is added before the others") {
  MemoryFiles files = disk_with_game();
  files.put("/game/collections/foes/rat.json", "{}");
  const auto line_of_rat = [&] {
    const std::string code = run_command(files, {"export", "--records", "--format", "csharp", "game"}).output;
    return std::string(before(code.substr(code.find("    Rat = ")), '\n'));
  };
  const std::string first = line_of_rat();
  files.put("/game/collections/foes/ant.json", "{}");
  CHECK_EQ(line_of_rat(), first);
}

TEST_CASE("a new record never takes another's enum number") {
  MemoryFiles files = disk_with_game();
  // Their digests start with the same seven digits.
  files.put("/game/collections/foes/foe-15417.json", "{}");
  files.put("/game/collections/foes/foe-18101.json", "{}");
  check_export_fails(files, "csharp", {"`foe-15417`", "`foe-18101`", "same enum number"});
}

TEST_CASE("a field whose options are just true and false is a boolean, also in a list") {
  MemoryFiles files = disk_with_game();
  files.put("/game/collections/foes/_collection.json", R"({"record": {
    "flies": {"type": "string", "options": ["false", "true"]},
    "bites": {"type": "string", "options": ["true", "false", "maybe"]},
    "says": {"type": "string"},
    "drops": {"type": "list", "of": {"rare": {"type": "string", "options": ["true", "false"]}}}}})");
  files.put("/game/collections/foes/rat.json",
            R"({"flies": "false", "bites": "false", "says": "true", "drops": [{"rare": "true"}, {"rare": "false"}]})");
  CHECK(exported_records(files)["collections"]["foes"]["rat"] ==
        R"({"flies": false, "bites": "false", "says": "true", "drops": [{"rare": true}, {"rare": false}]})"_json);
}

TEST_CASE("-o takes its language from the name, and --check writes nothing") {
  MemoryFiles files = disk_with_game();
  const Lines write{"export", "game", "-o", "out/Numbers.LUA"};
  const Lines check{"export", "game", "-o", "out/Numbers.LUA", "--check"};
  check_contains(run_command(files, check).errors, {"is missing"});
  CHECK(run_command(files, write).output.empty());
  const Files good = files.files_in("/out");
  CHECK(good == Files{{"Numbers.LUA", run_command(files, {"export", "game", "--format", "lua"}).output}});

  const auto stamp = files.status_of("/out/Numbers.LUA")->stamp;
  CHECK_EQ(run_command(files, write).exit_code, 0);
  CHECK(files.status_of("/out/Numbers.LUA")->stamp == stamp);
  files.put("/out/Numbers.LUA", join(split(good.begin()->second, '\n'), "\r\n"));
  CHECK_EQ(run_command(files, check).exit_code, 0);

  files.put_all("/out", good);
  alter_game_file(files, "tuning.json", ": 12", ": 13");
  CHECK_EQ(run_command(files, check).exit_code, 1);
  files.read_only.insert("/out/Numbers.LUA");
  CHECK_EQ(run_command(files, write).exit_code, 2);
  files.read_only.clear();
  alter_game_file(files, "tuning.json", ": 13", ": 8");
  CHECK_EQ(run_command(files, write).exit_code, 1);
  CHECK(files.files_in("/out") == good);
}

TEST_CASE("nothing generated takes the place of the design") {
  MemoryFiles files = disk_with_game();
  const Files before = files.files_in("/game");
  for (const char* path : {"game/tuning.json", "game/Tuning.json", "game/new/../manifest.json", "game/02-mechanics.md",
                           "game/collections/foes/all.json", "game"}) {
    CHECK_EQ(run_command(files, {"export", "game", "-o", path}).exit_code, 2);
    CHECK_EQ(run_command(files, {"build-record", "game", "--builder", "Test data", "-o", path}).exit_code, 2);
  }
  CHECK(files.files_in("/game") == before);
  check_contains(run_command(files, {"export", "game", "--watch"}).errors, {"--watch needs -o FILE"});
}

TEST_CASE("--watch keeps the file current, and says once why it cannot") {
  MemoryFiles files = disk_with_game();
  const auto then = [&](std::string_view speed, const std::function<void()>& change) {
    files.while_waiting.emplace_back([&files, speed, change] {
      check_contains(files.files_in("/game").at("numbers.json"), {fmt::format("\"dash.speed\": {},", speed)});
      change();
    });
  };
  then("12", [&] { alter_game_file(files, "tuning.json", ": 12", ": 8"); });
  then("12", [&] { alter_game_file(files, "02-mechanics.md", "Walking", "Running"); });
  then("12", [&] { alter_game_file(files, "tuning.json", ": 8,", ": 15,"); });
  then("15", [&] { files.erase("/game/numbers.json"); });
  then("15", [&] {
    files.read_only.insert("/game/numbers.json");
    alter_game_file(files, "tuning.json", ": 15", ": 16");
  });
  then("15", [&] { files.read_only.clear(); });
  then("16", [&] { files.put("/game/collections/foes/rat.json", "{}"); });
  then("16", [] {});
  const CommandRun run = run_command(files, {"export", "game", "--records", "--watch", "-o", "game/numbers.json"});
  CHECK_EQ(run.exit_code, 0);
  check_contains(files.files_in("/game").at("numbers.json"), {R"("rat": {})"});
  check_contains(run.errors, {"dash-covers-the-gap", "cannot write"});
  CHECK_EQ(run.errors.find("dash-covers-the-gap"), run.errors.rfind("dash-covers-the-gap"));
}

TEST_CASE("an editor gets the export of its unsaved text, and hears when to ask again") {
  MemoryFiles files = disk_with_game();
  MemoryEditor editor(files, R"({"experimental": {"opengddDataChanged": true}})"_json);
  const auto export_to = [&](const std::string& name, const nlohmann::json& numbers = nlohmann::json::object()) {
    return editor.call("opengdd/export", {{"textDocument", {{"uri", MemoryEditor::uri("tuning.json")}}},
                                          {"target", MemoryEditor::uri(name)},
                                          {"numbers", numbers}})["result"];
  };
  editor.open("tuning.json");
  editor.take("opengdd/dataChanged");
  editor.replace("tuning.json", ": 12", ": 14");
  check_contains(export_to("a.gd")["text"], {"const DASH_SPEED = 14.0", "COLLECTIONS"});
  CHECK_EQ(editor.take("opengdd/dataChanged").size(), 1);
  check_contains(export_to("tuning.json")["refusal"], {"belongs to the design"});
  check_contains(export_to("a.txt")["refusal"], {"`.lua`"});

  editor.replace("tuning.json", R"("breath.refill": 3)", R"("breath.refill": null)");
  const nlohmann::json held = export_to("a.json");
  CHECK(held["text"].is_null());
  CHECK_EQ(held["problems"].size(), 1);
  CHECK_EQ(held["unguessed"][0]["key"], "breath.refill");
  check_contains(export_to("a.json", {{"breath.refill", "5"}})["text"], {R"("breath.refill": 5)"});
  CHECK(!files.status_of("/game/a.json"));
}

}  // namespace opengdd::testing
