#include "core/diff/compare.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// "change name: before > after" for each difference.
Lines told(const std::vector<Difference>& differences) {
  Lines lines;
  for (const Difference& each : differences) {
    const std::string name = each.is_prose() || each.kind == Difference::Kind::Renamed ? "" : ' ' + each.name.text;
    lines.push_back(fmt::format("{}{}: {} > {}", word_for(each.kind), name, each.before, each.after));
  }
  return lines;
}

/// A package, and the same with some edits.
class TwoDesigns {
 public:
  explicit TwoDesigns(const std::string& files) : before_(files), after_(files) {}

  TwoDesigns& edit(const std::string& path, std::string_view from, std::string_view to) {
    replace_in(after_, path, from, to);
    return *this;
  }
  TwoDesigns& put(const std::string& path, const std::optional<std::string>& text) {
    after_.put(path, text);
    after_.package().update();
    return *this;
  }

  Lines plain() const { return told(compare_designs(before_.package(), after_.package())); }
  Lines all() const { return told(compare_everything(before_.package(), after_.package())); }
  Lines passed_over() const {
    const auto paths = files_with_more_differences(before_.package(), after_.package(),
                                                   compare_designs(before_.package(), after_.package()));
    return {paths.begin(), paths.end()};
  }

 private:
  Fixture before_;
  Fixture after_;
};

Lines reworded(const std::string& before, const std::string& after) {
  return TwoDesigns("//- 02-mechanics.md\n" + before + '\n').put("02-mechanics.md", after).all();
}

const std::string kAsked = R"(//- tuning.json
{"values": {"a.b": 1, "a.c": 2}, "ranges": {"a.b": [0, 9], "a.c": [0, 9]}}
//- personalization.json
{"questions": [
{"id": "pace", "prompt": "How fast?", "type": "number", "default": 3, "sets": "a.b"},
{"id": "mood", "prompt": "How hard?", "type": "choice", "default": "calm", "options": [
{"id": "calm", "label": "Calm", "sets": {"a.b": 1}},
{"id": "wild", "label": "Wild", "sets": {"a.b": 5}}]}]}
)";

const std::string kBestiary = R"(//- 02-mechanics.md
A `collections.foes.bat` bites for `collections.foes.bat.bite`.
//- collections/foes/_collection.json
{"record": {"bite": {"type": "number"}}, "_columns": {"twice": "bite * 2"}, "_checks": {"mild": "twice < 9"}}
//- collections/foes/bat.json
{"bite": 2, "_note": "shy", "drops": [{"item": "fur", "n": 1}, {"item": "fang", "n": 2}], "map": ["..", "##", ".."]}
)";

}  // namespace

TEST_CASE("whatever an answer does to a number is a difference, and is told once") {
  const auto check = [](std::string_view from, std::string_view to, const std::string& expected) {
    TwoDesigns designs(kAsked);
    designs.edit("personalization.json", from, to);
    CHECK_EQ(designs.plain(), Lines{expected});
    CHECK_EQ(designs.all(), Lines{expected});
    CHECK_EQ(designs.passed_over(), Lines{});
  };
  check(R"("a.b": 5)", R"("a.b": 6)", "changed mood.wild.sets.a.b: 5 > 6");
  check(R"("a.b": 5)", R"("a.b": 5, "a.c": 0)", "added mood.wild.sets.a.c:  > 0");
  check(R"("default": "calm")", R"("default": "wild")", R"(changed mood.default: "calm" > "wild")");
  check(R"("default": 3)", R"("default": 4)", "changed pace.default: 3 > 4");
  check(R"("sets": "a.b")", R"("sets": "a.c")", "changed pace.sets: a.b > a.c");
}

TEST_CASE("the order of two questions that set one key is a difference") {
  const std::string pace = R"({"id": "pace", "prompt": "How fast?", "type": "number", "default": 3, "sets": "a.b"})";
  CHECK_EQ(TwoDesigns(kAsked)
               .edit("personalization.json", pace + ',', "")
               .edit("personalization.json", "]}]}", "]}," + pace + "]}")
               .plain(),
           Lines{"changed a.b: set by pace, then mood > set by mood, then pace"});
}

TEST_CASE("a field that became open is a difference") {
  TwoDesigns designs(kBestiary);
  designs.edit("collections/foes/_collection.json", R"("number")", R"("number", "open": true)");
  CHECK_EQ(designs.plain(), Lines{"changed foes.bite.open: decided > open"});
  CHECK_EQ(designs.all(), designs.plain());
}

TEST_CASE("a plain comparison names the files that differ in other ways") {
  TwoDesigns designs(kBestiary);
  designs.edit("collections/foes/bat.json", R"("n": 2)", R"("n": 3)").edit("02-mechanics.md", " bites", "\r\nbites");
  CHECK_EQ(designs.passed_over(), Lines{});
  designs.edit("collections/foes/bat.json", "shy", "bold").edit("02-mechanics.md", "bites", "nips");
  designs.edit("collections/foes/_collection.json", "\"number\"", "\"integer\"");
  CHECK_EQ(designs.passed_over(), Lines{"02-mechanics.md", "collections/foes/_collection.json"});
}

TEST_CASE("a new record, option or item is one difference") {
  const std::string bat = "collections/foes/bat.json";
  CHECK_EQ(TwoDesigns(kBestiary).put("collections/foes/rat.json", R"({"bite": 1, "tail": 2})").all(),
           Lines{R"(added collections.foes.rat:  > {"bite":1,"tail":2})"});
  CHECK_EQ(TwoDesigns(kBestiary).edit(bat, "[{", R"([{"item": "wing", "n": 1}, {)").all(),
           Lines{R"(added collections.foes.bat.drops[1]:  > {"item":"wing","n":1})"});
  CHECK_EQ(TwoDesigns(kBestiary).edit(bat, R"(["..")", R"(["##")").all(),
           Lines{R"(changed collections.foes.bat.map[1]: ".." > "##")"});
  CHECK_EQ(TwoDesigns(kAsked)
               .edit("personalization.json", R"({"id": "wild")",
                     R"({"id": "grim", "sets": {"a.b": 7, "a.c": 7}}, {"id": "wild")")
               .all(),
           Lines{R"(added mood.grim:  > {"id":"grim","sets":{"a.b":7,"a.c":7}})"});
}

TEST_CASE("a computed column is part of the schema") {
  CHECK_EQ(TwoDesigns(kBestiary).edit("collections/foes/_collection.json", "* 2", "* 3").all(),
           Lines{"moved foes.twice:  > for 1 record", R"(changed foes._columns.twice: "bite * 2" > "bite * 3")"});
}

TEST_CASE("a renamed column or check is one difference, and a respelled one is none") {
  const std::string schema = "collections/foes/_collection.json";
  CHECK_EQ(TwoDesigns(kBestiary).edit(schema, "twice", "both").edit(schema, "twice", "both").all(),
           Lines{"renamed: foes.twice > foes.both"});
  CHECK_EQ(TwoDesigns(kBestiary).edit(schema, "mild", "meek").all(),
           Lines{"renamed: foes._checks.mild > foes._checks.meek"});
  CHECK_EQ(TwoDesigns(kBestiary).edit(schema, "bite * 2", "(bite*2.0)").all(), Lines{});
}

TEST_CASE("a comparison names a check that a record now fails") {
  const std::string schema = "collections/foes/_collection.json";
  TwoDesigns designs(kBestiary);
  designs.edit("collections/foes/bat.json", R"("bite": 2)", R"("bite": 5)");
  CHECK_EQ(designs.plain(), Lines{"changed collections.foes.bat.bite: 2 > 5", "moved foes.twice:  > for 1 record",
                                  "newly false foes._checks.mild:  > for 1 record"});
  CHECK_EQ(designs.all(), designs.plain());

  std::string failing = kBestiary;
  failing.replace(failing.find("< 9"), 3, "< 1");
  CHECK_EQ(TwoDesigns(failing).edit(schema, "mild", "meek").all().size(), 1);
}

TEST_CASE("wording is compared by sentence") {
  CHECK_EQ(reworded("Run. The fox jumps high. Rest.", "Run. The fox leaps high. Rest. Eat."),
           Lines{"changed: The fox jumps high. > The fox leaps high.", "added:  > Eat."});
  CHECK_EQ(reworded("Hit if a < b.", "Hit if a > b."), Lines{"changed: Hit if a < b. > Hit if a > b."});
  CHECK_EQ(reworded("```fantasy\nA fox.\n```", "~~~text\nA fox.\n~~~"), Lines{"changed: ```fantasy > ```text"});
  CHECK_EQ(reworded("Deal 2 * 3.", "Deal 2 3."), Lines{"changed: Deal 2 * 3. > Deal 2 3."});
  CHECK_EQ(reworded("> DELEGATED: The trail glows blue.", "> DELEGATED: The trail glows red."),
           Lines{"changed: The trail glows blue. > The trail glows red."});
  CHECK_EQ(reworded("> RULESET: day\n> Hunt.\n\nHide.", "> RULESET: day\n> Hunt.\n> Hide."),
           Lines{"changed: Hide. > (ruleset day) Hide."});
}

TEST_CASE("the order of numbered steps, and the layout of code, are part of the wording") {
  CHECK_EQ(reworded("1. Roll.\n2. Move.\n3. Hit.", "1. Move.\n2. Roll.\n3. Hit."),
           Lines{"changed: (in this order) Roll. / Move. / Hit. > (in this order) Move. / Roll. / Hit."});
  CHECK_EQ(reworded("1. Roll.\n2. Hit.", "1. Roll.\n1. Move.\n1. Hit."), Lines{"added:  > Move."});
  CHECK_EQ(reworded("- Roll.\n- Move.", "- Move.\n- Roll."), Lines{});
  CHECK_EQ(reworded("1. Roll.\n\nOr.\n\n1. Hit.", "1. Hit.\n\nOr.\n\n1. Roll."), Lines{});
  CHECK_EQ(reworded("```\n#. #\n```", "```\n# .#\n```"), Lines{"changed: #. # > # .#"});
  CHECK_EQ(reworded("```\nif a:\nb\n```", "```\nif a:\n  b\n```"), Lines{"changed: b >   b"});
  CHECK_EQ(reworded("```\nif a:\n  b\n```", "> ```\n> if a:\n>   b \n> ```"), Lines{});
  CHECK_EQ(reworded("```\n##\n#.\n##\n```", "```\n#.\n##\n##\n```"),
           Lines{"changed: (in this order) ## / #. / ## > (in this order) #. / ## / ##"});
  CHECK_EQ(reworded("It has a *2 bonus.", "It has a 2 bonus."),
           Lines{"changed: It has a *2 bonus. > It has a 2 bonus."});
}

TEST_CASE("prose, code, a fence's label and a tag are never rewordings of each other") {
  CHECK_EQ(reworded("<div>\n\nRun.", "<img src=a.png>\n\nRun."),
           Lines{"added:  > <img src=a.png>", "removed: <div> > "});
  CHECK_EQ(reworded("```lua\n```", "</div>"), Lines{"added:  > </div>", "removed: ```lua > "});
  CHECK_EQ(reworded("Jump high.", "```\njump(high)\n```"), Lines{"added:  > jump(high)", "removed: Jump high. > "});
  CHECK_EQ(reworded("<img src=a.png width=1>", "<div>\n\n<img src=b.png width=1>\n\n<img src=a.png width=2>"),
           Lines{"added:  > <div>", "added:  > <img src=b.png width=1>",
                 "changed: <img src=a.png width=1> > <img src=a.png width=2>"});
  CHECK_EQ(reworded("```\n#..#\n.##.\n```", "```\n#.##\n.#..\n```"),
           Lines{"changed: #..# > #.##", "changed: .##. > .#.."});
  CHECK_FALSE(reworded("```\nreturn\nx\n```", "```\nreturn x\n```").empty());
}

TEST_CASE("a column's move is told again for a preset under which the same records get other values") {
  const auto moves = [](std::string_view column) {
    std::string files = kAsked + kBestiary;
    files.replace(files.find("bite * 2"), 8, column);
    return std::ranges::count(
        TwoDesigns(files).edit("collections/foes/bat.json", R"("bite": 2)", R"("bite": 3)").plain(),
        "moved foes.twice:  > for 1 record");
  };
  CHECK_EQ(moves("bite * a.b"), 2);
  CHECK_EQ(moves("bite * min(a.b, 1)"), 1);
}

TEST_CASE("layout and moves are no change of wording") {
  CHECK_EQ(reworded("Title\n=====\n\n* A *bold* step\\!\n\n|a|b|\n|-|-|\n|1|2|",
                    "# Title\n\n- A _bold_\n  step!\n\n| a | b |\n| :-- | --- |\n| 1 | 2 |"),
           Lines{});
  CHECK_EQ(reworded("```fantasy\nYou are a\nfox at night.\n```", "```fantasy\nYou are a fox\nat night.\n```"), Lines{});
  CHECK_EQ(reworded("狐は夜に走る。", "狐は夜に\n走る。"), Lines{});
  CHECK_EQ(TwoDesigns("//- 02-mechanics.md\n## Run\n\nRun far.\n\n## Fight\n\nHit hard.\n")
               .edit("02-mechanics.md", "## Fight\n\nHit hard.", "")
               .put("06-combat.md", "## Fight\n\nHit hard.\n")
               .all(),
           Lines{});
}

TEST_CASE("a number is renamed only when more than its value speaks for it") {
  const auto changed = [](std::string_view entry, std::string_view sentence) {
    return TwoDesigns(
               "//- tuning.json\n{\"values\": {\"dash.speed\": 2}}\n//- 02-mechanics.md\nA dash moves at "
               "`dash.speed`.\n")
        .edit("tuning.json", "\"dash.speed\": 2", entry)
        .put("02-mechanics.md", std::string(sentence))
        .all();
  };
  const std::string renamed = "renamed: dash.speed > dash.pace";
  CHECK_EQ(changed("\"dash.pace\": 2", "A dash moves at `dash.pace`."), Lines{renamed});
  CHECK_EQ(changed("\"dash.pace\": 2", "A dash moves at `dash.speed`."), Lines{renamed});
  CHECK_EQ(changed("\"dash.pace\": 3", "A dash moves at `dash.pace`."), Lines{renamed, "changed dash.pace: 2 > 3"});
  CHECK_EQ(changed("\"dash.cost\": 2", "It costs `dash.cost` stamina."),
           Lines{"added dash.cost:  > 2", "removed dash.speed: 2 > ",
                 "changed: A dash moves at `dash.speed`. > It costs `dash.cost` stamina."});
}

}  // namespace opengdd::testing
