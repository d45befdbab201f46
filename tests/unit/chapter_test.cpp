#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

Lines blocks_in(std::string_view text) {
  Lines blocks;
  for (std::size_t begin = 0; begin < text.size(); begin += blocks.back().size()) {
    blocks.emplace_back(Span(begin, block_end(text, begin)).in(text));
  }
  return blocks;
}

/// A letter for each line: Prose, Opener, Fenced or Closer.
std::string line_kinds_in(std::string_view text) {
  std::string kinds;
  for (const ChapterLine& line : lines_of(text))
    kinds += std::string_view("POFC").at(static_cast<std::size_t>(line.kind));
  return kinds;
}

Lines texts_of_spans(std::string_view text, const std::vector<Span>& spans) {
  Lines texts;
  for (const Span span : spans) texts.emplace_back(span.in(text));
  return texts;
}

Lines inline_code_in(std::string_view line) {
  Lines contents;
  for (const CodeSpan& code : code_spans(line, {0, line.size()})) contents.emplace_back(code.content.in(line));
  return contents;
}

}  // namespace

TEST_CASE("a chapter is cut into blocks that can be read alone") {
  const Lines blocks{"# Title\n\n", "One\ntwo.\n",           "- item\n  more\n",
                     "| row |\n",   "> quote\n> > deep\n\n", "## AT-1\n\n```test\n\n# not a heading\n```\n",
                     "End"};
  CHECK_EQ(blocks_in(join(blocks, "")), blocks);
}

TEST_CASE("text with no blank lines is still cut, so that an edit stays cheap") {
  CHECK_EQ(blocks_in(join(Lines(200, "words"), "\n")).size(), 4);
}

TEST_CASE("a fence closes on a bare run of its own mark that is at least as long") {
  CHECK_EQ(line_kinds_in("````\n```\n~~~~\n```` x\n`````\na"), "OFFFCP");
  CHECK_EQ(line_kinds_in("```\r\na\r```\nb"), "OFCP");
  CHECK_EQ(line_kinds_in("- ```\n  a\n  ```\n"), "OFC");
  CHECK_EQ(line_kinds_in("```a``` is inline\nb"), "PP");
}

TEST_CASE("a fence in a quote ends with the quote") { CHECK_EQ(line_kinds_in("> ```\n> a\nb"), "OFP"); }

TEST_CASE("inline code closes at the next run of as many backticks") {
  CHECK_EQ(inline_code_in("`a` and `` b`c `` and `d"), Lines{"a", "b`c"});
  CHECK_EQ(inline_code_in("``` `a` `` `b`"), Lines{"a", "b"});
  CHECK_EQ(inline_code_in(R"(\`a \\`b`)"), Lines{"b"});
}

TEST_CASE("a heading has up to six marks and a space") {
  const auto level_of = [](std::string_view text) {
    return heading_of(text, lines_of(text).at(0)).value_or(Heading()).level;
  };
  CHECK_EQ(level_of("   ### Title"), 3);
  CHECK_EQ(level_of("\uFEFF# Title"), 1);
  for (const char* text : {"#Title", "####### Title", "    # Title", "> # Title"}) CHECK_EQ(level_of(text), 0);
}

TEST_CASE("a title gives an anchor and mode tags") {
  CHECK_EQ(anchor_of("  Élan: the <b>Dash</b> & 2-step!"), "élan-the-dash-2-step");
  const std::string_view title = "Dash [night] [a](b) [12] [slow-time]";
  CHECK_EQ(texts_of_spans(title, mode_tags(title, {0, title.size()})), Lines{"night", "slow-time"});
}

TEST_CASE("dotted words are found whole, and not in paths or addresses") {
  const std::string_view text = "See dash.speed, a/b.c, x@y.z, café.au and -gap.width-. End.";
  CHECK_EQ(texts_of_spans(text, dotted_words(text)), Lines{"dash.speed", "gap.width"});
}

}  // namespace opengdd::testing
