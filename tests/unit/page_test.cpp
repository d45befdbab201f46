#include "core/document/pictures.hpp"
#include "core/document/shown_chapter.hpp"
#include "core/text/base64.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {
namespace {

std::string shown_markdown(const std::string& chapter) {
  const Fixture fixture(Files{{"03-content.md", chapter}});
  const ChapterTree tree(*fixture.package().file("03-content.md"));
  return ShownChapter(tree).markdown();
}

}  // namespace

TEST_CASE("base64 has the test vectors of RFC 4648") {
  CHECK_EQ(to_base64(""), "");
  CHECK_EQ(to_base64("f"), "Zg==");
  CHECK_EQ(to_base64("fo"), "Zm8=");
  CHECK_EQ(to_base64("foobar"), "Zm9vYmFy");
  CHECK_EQ(to_base64("\xFF\xEF\xFE"), "/+/+");
}

TEST_CASE("a chapter's comments never reach the page, but those in code do") {
  CHECK_EQ(shown_markdown("A <!-- b --> c `<!-- d -->`\n\n<!-- e\n\nf -->\n```\n<!-- g -->\n```\n"),
           "A  c `<!-- d -->`\n\n\n```\n<!-- g -->\n```\n");
  CHECK_EQ(shown_markdown("A\n\n<!-- never closed\n\nB\n"), "A\n\n");
  CHECK_EQ(shown_markdown("<!--\n> DELEGATED: no\n-->\n> DELEGATED: <!-- a --> b\n"), "\n> ***\n> b\n");
}

TEST_CASE("a shown chapter knows where its lines went") {
  const std::string text = "<!-- a\r\nb -->\r\n> DELEGATED: c\r\nd\r\n\r\n> RULESET: e (initial)\r\n> f\r\n";
  const Fixture fixture(Files{{"03-content.md", text}});
  const ChapterTree tree(*fixture.package().file("03-content.md"));
  const ShownChapter shown(tree);
  CHECK_EQ(shown.markdown(), "\r\n> ***\n> c\r\n\nd\r\n\r\n> ***\n> \r\n> f\r\n");
  REQUIRE_EQ(shown.tags().size(), 2);
  CHECK_EQ(shown.tags()[0].line, 1);
  CHECK_EQ(shown.tags()[1].line, 6);
  CHECK_EQ(shown.line_of(text.find('c')), 2);
  CHECK_EQ(shown.line_of(text.find('d')), 4);
  CHECK_EQ(shown.line_of(text.find('f')), 8);
}

TEST_CASE("render writes the same page a second time, and leaves the package valid") {
  MemoryFiles files = disk_with_game();
  CHECK_EQ(run_command(files, {"render", "-o", "game/page.html", "game"}).exit_code, 0);
  const Files first = files.files_in("/game");
  CHECK_EQ(run_command(files, {"render", "-o", "game/page.html", "game"}).exit_code, 0);
  CHECK(files.files_in("/game") == first);
  CHECK_EQ(run_command(files, {"validate", "game"}).exit_code, 0);
}

TEST_CASE("render refuses a wrong answer, a folder without a design, and a file of the design as its output") {
  MemoryFiles files = disk_with_game();
  files.put("/notes/todo.txt", "");
  const Files before = files.files_in("/game");
  const auto check_refusal = [&](std::vector<std::string> arguments, int exit_code, std::string_view words) {
    const CommandRun run = run_command(files, std::move(arguments));
    CHECK_EQ(run.exit_code, exit_code);
    check_contains(run.errors, {words});
    CHECK(files.files_in("/game") == before);
  };
  check_refusal({"render", "--answer", "pace=slow", "-o", "game/p.html", "game"}, 1, "no question `pace`");
  check_refusal({"render", "-o", "game/p.html", "notes"}, 2, "notes holds no game design");
  check_refusal({"render", "-o", "game/01-overview.md", "game"}, 2, "belongs to the design itself");
  check_refusal({"render", "-o", "game/collections/foes/p.html", "game"}, 2, "belongs to the design");
  check_refusal({"render", "-o", "game/site/", "game"}, 2, "Name a file");
}

TEST_CASE("pictures are embedded up to a limit for each and a limit for all") {
  MemoryFiles files = disk_with_game();
  files.put("/game/huge.png", std::string(kMostPictureBytes + 1, 'x'));
  files.put("/game/small.png", "foobar");
  std::string chapter = "![](huge.png)";
  for (std::size_t i = 0; i < kMostPicturesBytes / kMostPictureBytes; ++i) {
    files.put(fmt::format("/game/{}.png", i), std::string(kMostPictureBytes, 'x'));
    chapter += fmt::format(" ![]({0}.png) ![]({0}.png)", i);
  }
  files.put("/game/03-content.md", chapter + " ![](small.png)\n");
  const CommandRun run = run_command(files, {"render", "-o", "page.html", "game"});
  CHECK_EQ(run.exit_code, 0);
  CHECK_EQ(std::ranges::count(run.errors, '\n'), 2);
  check_contains(run.errors,
                 {"huge.png is left out", "4 MiB", "small.png is left out, because a page holds at most 16 MiB"});
}

TEST_CASE("an editor's page has its unsaved text") {
  MemoryFiles files = disk_with_game();
  MemoryEditor editor(files);
  editor.open("02-mechanics.md", "# Mechanics\n\nOwls roost at `no.such`.\n");
  const auto page_for = [&](const std::string& uri) {
    return editor.call("opengdd/page", {{"textDocument", {{"uri", uri}}}})["result"];
  };
  const auto page = page_for(MemoryEditor::uri("tuning.json"));
  CHECK(contains(page["html"].get<std::string>(), "Owls roost"));
  check_contains(page["notes"].dump(), {"The design has 1 error"});
  CHECK(page_for("file:///elsewhere/notes.md").is_null());
}

}  // namespace opengdd::testing
