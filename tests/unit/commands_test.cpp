#include "core/text/strings.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {

TEST_CASE("every command runs in memory") {
  MemoryFiles files;
  CHECK_EQ(run_command(files, {"init", "games/My Game"}).exit_code, 0);
  check_contains(run_command(files, {"validate", "games/My Game"}).output, {"my-game", "PASS"});
  check_contains(run_command(files, {"balance", "games/My Game"}).output, {"player.speed = 5", "1 proved"});
  check_contains(run_command(files, {"export", "--format", "lua", "games/My Game"}).output,
                 {R"(["player.speed"] = 5)"});
  files.put_all("/lantern", read_project_folder("tests/conformance/bases/lantern"));
  check_contains(run_command(files, {"diff", "lantern", "games/My Game"}).output, {"added player.speed: 5"});
  check_contains(run_command(files, {"validate", "--build", "lantern/opengdd-build.json", "lantern"}).output,
                 {"conforming"});
  check_contains(run_command(files, {"validate", "--render-contract-tests", "lantern"}).output, {"### AT "});
}

TEST_CASE("a new folder's name may end in a slash, or hold a colon") {
  MemoryFiles files;
  for (const char* folder : {"games/Owl/", "Owl: Two"}) {
    CHECK_EQ(run_command(files, {"init", folder}).exit_code, 0);
    check_contains(run_command(files, {"validate", folder}).output, {"Package: owl", "PASS"});
  }
}

TEST_CASE("a word that is no command is named, with the nearest one") {
  MemoryFiles files;
  const auto slip = run_command(files, {"tabel", "items"});
  CHECK_EQ(slip.exit_code, 2);
  check_contains(slip.errors, {"no command `tabel`", "Did you mean `table`?"});
  check_contains(run_command(files, {"help"}).errors, {"--help lists them"});
}

TEST_CASE("output that cannot be written fails, with a message") {
  MemoryFiles files;
  run_command(files, {"init", "/"});
  for (const Lines& arguments : {Lines{"validate"}, Lines{"validate", "--json"}, Lines{"balance"}, Lines{"export"},
                                 Lines{"diff", ".", "."}, Lines{"--help"}}) {
    MemoryTerminal terminal;
    terminal.is_full = true;
    const CommandRun run = terminal.run(files, arguments);
    CHECK_EQ(run.exit_code, 2);
    check_contains(run.errors, {"cannot write the output"});
  }
}

TEST_CASE("no name starts a line of a report, or steers a terminal") {
  const std::string name = R"("x\n::error::Fake\u001b[2J\u2028\u0085")";
  MemoryFiles files = disk_with_game();
  files.put_all("/other", files.files_in("/game"));
  files.put_all(
      "/game",
      {{"tuning.json",
        fmt::format(
            R"({{"values": {{"a.x": 1, {0}: 2}}, "ranges": {{{0}: [0, 3]}}, "rules": {{{0}: "a.x < 0", "b": {0}}}}})",
            name)},
       {"manifest.json", fmt::format(R"({{"id": {0}, {0}: 1}})", name)},
       {"collections/a\n::error::Fake\x1b", ""}});
  for (const Lines& arguments : {Lines{"validate", "game"}, Lines{"validate", "--format", "github", "game"},
                                 Lines{"balance", "game"}, Lines{"export", "game"}, Lines{"diff", "other", "game"}}) {
    const CommandRun run = run_command(files, arguments);
    const std::string text = run.output + run.errors;
    CHECK(contains(text, "Fake"));
    for (const std::string_view line : split(text, '\n')) {
      CHECK_FALSE_MESSAGE(trim(line).starts_with("::error::"), line);
      CHECK_EQ(one_line(line), line);
    }
  }
}

TEST_CASE("a GitHub annotation has a line, and a path from the top of the repository") {
  MemoryFiles files = disk_with_game();
  files.move("/game", "/work/repo/design");
  files.put("/work/repo/design/00-zero.md", "");
  MemoryTerminal terminal;
  terminal.variables["GITHUB_WORKSPACE"] = "/work/repo";
  check_contains(terminal.run(files, {"validate", "--format", "github", "/work/repo/design"}).output,
                 {"::error file=design/00-zero.md,line=1,"});
}

TEST_CASE("export fails on a record that is invalid or misnamed, but not on what a system leaves beside it") {
  const auto exported = [](const std::string& name, const std::string& text) {
    MemoryFiles files;
    run_command(files, {"init", "/"});
    files.put_all("/collections/foes",
                  {{"_collection.json", R"({"record": {"speed": {"type": "number", "open": true}}})"}, {name, text}});
    return run_command(files, {"export"});
  };
  check_contains(exported("slime.json", R"({"sped": 4})").errors, {"slime.json:1", "sped"});
  for (const char* name : {"Slime.json", "slime.JSON"}) CHECK_EQ(exported(name, R"({"speed": 4})").exit_code, 1);
  CHECK_EQ(exported(".DS_Store", "").exit_code, 0);
}

TEST_CASE("a revision needs git and a repository, and the message says which is missing") {
  MemoryFiles files = disk_with_game();
  MemoryTerminal terminal;
  check_contains(terminal.run(files, {"diff", "--since", "main", "/game"}).errors, {"needs git", "Install"});
  terminal.programs["git"] = [](const Lines& /*arguments*/) { return ProgramRun{128, ""}; };
  check_contains(terminal.run(files, {"diff", "--since", "main", "/game"}).errors, {"needs a git repository", "/game"});
}

}  // namespace opengdd::testing
