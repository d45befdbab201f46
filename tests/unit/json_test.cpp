#include "core/syntax/json.hpp"

#include <fmt/format.h>

#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("JSON values keep their places") {
  const std::string_view text = R"({"a": [1.5, true, null], "b\u00e9": "x\n\ud83d\ude80"})";
  const JsonDocument document = parse_json(text);
  REQUIRE_FALSE(document.error.has_value());
  CHECK_EQ(write_json(document.root), R"({"a":[1.5,true,null],"bé":"x\n🚀"})");
  CHECK_EQ(document.root["a"].span.in(text), "[1.5, true, null]");
  CHECK_EQ(document.root["bé"].name_span().in(text), R"(b\u00e9)");
  CHECK_EQ(json_path_at(document.root, text.find("true")).back()->span.in(text), "true");
  CHECK_FALSE(document.root["c"]["d"].exists());
}

TEST_CASE("a part of a JSON string is found behind escapes") {
  const std::string_view text = R"( "\u00e9\t a.b")";
  const JsonValue value = parse_json(text).root;
  CHECK_EQ(JsonStringSource(text, value.span).span_of(Span::at(value.string.find('a'), 3)).in(text), "a.b");
}

TEST_CASE("a common slip in JSON is named, marked and mended") {
  struct Slip {
    std::string_view text, marked, named, mended;
  };
  for (const Slip& slip : std::vector<Slip>{
           {R"({"a": 1,})", ",", "trailing comma", R"({"a": 1})"},
           {"[1,]", ",", "trailing comma", "[1]"},
           {R"({"a": 1 "b": 2})", R"("b")", "comma is missing", R"({"a": 1, "b": 2})"},
           {R"({"a": 0,5})", "0,5", "decimal comma", R"({"a": 0.5})"},
           {"[1] // why", "// why", "comment", "[1]"},
           {"[ /* why */1]", "/* why */", "comment", "[1]"},
           {"[“a”]", "“a”", "curly quote", R"(["a"])"},
           {"[\"a”]", "\"a”", "curly quote", R"(["a"])"},
           {"['a']", "'a'", "single quotes", R"(["a"])"},
           {"{a: 1}", "a", "double quotes", R"({"a": 1})"},
           {"[.5]", ".5", "0.5", "[0.5]"},
           {"[+05]", "+05", "as 5", "[5]"},
           {"[\u00A01]", "\u00A0", "U+00A0", "[ 1]"},
       }) {
    INFO(slip.text);
    const auto error = parse_json(slip.text).error;
    REQUIRE(error.has_value());
    CHECK_EQ(error->span.in(slip.text), slip.marked);
    check_contains(error->message, {slip.named});
    CHECK_EQ(apply_edits(slip.text, {error->fixes.at(0).edit}), slip.mended);
  }
}

TEST_CASE("other faults in JSON say what is wrong") {
  for (const auto& fault : std::map<std::string, std::string_view>{
           {"", "no JSON"},
           {"{", "`}` is missing"},
           {"[1", "no closing `]`"},
           {"{} {}", "already ended"},
           {R"({"a"})", "colon"},
           {R"({"a":})", "value is missing"},
           {"```json\n{}\n```", "Markdown fence"},
           {"[12px]", "no unit"},
           {R"(["C:\art"])", "backslash"},
           {"[\"a\tb\"]", "tab"},
           {"[\"a\n]", "no closing quotation mark"},
           {R"(["a” \"b” \"c”)", "no closing quotation mark"},
       }) {
    check_contains(parse_json(fault.first).error.value_or(JsonError()).message, {fault.second});
  }
}

TEST_CASE("a number as people type it is offered each reading, and only a certain one is safe") {
  const auto fixes_of = [](const std::string& text) {
    Lines written;
    for (const SimpleFix& fix : parse_json(text).error.value_or(JsonError()).fixes) {
      const std::string mended = apply_edits(text, {fix.edit});
      CHECK_FALSE(parse_json(mended).error.has_value());
      written.push_back(fix.edit.text + (fix.safety == FixSafety::Safe ? "" : "?"));
    }
    return written;
  };
  for (const auto& typed : std::map<std::string, Lines>{{"1,500", {"1500?", "1.500?"}},
                                                        {"-12,000", {"-12000?", "-12.000?"}},
                                                        {"0,500", {"0.500"}},
                                                        {"1234,567", {"1234.567"}},
                                                        {"1,500,000", {"1500000"}},
                                                        {"1,500.25", {"1500.25"}},
                                                        {"1.500,25", {"1500.25"}},
                                                        {"1 500", {"1500"}},
                                                        {"1\u202F500", {"1500"}},
                                                        {"1'500", {"1500"}},
                                                        {"1.000.000", {"1000000"}},
                                                        {"50 %", {"0.5?", "50?"}},
                                                        {"16 * 30", {"480?"}},
                                                        {"16×30", {"480?"}},
                                                        {"0.5-0.25", {"0.25?"}},
                                                        {"=0.1 + 0.2", {"0.3?"}},
                                                        {"1 / 3", {"0.3333333333333333?"}},
                                                        {"max(1, 2) * (3 - 1)", {"4?"}},
                                                        {"1,2,3", {}},
                                                        {"1 / 0", {}},
                                                        {"16 *", {}},
                                                        {"12 px", {}},
                                                        {"a.b * 2", {}},
                                                        {"1, 500", {}},
                                                        {"1 2", {}},
                                                        {R"("say "hi" twice")", {}}}) {
    INFO(typed.first);
    CHECK_EQ(fixes_of("{\"a\": " + typed.first + ",\n\"b\": 1}"), typed.second);
  }
  CHECK_EQ(fixes_of("[1, 16 * 30]"), Lines{"480?"});
  CHECK_EQ(fixes_of("[5, 1,000]"), Lines{"1000?", "1.000?"});
  CHECK_EQ(fixes_of("[8 20]"), Lines{","});
  CHECK_EQ(fixes_of("[1 500]"), Lines{",?"});
  CHECK_FALSE(parse_json("[1,500]").error.has_value());
}

TEST_CASE("removing a comment is never a default, and one that is not closed takes only its line") {
  const auto fixes_of = [](std::string_view text) { return parse_json(text).error.value_or(JsonError()).fixes; };
  CHECK(fixes_of("[1] // why").at(0).safety == FixSafety::Unsafe);
  for (const std::string& rest : Lines{"\n2]", "\n2 /* two */]"}) {
    const std::string text = "[1, /* was 3" + rest;
    CHECK_EQ(apply_edits(text, {fixes_of(text).at(0).edit}), "[1," + rest);
  }
  CHECK(fixes_of(R"({"a": 1, /* was 3 "b": 2})").empty());
}

TEST_CASE("straight quotes are a default only around the whole text") {
  CHECK(parse_json("['a' ]").error.value_or(JsonError()).fixes.at(0).safety == FixSafety::Safe);
  CHECK(parse_json("['it's']").error.value_or(JsonError()).fixes.at(0).safety == FixSafety::Unsafe);
}

TEST_CASE("a merge conflict in JSON is called one, wherever it starts") {
  const std::string conflict = "\r\n<<<<<<< ours\r\n||||||| base\r\n=======\r\n>>>>>>> theirs\r\n";
  for (const std::string_view around :
       {"@{}", "{@}", R"({"a": 1,@})", R"({"a": 1@"b": 2})", R"({"a":@"b": 2})", "[1,@]", "{}@"}) {
    INFO(around);
    const std::string text = fmt::format("{}{}{}", before(around, '@'), conflict, after(around, '@'));
    const JsonError error = parse_json(text).error.value_or(JsonError());
    CHECK_EQ(error.span.in(text), "<<<<<<< ours");
    check_contains(error.message, {"merge conflict"});
    CHECK(error.fixes.empty());
  }
}

TEST_CASE("half-typed JSON keeps the members around the fault") {
  for (const std::string& half : Lines{"\"b", "\"b\"", "\"b\":", "\"b\": [", "\"b\": tru", ",", "\"b\": \"x"}) {
    INFO(half);
    const JsonDocument document = parse_json("{\"a\": 1,\n" + half + "\n\"c\": 3}");
    CHECK(document.error.has_value());
    CHECK_EQ(document.root["a"].number, 1);
    CHECK_EQ(document.root["c"].number, 3);
  }
}

TEST_CASE("a name or a text is marked exactly, however it is quoted") {
  for (const std::string& written : Lines{"\"né\"", "“né”", "\"né”", "'né'", "\"né\n", "“né\n"}) {
    const std::string text = fmt::format("{{né: {0},\n{0}: 1}}", written);
    INFO(text);
    const JsonDocument document = parse_json(text);
    CHECK_EQ(document.repeated_keys.at(0).ignored.in(text), "né");
    CHECK_EQ(document.repeated_keys.at(0).later.in(text), "né");
    const JsonValue value = parse_json(written).root;
    CHECK_EQ(value.text_span().in(written), "né");
    CHECK_EQ(JsonStringSource(written, value.span).span_of({1, 3}).in(written), "é");
  }
}

TEST_CASE("the last of repeated JSON keys wins") {
  const JsonDocument document = parse_json(R"({"a": 1, "b": [2], "a": 3})");
  CHECK_EQ(write_json(document.root), R"({"b":[2],"a":3})");
  REQUIRE_EQ(document.repeated_keys.size(), 1);
  CHECK(document.repeated_keys[0] == RepeatedKey{"a", {2, 3}, {20, 21}});
}

TEST_CASE("JSON is read to 256 levels") {
  const auto nested = [](std::size_t levels) {
    return parse_json(std::string(levels, '[') + std::string(levels, ']'));
  };
  CHECK_FALSE(nested(256).error.has_value());
  check_contains(nested(257).error.value_or(JsonError()).message, {"256 levels"});
}

TEST_CASE("a syntax error in tuning.json stands alone") {
  const Fixture fixture(R"(
    //- 02-mechanics.md
    `dash.speed` and `gap.width`
    //- tuning.json
    { "values": { "dash.speed": 12, "dash.co
      "gap.width": "wide" }, "rules": { "fast": "dash.speed > 20" } }
  )");
  CHECK_EQ(fixture.findings(), Lines{"TUNING_JSON \"dash.co"});
}

TEST_CASE("canonical JSON orders names by their UTF-16 code units") {
  // By bytes or by code points, U+FB33 would come before the emoji.
  const JsonDocument document =
      parse_json(R"({"\ufb33": 1.0, "\ud83d\ude00": [-0.0, 1e21], "a": {"b": 1, "B": "\u001f"}})");
  CHECK_EQ(write_canonical_json(document.root),
           "{\"a\":{\"B\":\"\\u001f\",\"b\":1},\"\xF0\x9F\x98\x80\":[0,1e+21],\"\xEF\xAC\xB3\":1}");
}

}  // namespace opengdd::testing
