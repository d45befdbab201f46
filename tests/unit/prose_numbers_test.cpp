#include <nlohmann/json.hpp>

#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// A chapter under the heading "Fox". With no `$0` in it, all of it is selected.
class Extracting {
 public:
  explicit Extracting(const std::string& prose, const std::string& values = "")
      : fixture_("//- tuning.json\n{\"values\": {" + values + "}}\n//- 02-mechanics.md\n## Fox\n\n" + prose + '\n'),
        has_cursor_(contains(prose, "$0")) {}

  Lines titles() const {
    Lines lines;
    for (const Action& action : offers()) lines.push_back(action.title);
    return lines;
  }

  /// The prose after an action, with each key's number after it: "`fox.speed=4`".
  std::string result(std::size_t action = 0) {
    fixture_.apply(offers().at(action).change);
    CHECK_EQ(fixture_.findings(Severity::Error), Lines{});
    const Files files = fixture_.files();
    const nlohmann::json values = nlohmann::json::parse(files.at("tuning.json"))["values"];
    std::string text;
    bool is_key = false;
    for (const std::string_view part : split(trim(after(files.at("02-mechanics.md"), '\n')), '`')) {
      text += is_key ? fmt::format("`{}={}`", part, values.at(std::string(part)).dump()) : std::string(part);
      is_key = !is_key;
    }
    return text;
  }

 private:
  std::vector<Action> offers() const {
    const File& chapter = *fixture_.package().file("02-mechanics.md");
    std::vector<Action> actions =
        has_cursor_ ? fixture_.actions() : actions_at(fixture_.package(), chapter, Span(0, chapter.text().size()));
    std::erase_if(actions, [](const Action& action) { return action.kind != Action::Kind::Extract; });
    return actions;
  }

  Fixture fixture_;
  bool has_cursor_;
};

}  // namespace

TEST_CASE("a fraction is extracted as one number") {
  CHECK_EQ(Extracting("A berry gives 1/$08 of it.").result(), "A berry gives `fox.berry_gives_share=0.125` of it.");
  CHECK_EQ(Extracting("It naps $01 1/2 hours.").result(), "It naps `fox.naps_hours=1.5` hours.");
}

TEST_CASE("a unit stays in the sentence, and names the key") {
  CHECK_EQ(Extracting("It bites every 0.5$0s.").result(), "It bites every `fox.bites_interval_seconds=0.5`s.");
  CHECK_EQ(Extracting("A $03-second nap.").result(), "A `fox.nap_seconds=3`-second nap.");
}

TEST_CASE("a percentage is extracted with its sign left behind, or as a share") {
  CHECK_EQ(Extracting("It heals $050% of it.").result(0), "It heals `fox.heals_percent=50`% of it.");
  CHECK_EQ(Extracting("It heals $050% of it.").result(1), "It heals `fox.heals_share=0.5` of it.");
  CHECK_EQ(Extracting("It heals 50% and naps 3 days.").titles(), Lines{"Extract all 2 numbers to tuning values"});
}

TEST_CASE("a comma that could mean two things gives two actions, unless another number settles it") {
  CHECK_EQ(Extracting("It owns $01,440 coins.").titles(),
           Lines{"Extract to tuning value `fox.owns_coins`, reading 1,440 as 1440",
                 "Extract to tuning value `fox.owns_coins`, reading 1,440 as 1.44"});
  CHECK_EQ(Extracting("It owns 1,440. It runs 2.5.").titles(),
           Lines{"Extract all 2 numbers to tuning values, reading 1,440 as 1440"});
  CHECK_EQ(Extracting("It owns 1,440. It runs 2,5.").titles(),
           Lines{"Extract all 2 numbers to tuning values, reading 1,440 as 1.44"});
}

TEST_CASE("what only looks like a number is left alone") {
  CHECK_EQ(Extracting("On 12/25, 3/4/2025 or 2024-05-01 at 10:30, 24/7: 30/100, 2d6, 1st, 3D, 2.5k, 007, (3,4). See "
                      "section 3 and page 4.")
               .titles(),
           Lines{});
}

TEST_CASE("a number is not extracted where a stray backtick would spoil its citation") {
  CHECK_EQ(Extracting("It runs 4. It`s 5 and 6.").titles(), Lines{"Extract to tuning value `fox.runs`"});
}

TEST_CASE("a selection's numbers are named from their clauses") {
  CHECK_EQ(Extracting("Berries regrow in 3 days, reeds in 2.").result(),
           "Berries regrow in `fox.berries_regrow_days=3` days, reeds in `fox.reeds_regrow_days=2`.");
  CHECK_EQ(Extracting("A club hits for 30 and a fist for 10, at up to 2m.").result(),
           "A club hits for `fox.club_hits=30` and a fist for `fox.fist_hits=10`, at up to `fox.hits_max_meters=2`m.");
  CHECK_EQ(Extracting("It naps 5-7 days. It digs between 2 and 4 holes.").result(),
           "It naps `fox.naps_min_days=5`-`fox.naps_max_days=7` days. It digs between `fox.digs_holes_min=2` and "
           "`fox.digs_holes_max=4` holes.");
  CHECK_EQ(Extracting("| Foe | Health | Speed |\n| - | - | - |\n| Bat | 10 | 4.5 |").result(),
           "| Foe | Health | Speed |\n| - | - | - |\n| Bat | `fox.bat_health=10` | `fox.bat_speed=4.5` |");
}

TEST_CASE("extraction never takes a key that exists, or one key twice") {
  Extracting extracting("It runs 4.\n\nIt runs 5.\n\n## Owl\n\nIt flies 6.", R"("fox.runs": 1)");
  CHECK_EQ(extracting.result(),
           "It runs `fox.runs_2=4`.\n\nIt runs `fox.runs_3=5`.\n\n## Owl\n\nIt flies `owl.flies=6`.");
  CHECK_EQ(extracting.titles(), Lines{});
}

TEST_CASE("a long selection is extracted a part at a time") {
  std::string prose;
  for (int i = 0; i < 502; ++i) prose += fmt::format("It runs {}.\n\n", i);
  Extracting extracting(prose);
  CHECK_EQ(extracting.titles(), Lines{"Extract the first 500 numbers to tuning values"});
  extracting.result();
  CHECK_EQ(extracting.titles(), Lines{"Extract all 2 numbers to tuning values"});
}

TEST_CASE("a number in prose becomes a key named from its surroundings") {
  CHECK_EQ(
      fixed_tuning("Extract", R"({"values": {"dash.speed": 1}})", "## The dash\n\nA landing stuns for 0.3$05 seconds."),
      "{\"values\": {\"dash.speed\": 1, \"dash.landing_stuns_seconds\": 0.35}}\n"
      "## The dash\n\nA landing stuns for `dash.landing_stuns_seconds` seconds.\n");
  check_contains(fixed_tuning("Cite `dash.speed`", R"({"values": {"dash.speed": 12}})", "It goes at 1$02.0."),
                 {"at `dash.speed`.\n"});
  for (const std::string& line : Lines{"1$0. First", "`1$02`", "v1$02", "# Part 1$0"}) {
    CHECK_MESSAGE(fixed_tuning("Extract", R"({"values": {}})", line) == "(not offered)", line);
  }
}

}  // namespace opengdd::testing
