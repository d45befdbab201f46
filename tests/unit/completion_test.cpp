#include "core/ide/completion/completion.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// The `rooms` package, with one file replaced by text that has a `$0` in it.
class Typing {
 public:
  Typing(const std::string& path, std::string text) : fixture_(read_project_folder("tests/conformance/bases/rooms")) {
    const std::size_t offset = text.find("$0");
    text_ = text.erase(offset, 2);
    fixture_.put(path, text_);
    fixture_.package().update();
    completions_ = completions_at(fixture_.package(), *fixture_.package().file(path), offset);
  }

  Lines labels() const {
    Lines labels;
    for (const Completion& item : completions_.items) labels.push_back(item.label);
    return labels;
  }
  const Completion& best() const { return completions_.items.at(0); }
  std::string accepted() const {
    return apply_edits(text_, {{completions_.replaced, without_placeholders(best().text)}});
  }

 private:
  Fixture fixture_;
  std::string text_;
  Completions completions_;
};

Typing in_notes(const std::string& text) { return {"06-notes.md", text}; }

}  // namespace

TEST_CASE("an address completes in a closed span and in an unclosed one, with its value and range") {
  CHECK_EQ(in_notes("Start with `gold.st$0 coins").accepted(), "Start with `gold.start` coins");
  CHECK_EQ(in_notes("`hand.size` and `gold.s$0ize`").accepted(), "`hand.size` and `gold.start`");
  CHECK_EQ(in_notes("`gold.st$0").best().detail, "12 (4 to 30)");
  CHECK_EQ(in_notes("`hero.sp$0").best().detail, "≈7 (5 to 10)");
  CHECK_EQ(in_notes("`ranges.h$0").labels().at(0), "ranges.hand.size");
  CHECK_EQ(in_notes("`collections.raiders.grub.he$0").best().label, "collections.raiders.grub.health");
  CHECK_EQ(in_notes("`soot$0").best().label, "palette.cellar.soot");
  CHECK_EQ(in_notes("`runtime.gol$0`").best().label, "runtime.gold");
}

TEST_CASE("nothing completes in ordinary prose") {
  for (const std::string& text : Lines{"The gold.$0", "`hand.size`$0", "`hand.size`.$0 Then", "```\n`gold.$0\n```",
                                       "[RA$0", "> A remark$0", "$0", "``$0"}) {
    CHECK_MESSAGE(in_notes(text).labels().empty(), text);
  }
}

TEST_CASE("tags and headings complete their ids") {
  CHECK_EQ(in_notes("> PERSONALIZATION:$0").labels(), Lines{"keep_name", "purse", "rest_length"});
  CHECK_EQ(in_notes("> PERSONALIZATION:$0").accepted(), "> PERSONALIZATION: keep_name");
  CHECK_EQ(in_notes("> RULESET: storm (initial)\n\n> RULESET: st$0").labels(), Lines{"storm"});
  CHECK_EQ(in_notes("> DEL$0").accepted(), "> DELEGATED: ");
  CHECK_EQ(in_notes("## Fighting [ra$0").accepted(), "## Fighting [RAID]");
}

TEST_CASE("the snippets write a valid fantasy block and the next test") {
  const std::string overview = Typing("01-overview.md", "# Title\n\nfan$0\n").accepted();
  const std::string plan =
      Typing("05-build-plan.md",
             "# AT-7\n```test\n{\"type\":\"general\",\"scope\":\"a\",\"holds\":\"b\"}\n```\n\n## A$0")
          .accepted();
  check_contains(plan, {"\n## AT-8: Title\n"});
  CHECK_EQ(Fixture("//- 01-overview.md\n" + overview + "//- 05-build-plan.md\n" + plan + "\n").findings(), Lines{});
}

TEST_CASE("rule lines complete keys, numeric fields and functions") {
  const auto in_rule = [](const std::string& line) {
    return Typing("tuning.json", R"({"values": {"a.fly": 1}, "rules": {"r": ")" + line + "\"}}");
  };
  CHECK_EQ(in_rule("2 * flo$0").best().text, "floor(");
  check_contains(in_rule("1 -a.f$0 > 0").accepted(), {"1 -a.fly > 0"});
  CHECK_EQ(in_rule("collections.cards.dig-pit.$0").labels(), Lines{"collections.cards.dig-pit.cost"});
  CHECK_EQ(in_rule("0.$0").labels(), Lines{});
}

TEST_CASE("JSON completes the keys that an object still lacks") {
  CHECK_EQ(Typing("tuning.json", R"({"values": {"a.x": 1, "a.y": 1}, "ranges": {"a.x": [0, 2], "$0"}})").labels(),
           Lines{"a.y"});
  CHECK_EQ(Typing("tuning.json", "{\"values\": {},\n \"$0\n}").labels(), Lines{"open", "ranges", "rules"});
  CHECK_EQ(Typing("clocks.json", R"({"day": {"unit": "hours", $0}})").accepted(),
           R"({"day": {"unit": "hours", "advances": }})");
  CHECK_EQ(Typing("collections/waves/dawn.json", R"({"groups": [{"count": 1, "d$0"}]})").best().label, "door");
  CHECK_EQ(Typing("05-build-plan.md", "# AT-1\n```test\n{\"type\": \"general\", \"ho$0\n}\n```").best().help,
           "What is true in every one of those cases.");
  CHECK_EQ(Typing("personalization.json", R"({"questions": [{"type": "choice", "options": [{"sets": {"hand$0"}}]}]})")
               .best()
               .label,
           "hand.size");
}

TEST_CASE("JSON completes options, link targets and addresses") {
  CHECK_EQ(Typing("manifest.json", R"({"target": {"platform": $0}})").accepted(),
           R"({"target": {"platform": "web-2d"}})");
  CHECK_EQ(Typing("collections/rooms/hall.json", R"({"kind": "t$0"})").labels(), Lines{"trap", "turret"});
  CHECK_EQ(Typing("collections/rooms/hall.json", R"({"built_by": ["$0"]})").labels(), Lines{"dig-pit", "raise-loft"});
  CHECK_EQ(Typing("personalization.json",
                  R"({"questions": [{"id": "q", "type": "choice", "options": [{"id": "yes"}], "default": "$0"}]})")
               .labels(),
           Lines{"yes"});
  CHECK_EQ(Typing("05-build-plan.md", "# AT-1\n```test\n{\"type\": \"general\", \"direction_claims\": [\"$0\"]}\n```")
               .labels(),
           Lines{"colors.ledge-top", "contrast.raider-on-wall", "timing.room-unfold"});
}

TEST_CASE("a long list is ranked and capped") {
  std::string values = R"("zone.speed": 1)";
  for (int i = 0; i < 300; ++i) values += fmt::format(R"(, "a{}.zone": 1)", i);
  Fixture fixture("//- tuning.json\n{\"values\": {" + values + "}}\n//- 02-mechanics.md\n`zone$0\n");
  const Completions completions = completions_at(fixture.package(), fixture.file(), fixture.offset());
  CHECK_EQ(completions.items.size(), 100);
  CHECK_EQ(completions.items.front().label, "zone.speed");
  CHECK(completions.may_grow);
}

TEST_CASE("a citation gets its closing backtick only where it lacks one") {
  CHECK_EQ(in_notes("`gold.st$0 and `hand.size`").accepted(), "`gold.start` and `hand.size`");
  CHECK_EQ(in_notes("`gold.st$0 * 2`").accepted(), "`gold.start * 2`");
}

TEST_CASE("a field is followed by its colon, once") {
  for (const std::string& typed : Lines{R"({"rang$0"})", R"({rang$0})", R"({"rang$0": })"}) {
    CHECK_EQ(Typing("tuning.json", typed).accepted(), R"({"ranges": })");
  }
}

TEST_CASE("a link that is accepted between its quotation marks leaves the cursor after them") {
  Fixture fixture(R"(//- collections/foes/_collection.json
{"record": {"eats": {"type": "link", "to": "foes"}}}
//- collections/foes/bat.json
{"eats": "b$0"}
)");
  const auto accepted = [&](ClosingQuote quote) {
    const Completions offers = completions_at(fixture.package(), fixture.file(), fixture.offset(), quote);
    return apply_edits(fixture.file().text(), {{offers.replaced, offers.items.at(0).text + "|"}});
  };
  CHECK_EQ(accepted(ClosingQuote::Rewritten), "{\"eats\": \"bat\"|}\n");
  CHECK_EQ(accepted(ClosingQuote::Kept), "{\"eats\": \"bat|\"}\n");
}

}  // namespace opengdd::testing
