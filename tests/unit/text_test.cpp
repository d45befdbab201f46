#include <limits>

#include "core/text/aligned_text.hpp"
#include "core/text/encoding.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("text is as wide as a terminal shows it") {
  for (const std::string_view two : {"ab", "e\u0301e\u0301", "狐", "Ａ", "🦊", "⭐", "❤\uFE0F", "👍🏽", "🇸🇪", "𝒜𝒜",
                                     "👩\u200D🔬", "\u1112\u1161\u11AB", "a\u200Bb"})
    CHECK_MESSAGE(display_width(two) == 2, two);
}

TEST_CASE("columns line up by their width, and each cell is found again") {
  const auto lines =
      align_columns({{"id", "hp", "note"}, {"狐狐", "1200", ""}, {"e\u0301"}}, {Align::Left, Align::Right});
  CHECK_EQ(lines[0].text, "id      hp  note");
  CHECK_EQ(lines[1].text, "狐狐  1200");
  CHECK_EQ(lines[2].text, "e\u0301");
  CHECK_EQ(lines[0].cells[1].in(lines[0].text), "hp");
  CHECK_EQ(lines[1].cells[2].in(lines[1].text), "");
  CHECK_EQ(align_columns({{std::string(100, 'x'), "a"}, {"y", "b"}})[1].text.size(), 63);
}

TEST_CASE("LF, CRLF and a lone CR each end a line") {
  const TextBuffer buffer("a\nb\r\nc\rd");
  Lines lines;
  for (std::size_t line = 0; line < 5; ++line) lines.emplace_back(buffer.line_span(line).in(buffer.text()));
  CHECK_EQ(lines, Lines{"a", "b", "c", "d", ""});
  CHECK_EQ(line_break_of("a\r\nb\n"), "\r\n");
  CHECK_EQ(line_break_of("a"), "\n");
}

TEST_CASE("a column counts bytes or UTF-16 units") {
  const TextBuffer buffer("x\né漢🚀!");
  const std::size_t mark = buffer.text().find('!');
  CHECK(buffer.position_of(mark, ColumnUnit::Bytes) == LineColumn{1, 9});
  CHECK(buffer.position_of(mark, ColumnUnit::Utf16) == LineColumn{1, 4});
  CHECK_EQ(buffer.offset_of({1, 9}, ColumnUnit::Bytes), mark);
  CHECK_EQ(buffer.offset_of({1, 4}, ColumnUnit::Utf16), mark);
}

TEST_CASE("a position never splits a character, nor leaves its line or the text") {
  const TextBuffer buffer("🚀\r\nb");
  for (const ColumnUnit unit : {ColumnUnit::Bytes, ColumnUnit::Utf16}) {
    CHECK_EQ(buffer.offset_of({0, 1}, unit), 0);
    CHECK_EQ(buffer.offset_of({0, 99}, unit), 4);
    CHECK_EQ(buffer.offset_of({99, 0}, unit), buffer.text().size());
  }
}

TEST_CASE("after any edits, positions are those of a fresh buffer") {
  const Lines snippets{"", "a", "\n", "\r", "\r\n", "é", "🚀🚀🚀", "some words"};
  Choices choices = Choices::seeded(1, 20'000);
  TextBuffer buffer;
  const auto pick_offset = [&] {
    return skip_while(buffer.text(), choices.below(buffer.text().size() + 1), is_continuation);
  };
  while (!choices.is_spent()) {
    const std::size_t begin = pick_offset();
    const std::size_t end = choices.below(8) == 0 ? std::max(begin, pick_offset()) : begin;
    buffer.replace({begin, end}, choices.among(snippets));
    for (int probe = 0; probe < 3; ++probe) {
      const std::size_t offset = pick_offset();
      const LineColumn position = buffer.position_of(offset, ColumnUnit::Utf16);
      REQUIRE(position == TextBuffer(std::string(buffer.text())).position_of(offset, ColumnUnit::Utf16));
      const bool splits_crlf = offset > 0 && buffer.text().substr(offset - 1, 2) == "\r\n";
      REQUIRE_EQ(buffer.offset_of(position, ColumnUnit::Utf16), splits_crlf ? offset - 1 : offset);
    }
  }
}

TEST_CASE("the difference of two texts is one edit of whole characters") {
  CHECK(difference("speed 12;", "speed 172;") == TextEdit{Span::at(7), "7"});
  CHECK(difference("aaa", "aa") == TextEdit{{2, 3}, ""});
  CHECK(difference("é", "è") == TextEdit{{0, 2}, "è"});
  CHECK(difference("é", "ĩ") == TextEdit{{0, 2}, "ĩ"});
}

TEST_CASE("edits apply in any order, and insertions at one place in theirs") {
  CHECK_EQ(apply_edits("abc", {{{2, 3}, "C"}, {Span::at(0), "1"}, {Span::at(0), "2"}}), "12abC");
}

TEST_CASE("a file reads as an editor shows it, whatever its encoding") {
  const auto check = [](std::string bytes, std::string_view text, Encoding encoding) {
    const DecodedText decoded = decode_text(std::move(bytes));
    CHECK_EQ(decoded.text, text);
    CHECK(decoded.encoding == encoding);
  };
  check("", "", Encoding::Utf8);
  check("é\r\n", "é\r\n", Encoding::Utf8);
  check("\xEF\xBB\xBFé", "é", Encoding::Utf8WithMark);
  check({"\xFF\xFE\xE9\0\x3D\xD8\x80\xDE", 8}, "é🚀", Encoding::Utf16);
  check({"\xFE\xFF\0\xE9", 4}, "é", Encoding::Utf16);
  CHECK(decode_text({"\xFE\xFF\0\xE9\xD8\x3D", 6}).encoding == Encoding::Unknown);
  check({"{\0}\0", 4}, {"{\0}\0", 4}, Encoding::Unknown);
  check("caf\xE9 🚀", "caf\uFFFD 🚀", Encoding::Unknown);
  check("\xCC\xE5\xF7!", "\uFFFD\uFFFD\uFFFD!", Encoding::Unknown);
  check("caf\xE9", "caf\uFFFD", Encoding::Unknown);
}

TEST_CASE("overlong forms, surrogates and cut sequences are not UTF-8") {
  for (const std::string_view bytes :
       {"\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\xBC", "\x80"}) {
    CHECK(scalar_at(bytes, 0).value == kReplacementCharacter);
    CHECK_EQ(scalar_at(bytes, 0).size, 1);
  }
}

TEST_CASE("numbers print as JavaScript prints them") {
  Lines printed;
  for (const double number : {-0.0, 12.0, -0.6, 0.1 + 0.2, 1e20, 1e21, 1e-6, 1.5e-7, 5e-324, 12 * 0.15}) {
    printed.push_back(format_number(number));
  }
  CHECK_EQ(printed, Lines{"0", "12", "-0.6", "0.30000000000000004", "100000000000000000000", "1e+21", "0.000001",
                          "1.5e-7", "5e-324", "1.7999999999999998"});
}

TEST_CASE("a number is spelled as in JSON") {
  for (const char* text : {"0", "-0", "12.50", "1e5", "1.5E-3"}) CHECK_MESSAGE(is_number(text), text);
  for (const char* text : {"", "-", "+1", "01", ".5", "5.", "1e", "0x10", "NaN"}) CHECK_MESSAGE(!is_number(text), text);
}

TEST_CASE("a number for reading is short, but gets the digits without which it would mislead") {
  const std::vector<std::pair<double, std::string>> brief{
      {1.09375, "1.094"},     {12 * 0.15, "1.8"},
      {199.99, "199.99"},     {0.99995, "0.99995"},
      {12345.678, "12345.7"}, {0.1 * 30, "3"},
      {4e20, "4e20"},         {1e-7, "0.0000001"},
      {-1.5e-10, "-1.5e-10"}, {1234567890123456, "1234567890123456"}};
  for (const auto& [number, text] : brief) CHECK_EQ(format_readable(number), text);
  CHECK_EQ(format_readable(1.09375, Digits::Full), "1.09375");
  CHECK_EQ(format_readable(12 * 0.15, Digits::Full), "1.8");
  CHECK_EQ(format_readable(std::numeric_limits<double>::max()), "1.7976931348623157e308");
}

TEST_CASE("two numbers that differ never read the same") {
  using Texts = std::pair<std::string, std::string>;
  CHECK(format_apart(12 * 0.15, 1) == Texts("1.8", "1"));
  CHECK(format_apart(1.23456, 1.23459) == Texts("1.23456", "1.23459"));
  CHECK(format_apart(0.1 + 0.2, 0.3) == Texts("0.30000000000000004", "0.3"));
}

TEST_CASE("text for a message is trimmed, shortened and listed by whole characters") {
  CHECK_EQ(trim("\u00A0\t a b\u3000\r\n"), "a b");
  CHECK_EQ(shortened("ééé", 3), "é…");
  CHECK_EQ(list_of({"a", "b", "c"}, "or"), "`a`, `b` or `c`");
  CHECK(list_of(std::vector<std::string_view>(20, "a"), "and").ends_with("`a` and 8 more"));
}

TEST_CASE("a place is marked on its own line, which is cut between characters") {
  const MarkedLine marked = mark_place("one\r\n漢\ttwo three\nfour", {9, 12});
  CHECK_EQ(marked.line, "漢 two three");
  CHECK_EQ(marked.indent + marked.carets, "   ^^^");
  CHECK_EQ(mark_place("é" + std::string(59, 'a') + "b", Span::at(61)).line, "…" + std::string(59, 'a') + "b");
}

TEST_CASE("text stays text in XML") {
  CHECK_EQ(escape_xml(R"("<")", XmlPlace::BetweenTags), R"("&lt;")");
  CHECK_EQ(escape_xml("<a b=\"é\">&amp;\uFFFF"), "&lt;a b=&quot;é&quot;&gt;&amp;amp;\uFFFD");
}

}  // namespace opengdd::testing
