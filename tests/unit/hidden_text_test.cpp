#include "core/document/page.hpp"
#include "core/model/chapters.hpp"
#include "core/model/tests.hpp"
#include "core/syntax/visible_text.hpp"
#include "core/text/base64.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {
namespace {

/// No sample holds it. Its length is a multiple of three, so it starts the base64 of a picture that starts with it.
constexpr std::string_view kMarker = "zebrafish";

/// In these, `@` stands for the marker and a number, which differs between two designs.
std::string with_markers(std::string_view text, Choices& choices) {
  return join(split(text, '@'), fmt::format("{}{}", kMarker, choices.below(2)));
}

std::string inline_comment(Choices& choices) {
  const Lines comments{"<!-- @ -->", "<!-- `@.speed` and `runtime.@` -->", "<!-- a > @ ` -->", "<!-- ![@](@.png) -->"};
  return ' ' + with_markers(choices.among(comments), choices);
}

std::string block_comment(Choices& choices) {
  const Lines comments{
      "<!--\n\n## Stage @\n\n> DELEGATED: @\n\n> RULESET: @ (initial)\n> @\n\n> PERSONALIZATION: @\n\n-->",
      ("<!--\n### AT-99: @\n\n```test\n{\"type\": \"scenario\", \"given\": \"@\", \"when\": \"@\", \"then\": "
       "\"@\"}\n```\n-->"),
      "<!--\n### AT-1: @\n\n```test\n{\"@\": @}\n```\n-->",
      "<!--\n```\n@ -->",
      "<!-- [@](#@) ![@][a] -->\n\n[a]: @.png",
      "So. <!-- @\n\n@ -->",
      "- So. <!-- @\n- @ -->",
      "> So.\n> <!-- @\n> @ -->",
      "[//]: # (@ (@))",
      "So.\n[comment]: <> (@\n@)",
      "[@]: # \"`@.speed`\"",
      "> [//]: #\n(@)"};
  return with_markers(choices.among(comments), choices) + "\n\n";
}

std::string with_comments(const std::string& chapter, Choices& choices) {
  std::string text = chapter.starts_with("# ") && choices.below(2) == 0
                         ? with_markers("---\n# @\ntitle: A # @\ntags: b <!-- @ -->\n---\n", choices)
                         : "";
  std::string_view fence;
  const std::vector<ChapterLine> lines = lines_of(chapter);
  for (const ChapterLine& line : lines) {
    const std::string_view content = line.content.in(chapter);
    const bool follows_gap = line.is_prose() && !content.empty() && text.ends_with("\n\n");
    if (follows_gap && choices.below(3) == 0) text += block_comment(choices);
    text += line.span.in(chapter);
    if (line.kind == ChapterLine::Kind::FenceOpener) fence = content;
    const bool is_fenced = line.kind == ChapterLine::Kind::Fenced;
    if (is_fenced && fence == "```test" && content == "{") text += with_markers(R"("_note": {"@": ["@"]},)", choices);
    const bool has_words = line.is_prose() || (is_fenced && fence == "```fantasy");
    if (has_words && !content.empty() && choices.below(2) == 0) text += inline_comment(choices);
    text += '\n';
  }
  return text;
}

void add_notes(nlohmann::ordered_json& tree, std::size_t one_in, Choices& choices) {
  if (!tree.is_structured()) return;
  for (auto& child : tree) add_notes(child, one_in, choices);
  if (!tree.is_object() || choices.below(one_in) != 0) return;
  const std::string word = with_markers("@", choices);
  tree[choices.below(2) == 0 ? "_note" : '_' + word] =
      choices.below(2) == 0 ? nlohmann::ordered_json(word) : nlohmann::ordered_json{{word, {word}}};
}

Files with_hidden_text(Files files, std::size_t notes_one_in, Choices& choices) {
  for (auto& [path, text] : files) {
    if (path.ends_with(".md")) text = with_comments(text, choices);
    if (!path.ends_with(".json")) continue;
    auto tree = nlohmann::ordered_json::parse(text);
    add_notes(tree, notes_one_in, choices);
    text = tree.dump(2);
  }
  for (const char* name : {"0.png", "1.png"}) files[std::string(kMarker) + name] = kMarker;
  return files;
}

/// Drops some files and changes some digits, so that a review has much to quote.
Files with_other_design(Files files, Choices& choices) {
  std::erase_if(files, [&](const auto& file) {
    return file.first != "tuning.json" && file.first != "manifest.json" && choices.below(4) == 0;
  });
  for (auto& [path, text] : files) std::ranges::replace(text, '2', '3');
  return files;
}

void check_hidden(std::string_view what, const std::string& output) {
  const std::size_t found = std::min(output.find(kMarker), output.find(to_base64(kMarker)));
  const std::size_t start = found == kNotFound ? 0 : found - std::min<std::size_t>(found, 200);
  CHECK_MESSAGE(found == kNotFound, what, ": ", output.substr(start, 400));
}

/// Each of the two designs, alone and as a change from the other.
void check_nothing_hidden_is_shared(const std::array<Files, 2>& designs) {
  const std::array<std::string, 2> folders{"/a", "/b"};
  MemoryFiles disk;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& [path, text] : designs.at(side)) disk.put(folders.at(side) + '/' + path, text);
  }
  const std::array fixtures{Fixture(designs[0]), Fixture(designs[1])};
  for (std::size_t side = 0; side < 2; ++side) {
    const std::string& folder = folders.at(side);
    const PageOptions options{.since = Baseline{"then", &fixtures.at(1 - side).package()},
                              .read_picture = [&](const std::string& path) -> Result<std::string> {
                                return contains(path, kMarker) ? designs.at(side).at(path) : "picture";
                              }};
    const std::string page = render_page(fixtures.at(side).package(), options).html;
    CHECK(!contains(page, "cannot be compared"));
    check_hidden("the page", page);
    check_hidden("the brief", run_command(disk, {"handoff", folder}).output);
    check_hidden("the brief as JSON", run_command(disk, {"handoff", "--json", folder}).output);
    for (const char* form : {"--json", side == 0 ? "--all" : "--format=markdown"}) {
      const CommandRun review = run_command(disk, {"diff", form, folders.at(1 - side), folder});
      CHECK_MESSAGE(review.exit_code != kExitUsage, review.errors);
      check_hidden(form, review.output);
    }
  }
}

}  // namespace

TEST_CASE("every form of comment is cut out, and code is not") {
  const auto visible = [](std::string_view text) { return std::string(VisibleText(text).text()); };
  CHECK_EQ(visible("a <!-- ` --> b <!-- ` --> `<!-- c -->` \\<!-- d -->"), "a  b  `<!-- c -->` \\<!-- d -->");
  CHECK_EQ(visible("a <!-- b\n\nc --> d <!--> e"), "a  d  e");
  CHECK_EQ(visible("a <!-- never closed\n\nb <!-- c -->"), "a \n\nb ");
  CHECK_EQ(visible("<!--\n~~~\n-->\na <!-- b -->\n~~~\n<!-- c -->\n~~~"), "\na \n~~~\n<!-- c -->\n~~~");
  CHECK_EQ(visible("```fantasy\na <!-- b -->\n[//]: # (c)\n<!-- d\n```\ne -->"), "```fantasy\na \n\n\n```\ne -->");
  CHECK_EQ(visible("```test\n{\"_a\": [1, \"]\"], \"b\": \"_c//\"} // d\n```"), "```test\n{, \"b\": \"_c//\"} \n```");
  CHECK_EQ(visible("---\r\n# a\r\nb: \"c # d\" # e\r\n<!-- f -->\r\n---\r\n# G"), "---\r\nb: \"c # d\" \r\n---\r\n# G");
  CHECK_EQ(visible("---\nA rule.\n\n# B\n\n---\n"), "---\nA rule.\n\n# B\n\n---\n");
  CHECK_EQ(visible("[A  b] [top]\n\n[a B]: c.md\n[a b]: d.md\n[e]: f.md 'g'\n[top]: #\n"),
           "[A  b] [top]\n\n[a B]: c.md\n\n\n[top]: #\n");
  for (const char* text : {"[NIGHT]: wolves come out\n", "[^1]: Later\n", "It is\n[late]: yes\n"})
    CHECK_EQ(visible(text), text);
}

TEST_CASE("a chapter's tree holds what readers see, and marks a test in a comment") {
  const Fixture fixture(
      Files{{"05-build-plan.md",
             "# Plan\n## Stage <!-- a -->1\n<!--\n## Stage 2\n> DELEGATED: b\n### AT-1: c\n### AT-2: d\n-->\n"
             "### AT-1: e <!-- f -->\n\n> RULESET: g<!-- h -->\n> > DELEGATED: i <!-- j -->\n"}});
  Lines seen;
  for (const Test& test : tests_of(fixture.package()))
    seen.push_back(fmt::format("{} in {}{}", test.title, test.stage, test.is_hidden ? ", hidden" : ""));
  for (const Passage& passage : passages_of(fixture.package()))
    seen.push_back(fmt::format("{}/{}/{}", passage.ruleset, passage.id, passage.text));
  CHECK_EQ(seen, Lines{"AT-2: d in Stage 1, hidden", "AT-1: e in Stage 1", "/g/> DELEGATED: i", "g//i"});
}

TEST_CASE("a shared error neither quotes nor suggests hidden text, and any other keeps its message") {
  MemoryFiles files = disk_with_game();
  files.put("/game/03-content.md",
            "<!-- `zebrafish.fins`\n## Zebrafish\n-->\n\n`dash.sped`, `03-content.md#zebrafis`\n");
  files.put("/game/05-build-plan.md", "# Plan\n\n<!--\n## AT-1: Zebrafish\n-->\n");
  const std::string brief = run_command(files, {"handoff", "game"}).output;
  check_hidden("the brief", ascii_lower(brief));
  check_contains(brief, {"causes an error here", "(03-content.md:1)", "`dash.speed`", "This test is commented out"});
}

TEST_CASE("no page, review or brief holds what the author hid") {
  const unsigned first_seed = number_from_environment("HIDDEN_SEED", 1);
  for (const auto& sample : sample_packages()) {
    for (unsigned seed = first_seed; seed < first_seed + number_from_environment("HIDDEN_RUNS", 1); ++seed) {
      INFO(sample.first, ", seed ", seed);
      Choices choices = Choices::seeded(seed, 65536);
      const std::size_t notes_one_in = 1 + choices.below(4);
      const std::array designs{with_hidden_text(sample.second, notes_one_in, choices),
                               with_hidden_text(with_other_design(sample.second, choices), notes_one_in, choices)};
      check_nothing_hidden_is_shared(designs);
    }
  }
}

TEST_CASE("a page holds no more of an earlier design than it shows") {
  Files files = read_project_folder("examples/dash");
  files["collections/foes/bat.json"] = R"({"wings": 2})";
  const Fixture present(files);
  files["collections/foes/bat.json"] = R"({"wings": 7717})";
  files["collections/foes/eel.json"] = R"({"name": "Old Eel", "tale": "zebrafish", "fins": 7919})";
  files["collections/cut/_collection.json"] =
      fmt::format(R"({{"record": {{"a": {{"type": "string", "description": "{:200}"}}}}}})", kMarker);
  files["personalization.json"] = fmt::format(
      R"({{"questions": [{{"id": "pet", "prompt": "{0:200}", "type": "text", "default": "{0}"}}]}})", kMarker);
  const Fixture earlier(files);
  const std::string page = render_page(present.package(), {.since = Baseline{"then", &earlier.package()}}).html;
  check_hidden("the page", page);
  CHECK(!contains(page, ":7919"));
  check_contains(page, {"Old Eel", R"("wings":7717)"});
}

TEST_CASE("a change to comments and notes alone is no difference") {
  MemoryFiles files = disk_with_game();
  for (const auto& [path, text] : files.files_in("/game")) files.put("/new/" + path, text);
  files.put("/game/03-content.md", "# Owls\n\nOwls <!-- a --> roost.\n");
  files.put("/new/03-content.md", "# Owls <!-- b -->\n\n[//]: # (c)\n\nOwls roost. <!-- d -->\n");
  files.put("/game/collections/foes/owl.json", R"({"eyes": [{"_a": 1}]})");
  files.put("/new/collections/foes/owl.json", R"({"eyes": [{"_a": 2}], "_note": "b"})");
  CHECK_EQ(run_command(files, {"diff", "--all", "game", "new"}).output, "No difference in the design.\n");
  CHECK_EQ(run_command(files, {"diff", "--json", "game", "new"}).output, "{\n  \"differences\": []\n}\n");
}

}  // namespace opengdd::testing
