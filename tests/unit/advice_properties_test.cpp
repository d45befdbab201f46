#include <random>
#include <set>

#include "core/text/strings.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/unit/advice_fixture.hpp"

namespace opengdd::testing {
namespace {

/// Puts whole lines into a package and takes them out. Each line causes or cures some advice, often in another file.
class MistakeMaker {
 public:
  explicit MistakeMaker(unsigned seed) : random_(seed) {}

  void edit(Fixture& fixture) {
    const std::size_t choice = below(10);
    if (choice == 0) {
      fixture.put("tuning.json", R"({"values": {)" + pick(entries_) + ", " + pick(entries_) + "}}");
    } else if (choice == 1) {
      fixture.put("collections/foes/bat.json", R"({"notes": "Fears spike.damage, spike.cots and runtime.glod."})");
    } else {
      edit_markdown(fixture, pick(paths_));
    }
    fixture.package().update();
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

 private:
  const std::string& pick(const Lines& choices) { return choices[below(choices.size())]; }

  void edit_markdown(Fixture& fixture, const std::string& path) {
    const File* file = fixture.package().file(path);
    if (file == nullptr || below(25) == 0)
      return fixture.put(path, file == nullptr ? std::optional<std::string>("") : std::nullopt);
    const std::string_view text = file->text();
    const std::size_t begin = line_begin(text, below(text.size() + 1));
    if (below(3) == 0) {
      fixture.package().edit_file(path, {begin, skip_line_break(text, line_end(text, begin))}, "");
    } else {
      fixture.package().edit_file(path, Span::at(begin), pick(prose_) + (below(2) == 0 ? "\n" : "\n\n"));
    }
  }

  std::mt19937 random_;
  const Lines paths_{"02-mechanics.md", "05-build-plan.md", "06-traps.md", "traps.md", "7-pits.md"};
  const Lines entries_{R"("spike.damage": 1)", R"("spike.cost": "5%")", R"("spike": {"damage": 2})", "spike.cost\t4"};
  const Lines prose_{"# Traps",
                     "Traps\n---",
                     "### AT-1: A hit",
                     "See AT-1.",
                     "[a](#traps)",
                     "[b](#traps-1)",
                     "[c](traps.md#traps)",
                     "[d](07-traps.md)",
                     "spike.damage",
                     "`spike.damage`",
                     "`spike_damage`",
                     "`spike.damag * 2`",
                     "`runtime.gold`",
                     "`runtime.glod`",
                     "> Delegated: a glow.",
                     "> DELEGATED: a hum.",
                     "DELEGATED: it.",
                     "> A glow. DELEGATED: a hum.",
                     "| `spike.damage and |",
                     "  ### AT-2: A miss",
                     "- A pit",
                     "  ```",
                     "<<<<<<< ours",
                     ">>>>>>> theirs",
                     "<!-- for later",
                     "-->"};
};

std::ptrdiff_t count_saying(const Fixture& fixture, Code code, const std::string& message) {
  const std::string messages = fixture.messages(code);
  return std::ranges::count(split(messages, '\n'), std::string_view(message));
}

void check_advice_goes(const Fixture& before, const Action& action, std::set<Code>& mended_codes) {
  if (action.finding == nullptr || action.finding->severity != Severity::Advice) return;
  const Finding& finding = *action.finding;
  INFO(action.title, " in\n", finding.place.file().text());
  Fixture after(before.files());
  after.apply(action.change);
  CHECK_LT(count_saying(after, finding.code, finding.message), count_saying(before, finding.code, finding.message));
  mended_codes.insert(finding.code);
}

}  // namespace

TEST_CASE("advice after any edits is that of a fresh index, and each fix removes what it mends") {
  std::set<Code> mended_codes;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    MistakeMaker maker(seed);
    Fixture fixture = prose_fixture("");
    for (int step = 0; step < 100; ++step) {
      INFO("seed ", seed, ", step ", step);
      maker.edit(fixture);
      REQUIRE_EQ(difference_from_fresh(fixture.package()), "");

      for (const auto& [path, file] : fixture.package().files()) {
        const std::vector<Action> actions = actions_at(fixture.package(), *file, {0, file->text().size()});
        if (!actions.empty()) check_advice_goes(fixture, actions[maker.below(actions.size())], mended_codes);
      }
    }
  }
  CHECK(mended_codes == std::set{Code::AdviceDuplicateKey, Code::AdviceNotAChapter, Code::AdviceBrokenLink,
                                 Code::AdviceNearCitation, Code::AdviceStaleName, Code::AdviceNearTag,
                                 Code::AdviceNearTest});
}

}  // namespace opengdd::testing
