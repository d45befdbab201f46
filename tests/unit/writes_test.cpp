#include <utility>

#include "core/model/edits/record_edits.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/change_writes.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/paths.hpp"
#include "server/workspace/write_lock.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {
namespace {

constexpr std::int32_t kFirstWriter = 7;

/// With a step of every kind.
std::vector<FileStep> mixed_steps() {
  return {{FileStep::Kind::Create, "deep/er/new", "", "N"},   {FileStep::Kind::Replace, "a", "1", "one"},
          {FileStep::Kind::Replace, "foes/rat", "4", "four"}, {FileStep::Kind::Remove, "b", "2"},
          {FileStep::Kind::Move, "c", "", "other/d"},         {FileStep::Kind::Move, "foes", "", "beasts"}};
}

MemoryFiles disk_before_steps() {
  MemoryFiles files;
  files.put_all("/p", {{"a", "1"}, {"b", "2"}, {"c", "3"}, {"foes/rat", "4"}});
  files.process = kFirstWriter;
  return files;
}

Files files_after_steps() { return {{"a", "one"}, {"beasts/rat", "four"}, {"deep/er/new", "N"}, {"other/d", "3"}}; }

bool is_same_disk(const MemoryFiles& a, const MemoryFiles& b) {
  return a.paths() == b.paths() && a.files_in("/") == b.files_in("/");
}

/// The disk as a kill would leave it at each point of `work`, and as the next process finds it.
std::vector<MemoryFiles> disks_after_kills(MemoryFiles& files, const std::function<void()>& work) {
  std::vector<MemoryFiles> disks;
  files.before_change = [&] {
    MemoryFiles& disk = disks.emplace_back(files);
    disk.before_change = MemoryFiles().before_change;
    disk.holds_signals = false;
    ++disk.process;
    return Result<>();
  };
  work();
  files.before_change = MemoryFiles().before_change;
  return disks;
}

/// Killed when `a` has been replaced, and `b` is yet to go.
MemoryFiles disk_half_changed() {
  MemoryFiles files = disk_before_steps();
  for (const MemoryFiles& disk : disks_after_kills(files, [&] { CHECK(write_steps(files, "/p", mixed_steps())); })) {
    if (disk.files_in("/p").at("a") == "one") return disk;
  }
  return files;
}

std::string reason_of_write(const Result<>& outcome) { return outcome ? "" : outcome.error().reason; }

}  // namespace

TEST_CASE("after a kill at any point, also of the recovery, the change is whole or gone") {
  MemoryFiles done = disk_before_steps();
  auto disks = disks_after_kills(done, [&] { CHECK(write_steps(done, "/p", mixed_steps())); });
  REQUIRE(done.files_in("/p") == files_after_steps());
  int undone = 0;
  for (MemoryFiles& disk : disks) {
    auto killed_again = disks_after_kills(disk, [&] { undone += await_writers(disk, "/p").value() ? 1 : 0; });
    CHECK((is_same_disk(disk, disk_before_steps()) || is_same_disk(disk, done)));
    for (MemoryFiles& again : killed_again) {
      CHECK(await_writers(again, "/p"));
      CHECK(is_same_disk(again, disk));
    }
    if (!is_same_disk(disk, done)) CHECK(write_steps(disk, "/p", mixed_steps()));
    CHECK(is_same_disk(disk, done));
  }
  CHECK_GT(undone, 10);
}

TEST_CASE("a failure at any point leaves every file and folder as it was") {
  for (int failing = 1;; ++failing) {
    MemoryFiles files = disk_before_steps();
    int count = 0;
    files.before_change = [&] {
      CHECK(files.holds_signals);
      return ++count == failing ? Result<>(Failure{"the disk is full"}) : Result<>();
    };
    const auto outcome = write_steps(files, "/p", mixed_steps());
    CHECK_FALSE(files.holds_signals);
    if (outcome) {
      CHECK(await_writers(files, "/p"));
      CHECK(files.files_in("/p") == files_after_steps());
    } else {
      check_contains(outcome.error().reason, {"/p", "the disk is full"});
      CHECK(is_same_disk(files, disk_before_steps()));
    }
    if (count < failing) break;
  }
}

TEST_CASE("a file that is saved at any point of a write is kept") {
  for (int saving = 1;; ++saving) {
    MemoryFiles files = disk_before_steps();
    int count = 0;
    bool is_saved = false;
    files.before_change = [&] {
      // Only between the last look at `b` and its removal can a save be missed, so the save comes earlier.
      if (++count == saving && files.files_in("/p").at("a") == "1") {
        files.put("/p/b", "saved");
        is_saved = true;
      }
      return Result<>();
    };
    const auto outcome = write_steps(files, "/p", mixed_steps());
    if (!is_saved) break;
    check_contains(reason_of_write(outcome), {"/p/b", "changed since it was read"});
    CHECK(files.files_in("/p") == Files{{"a", "1"}, {"b", "saved"}, {"c", "3"}, {"foes/rat", "4"}});
  }
}

TEST_CASE("recovery keeps what was saved after the kill") {
  MemoryFiles files = disk_half_changed();
  files.put("/p/a", "saved");
  CHECK(await_writers(files, "/p").value());
  CHECK(files.files_in("/p") == Files{{"a", "saved"}, {"b", "2"}, {"c", "3"}, {"foes/rat", "4"}});
  CHECK_FALSE(await_writers(files, "/p").value());
}

TEST_CASE("a read-only file is not replaced, removed or moved, and a name that is taken is not used") {
  for (const char* path : {"/p/a", "/p/b", "/p/c", "/p/foes/rat"}) {
    MemoryFiles files = disk_before_steps();
    files.read_only.insert(path);
    check_contains(reason_of_write(write_steps(files, "/p", mixed_steps())), {path, "read-only"});
    CHECK(is_same_disk(files, disk_before_steps()));
  }
  for (const char* path : {"/p/deep/er/new", "/p/other/d", "/p/beasts/owl"}) {
    MemoryFiles files = disk_before_steps();
    files.put(path, "mine");
    const MemoryFiles before = files;
    check_contains(reason_of_write(write_steps(files, "/p", mixed_steps())), {"is taken"});
    CHECK(is_same_disk(files, before));
  }
}

TEST_CASE("a command waits for one that is at work, and takes over from one that stands still") {
  MemoryFiles files = disk_half_changed();
  files.running.insert(kFirstWriter);
  const std::string theirs = join_path("/p", work_folder_name(kFirstWriter));
  int pauses = 0;
  SUBCASE("at work") {
    files.while_paused = [&] {
      CHECK_FALSE(files.holds_signals);
      ++pauses < 1000 ? files.put(theirs + "/progress", "") : files.erase(theirs);
    };
    CHECK_FALSE(await_writers(files, "/p").value());
    CHECK_EQ(pauses, 1000);
    CHECK_EQ(files.files_in("/p").at("a"), "one");
  }
  SUBCASE("standing still") {
    CHECK(await_writers(files, "/p").value());
    CHECK(is_same_disk(files, disk_before_steps()));
    Journal woken(files, "/p", theirs);
    CHECK_FALSE(woken.perform({FileStep::Kind::Remove, "b", "2"}, 0));
    CHECK_FALSE(woken.commit());
  }
}

TEST_CASE("of two commands that ask for the lock at once, one gives way") {
  MemoryFiles files = disk_before_steps();
  const std::string theirs = join_path("/p", work_folder_name(9));
  files.running.insert(9);
  bool has_met = false;
  files.before_change = [&] {
    if (!std::exchange(has_met, true)) files.put(theirs + "/.gitignore", "*\n");
    return Result<>();
  };
  files.while_paused = [&] {
    CHECK_EQ(files.files_in("/p").at("a"), "1");
    files.erase(theirs);
  };
  CHECK(write_steps(files, "/p", mixed_steps()));
  CHECK(files.files_in("/p") == files_after_steps());
}

TEST_CASE("a journal that came with a package leads nowhere else") {
  for (const std::string path : {"../outside", "/outside", ".git/config", "x/../../outside", ""}) {
    for (const std::string& step :
         {fmt::format("r{}:{}4:evil4:mine", path.size(), path), fmt::format("m{}:{}0:1:a", path.size(), path),
          fmt::format("m1:z0:{}:{}", path.size(), path), std::string("r99999999999999999999:")}) {
      MemoryFiles files = disk_before_steps();
      files.put_all("/", {{"outside", "mine"}, {"p/.git/config", "mine"}});
      files.put(join_path("/p", work_folder_name(kFirstWriter)) + "/journal", step);
      const MemoryFiles before = files;
      CHECK_FALSE(await_writers(files, "/p"));
      CHECK(is_same_disk(files, before));
    }
  }
}

TEST_CASE("a change is written with its moves, and keeps a byte order mark") {
  MemoryFiles files = disk_with_game();
  files.put_all("/game/collections/foes", {{"rat.json", "\xEF\xBB\xBF{}"}, {"bat.json", "{}"}});
  const PackageFolder folder(files, "/game", Reach::Design);
  Change change = Change::of("collections/foes/rat.json", {{1, 1}, "\"hp\": 1"});
  change.removals.insert("collections/foes/bat.json");
  change.moves["collections/foes"] = "collections/beasts";
  CHECK(write_change(files, folder, change));
  CHECK(files.files_in("/game/collections") == Files{{"beasts/rat.json", "\xEF\xBB\xBF{\"hp\": 1}"}});
  check_contains(reason_of_write(write_change(files, folder, change)), {"changed since it was read"});
}

TEST_CASE("every command that follows a killed import sees the package whole") {
  MemoryFiles files = disk_with_game();
  files.put("/foes.csv", "id,hp\nrat,1\nbat,2\n");
  const Files before = files.files_in("/game");
  const std::string clean = run_command(files, {"validate", "game"}).output;
  auto disks = disks_after_kills(files, [&] {
    CHECK_EQ(run_command(files, {"import", "foes.csv", "game"}).exit_code, 0);
  });
  for (MemoryFiles& disk : disks) {
    const PackageFolder seen(disk, "/game", Reach::Everything);
    CHECK(seen.package().file(work_folder_name(files.process)) == nullptr);
    const CommandRun run = run_command(disk, {"validate", "game"});
    if (disk.files_in("/game") == files.files_in("/game")) continue;
    CHECK(disk.files_in("/game") == before);
    CHECK_EQ(run.output, clean);
  }
}

TEST_CASE("init can be run again after a kill") {
  MemoryFiles files;
  for (MemoryFiles& disk : disks_after_kills(files, [&] { run_command(files, {"init", "/new"}); })) {
    run_command(disk, {"init", "/new"});
    CHECK(is_same_disk(disk, files));
  }
}

TEST_CASE("-o replaces what we wrote and an empty file, and anything else only with --force") {
  const std::vector<Lines> commands{{"export", "-o", "/out/t.lua"},
                                    {"export", "-o", "/out/T.cs"},
                                    {"export", "-o", "/out/t.gd"},
                                    {"export", "-o", "/out/t.js"},
                                    {"export", "--records", "-o", "/out/t.ts"},
                                    {"export", "--records", "-o", "/out/tuning.json"},
                                    {"render", "-o", "/out/index.html"},
                                    {"table", "tuning", "-o", "/out/t.txt"},
                                    {"table", "tuning", "-o", "/out/t.json"},
                                    {"build-record", "--builder", "Test data", "-o", "/out/b.json"}};
  for (Lines command : commands) {
    const std::string path = command.back();
    INFO(path);
    command.emplace_back("game");
    MemoryFiles files = disk_with_game();
    files.put(path, "");
    CHECK_EQ(run_command(files, command).exit_code, 0);
    const Files first = files.files_in("/");
    std::string tuning = first.at("game/tuning.json");
    files.put("/game/tuning.json", tuning.replace(tuning.find(": 12"), 4, ": 13"));
    files.put(path, join(split(first.at(path.substr(1)), '\n'), "\r\n"));
    CHECK_EQ(run_command(files, command).exit_code, 0);

    files.put(path, R"({"values": {"by": "hand"}})");
    const MemoryFiles before = files;
    const CommandRun refused = run_command(files, command);
    CHECK_EQ(refused.exit_code, 2);
    check_contains(refused.errors, {path, "--force"});
    CHECK(is_same_disk(files, before));
    command.emplace_back("--force");
    CHECK_EQ(run_command(files, command).exit_code, 0);
    CHECK_FALSE(is_same_disk(files, before));
  }
}

TEST_CASE("-o keeps out of another package, even where its file looks like ours") {
  MemoryFiles files = disk_with_game();
  run_command(files, {"init", "/other"});
  files.put("/other/tuning.json", run_command(files, {"export", "game"}).output);
  const MemoryFiles before = files;
  for (const char* path : {"/other/tuning.json", "/other/collections/foes/rat.json"})
    check_contains(run_command(files, {"export", "game", "--records", "-o", path}).errors, {"/other", "--force"});
  CHECK_EQ(run_command(files, {"export", "game", "--force", "-o", "/game/tuning.json"}).exit_code, 2);
  CHECK(is_same_disk(files, before));
  CHECK_EQ(run_command(files, {"export", "game", "-o", "/other/numbers.json"}).exit_code, 0);
}

TEST_CASE("--watch and an editor leave a file that somebody has written meanwhile") {
  MemoryFiles files = disk_with_game();
  files.while_waiting.emplace_back([&] { files.put("/game/t.lua", "-- Mine\n"); });
  check_contains(run_command(files, {"export", "game", "--watch", "-o", "/game/t.lua"}).errors, {"--force"});
  CHECK_EQ(files.files_in("/game").at("t.lua"), "-- Mine\n");
  MemoryEditor editor(files);
  const nlohmann::json answer =
      editor.call("opengdd/export", {{"textDocument", {{"uri", MemoryEditor::uri("tuning.json")}}},
                                     {"target", MemoryEditor::uri("t.lua")}})["result"];
  check_contains(answer["refusal"], {"not written by opengdd-lsp"});
  CHECK(answer["text"].is_null());
}

TEST_CASE("text of an unknown encoding is neither rewritten nor published") {
  MemoryFiles files = disk_with_game();
  files.put("/game/collections/foes/rat.json", "{\"name\": \"\xCA\xF0\xFB\xF1\xE0\", \"hp\": 1}");
  files.put("/foes.csv", "id,hp\nrat,2\n");
  const MemoryFiles before = files;
  for (const Lines& command :
       {Lines{"import", "foes.csv", "game"}, Lines{"export", "--records", "game"},
        Lines{"render", "-o", "page.html", "game"}, Lines{"diff", "game", "game"}, Lines{"handoff", "game"}}) {
    const CommandRun run = run_command(files, command);
    CHECK_NE(run.exit_code, 0);
    CHECK_EQ(run.output, "");
    check_contains(run.errors, {"rat.json", "Save it as UTF-8"});
  }
  CHECK(is_same_disk(files, before));
  CHECK_EQ(run_command(files, {"export", "game"}).exit_code, 0);
  check_contains(run_command(files, {"validate", "game"}).output, {"ADVICE_ENCODING"});
}

TEST_CASE("no fix creates a record under a name that Windows reserves") {
  MemoryFiles files = disk_with_game();
  const auto can_create = [&](const std::string& collection, const std::string& id) {
    PackageFolder folder(files, "/game", Reach::Design);
    folder.update(Effort::ErrorsOnly);
    const Design design(folder.package());
    Editor editor(design);
    return create_record(editor, {.collection = collection, .id = id}).has_value();
  };
  CHECK(can_create("stats", "cons"));
  CHECK_FALSE(can_create("stats", "con"));
  CHECK_FALSE(can_create("aux", "light"));
}

TEST_CASE("an ending that names no language is a usage error") {
  MemoryFiles files = disk_with_game();
  const CommandRun run = run_command(files, {"export", "game", "-o", "tuning.rs"});
  CHECK_EQ(run.exit_code, 2);
  check_contains(run.errors, {"tuning.rs", "--format"});
  CHECK_FALSE(files.status_of("/tuning.rs"));
  CHECK_EQ(run_command(files, {"export", "game", "--format", "json", "-o", "tuning.bytes"}).exit_code, 0);
}

}  // namespace opengdd::testing
