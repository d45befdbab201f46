#include "core/format/addresses.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/inlines.hpp"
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
  for (const CodeSpan& code : code_spans(line)) contents.emplace_back(code.content.in(line));
  return contents;
}

/// The running text, with `|` where anything else stands.
std::string words_in(std::string_view text) {
  const std::vector<ChapterLine> lines = lines_of(text);
  std::string words;
  for (const Inline& part : inlines_of(text, lines, code_spans(text, lines))) {
    words += part.kind == Inline::Kind::Words ? part.span.in(text) : "|";
  }
  return words;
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

TEST_CASE("dotted words are found whole, and not in other words") {
  const std::string_view text = "See dash.speed, a\\b.c, x@y.z, café.au and -gap.width-. End.";
  CHECK_EQ(texts_of_spans(text, dotted_words(text)), Lines{"dash.speed", "gap.width"});
}

TEST_CASE("a name beside a slash is found in a formula, but not in a path or a URL") {
  const auto names_in = [](std::string_view text) { return texts_of_spans(text, names_in_text(text)); };
  CHECK_EQ(names_in("gap.width/dash.speed."), Lines{"gap.width", "dash.speed"});
  for (const char* text :
       {"dash.speed/2", "1/dash.speed", "(a+b)/dash.speed", "dash.speed/(a+b)", "2 * far/dash.speed", "dash.speed/s"}) {
    CHECK_EQ(names_in(text), Lines{"dash.speed"});
  }
  for (const char* text :
       {"art/dash.speed/x.png", "dash.speed/x.png", "art/dash.speed", "./dash.speed", "a /dash.speed/",
        "https://a.b/dash.speed?q=gap.width", "example.com/dash.speed", "res://dash.speed"}) {
    CAPTURE(text);
    CHECK_EQ(names_in(text), Lines{});
  }
}

TEST_CASE("a list item keeps its paragraphs and fences, and a comment all that it hides but a test") {
  const Lines blocks{"1. a\n\n   b\n\n   ```\n   c\n   ```\n", "   - d\n\n", "> e\nlazy\n\n",
                     "<!--\n## Cut\n\n- f\n-->\n\n",           "<!--\n\n",   "## AT-1\n"};
  CHECK_EQ(blocks_in(join(blocks, "")), blocks);
}

TEST_CASE("a fence opens after list markers and quote marks in any order") {
  CHECK_EQ(line_kinds_in("- > ```\n  > `a.b`\n  > ```\n  > text\ntext"), "OFCPP");
  CHECK_EQ(line_kinds_in("> 1. > - ~~~\n>    >   a\n>    >   ~~~\n> b"), "OFCP");
  CHECK_EQ(line_kinds_in("- > ```\n  > a\n- b"), "OFP");
}

TEST_CASE("a fence in a list item ends with the item") {
  CHECK_EQ(line_kinds_in("1. - ```\n     a\n     ```\nb"), "OFCP");
  CHECK_EQ(line_kinds_in("- ```\n  a\n\n  b\nc"), "OFFFP");
  CHECK_EQ(line_kinds_in("- a\n  ```\n  b\n- c"), "POFP");
  CHECK_EQ(line_kinds_in("- a\n\n  ```\n  b\n\nc"), "PPOFFP");
  CHECK_EQ(line_kinds_in("> - ```\n>   a\n>\n> b"), "OFFP");
  CHECK_EQ(line_kinds_in("- a\n  ```\npasted\n```\nb"), "POFCP");
  CHECK_EQ(line_kinds_in("  ```\n\na"), "OFF");
}

TEST_CASE("inline code wraps inside its paragraph, and no further") {
  CHECK_EQ(inline_code_in("`a *\r\nb` and `c`"), Lines{"a *\r\nb", "c"});
  CHECK_EQ(inline_code_in("> `\n> a.b\n> ` and `c\nd`"), Lines{"a.b", "c\nd"});
  for (const std::string& gap : Lines{"\n\n", "\n- ", "\n# ", "\n| ", "\n> ", "\n---\n", "\n```\n```\n"}) {
    CHECK_EQ(inline_code_in("`a" + gap + "b `c`"), Lines{"c"});
  }
  CHECK_EQ(inline_code_in("# `a\nb `c`"), Lines{"c"});
  CHECK_EQ(inline_code_in("> `a\n>\n> b `c`"), Lines{"c"});
  CHECK_EQ(inline_code_in(join(Lines(63, "words"), "\n") + "\n`a\nb` `c`"), Lines{"a\nb", "c"});
}

TEST_CASE("words are told from markup") {
  CHECK_EQ(words_in("- a `b` [c](d.md \"e\") ![f](g.png){width=2} [h][1] [^2] <b id=3>i</b> &#4; j ^k"),
           "a | [c| !||| [h| | |i| | j |");
  CHECK_EQ(words_in("a <!-- b\n\nc --> $d$ $$e\nf$$ https://g.h/1 <mailto:i> www.j.k/2 `l"), "a | | | | | | |l");
  CHECK_EQ(words_in("[a]: b.md 'c'\n\n    d"), "||");
  for (const char* text : {"$5 or $6, $7-$8", "a < b > c", R"(\[a](b.md) \`c)", "a](b.md)", "R&D; {x} 2^3 1/2 a: b"}) {
    CHECK_EQ(words_in(text), text);
  }
}

TEST_CASE("escapes and entities are read as their characters") {
  CHECK_EQ(without_escapes(R"(a\_b\c &amp; &#38;&#x26; &eacute;&mdash; &x)"), "a_b\\c & && e\u0301 &x");
}

TEST_CASE("a tag's id ends at any white space, and an anchor keeps a final sigma") {
  for (const std::string& space : Lines{" ", "\t", "\u00A0", "\u3000"}) {
    const std::string text = "> RULESET: one" + space + "(initial)";
    CHECK_EQ(tag_of(text, lines_of(text).at(0)).value_or(Tag()).id.in(text), "one");
  }
  CHECK_EQ(anchor_of("ΟΔΟΣ ΣΟΣΟ Σ"), "οδος-σοσο-σ");
}

}  // namespace opengdd::testing
