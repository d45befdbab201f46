#include "core/index/check.hpp"
#include "core/text/strings.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/support/random_editor.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {
namespace {

using WireJson = nlohmann::json;

/// More proofs than one edit or one slice gets through. Every tenth rule can be broken inside the ranges.
std::string tuning_of_many_proofs() {
  WireJson tuning =
      R"({"values": {"game.pace": 3, "game.size": 4}, "ranges": {"game.pace": [1, 5], "game.size": [2, 8]}})"_json;
  for (int n = 0; n < 300; ++n) {
    tuning["rules"][fmt::format("cap-{}", n)] = fmt::format("game.pace * game.size < {}", n % 10 == 0 ? 30 : 99 + n);
  }
  return tuning.dump(1);
}

std::set<std::string> all_findings(const Package& package) {
  std::set<std::string> lines;
  for (const auto& [path, file] : package.files()) {
    for (const Finding& finding : file->findings) {
      lines.insert(fmt::format("{}:{} {}", path, finding.place.in_file().begin, finding.message));
    }
  }
  return lines;
}

/// Once the postponed work is done, the index equals a fresh one, and nothing that was said before is taken back.
std::string fault_of_settling(RandomEditor& editor) {
  const std::set<std::string> early = all_findings(editor.package());
  while (editor.package().has_postponed_advice()) editor.update(Effort::OneSlice);
  if (!std::ranges::includes(all_findings(editor.package()), early)) return "a finding was stale";
  return difference_from_fresh(editor.package());
}

/// The latest diagnostics of each file that has any.
std::map<std::string, WireJson> diagnostics_heard(MemoryEditor& editor) {
  std::map<std::string, WireJson> latest;
  for (const WireJson& message : editor.take("textDocument/publishDiagnostics")) {
    latest[message["params"]["uri"]] = message["params"]["diagnostics"];
  }
  std::erase_if(latest, [](const auto& file) { return file.second.empty(); });
  return latest;
}

bool is_balance_cancelled(MemoryEditor& editor, std::size_t at_look) {
  editor.on_receive = [&] {
    if (at_look-- == 0) editor.queue({{"method", "$/cancelRequest"}, {"params", {{"id", "call"}}}});
  };
  const WireJson response = editor.call("opengdd/balance", editor.at("tuning.json", "{"));
  editor.on_receive = nullptr;
  return response.contains("error");
}

/// Its check reports what other.txt says, and fails when that is "fault".
const FileType& classify_with_faulty_check(std::string_view path, const Entry& /*entry*/) {
  constexpr auto kEcho = [](Check& check) {
    const File* other = check.contents("other.txt");
    check.report(Code::AdviceEncoding, {}, "It says {}", other->text());
    if (other->text() == "fault") throw std::logic_error("out of order");
  };
  static const FileType kChecked{Layout::Text, {{Stage::Resolve, kEcho}}};
  static const FileType kUnchecked{Layout::Text};
  return path == "checked.txt" ? kChecked : kUnchecked;
}

}  // namespace

// EDIT_SEED and EDIT_STEPS choose another or a longer run.
TEST_CASE("after random edits and interruptions, the settled index equals a fresh one") {
  constexpr std::array kEfforts{Effort::ErrorsOnly, Effort::OneEdit, Effort::OneSlice};
  const unsigned steps = number_from_environment("EDIT_STEPS", 150);
  unsigned seed = number_from_environment("EDIT_SEED", 1);
  std::map<std::string, Files> samples = sample_packages();
  (samples["many proofs"] = read_project_folder("examples/dash"))["tuning.json"] = tuning_of_many_proofs();
  std::size_t edits_amid_postponed_work = 0;
  for (const auto& sample : samples) {
    Choices choices = Choices::seeded(seed++, std::size_t{steps} * 64);
    RandomEditor editor(sample.second, choices);
    for (unsigned step = 1; step <= steps; ++step) {
      edits_amid_postponed_work += editor.package().has_postponed_advice() ? 1U : 0U;
      editor.step(choices.among(kEfforts));
      if (step % 10 != 0) continue;
      const std::string fault = fault_of_settling(editor);
      REQUIRE_MESSAGE(fault.empty(), sample.first, ", step ", step, ": ", fault);
    }
  }
  CHECK_GT(edits_amid_postponed_work, steps / 10);
}

TEST_CASE("after random keystrokes, slices and cancelled requests, an editor shows what a fresh one does") {
  Choices choices = Choices::seeded(number_from_environment("EDIT_SEED", 1), 1024);
  std::string tuning = tuning_of_many_proofs();
  MemoryFiles files = disk_with_game();
  files.put("/game/tuning.json", tuning);
  MemoryEditor editor(files);
  std::size_t cancellations = 0;
  for (int step = 0; step < 24; ++step) {
    // The value of one of the two numbers, or the lower end of its range.
    const std::size_t table = tuning.find(choices.below(2) == 0 ? "values" : "ranges");
    const std::size_t key = tuning.find(choices.below(2) == 0 ? "game.pace" : "game.size", table);
    const std::string before = tuning;
    tuning[tuning.find_first_of("12345", key)] = choices.among(std::string_view("123"));
    editor.replace("tuning.json", before, tuning);
    for (std::size_t slices = choices.below(3); slices > 0; --slices) editor.session().work_a_slice();
    cancellations += is_balance_cancelled(editor, choices.below(12)) ? 1U : 0U;
  }
  editor.wait();
  CHECK_GT(cancellations, 0);

  files.put("/game/tuning.json", tuning);
  MemoryEditor fresh(files);
  fresh.wait();
  CHECK(is_among("tuning.json ADVICE_RULE_BREAKABLE", fresh.shown(4)));
  CHECK(diagnostics_heard(editor) == diagnostics_heard(fresh));
  const WireJson place = fresh.at("tuning.json", "{");
  CHECK(editor.call("opengdd/balance", place) == fresh.call("opengdd/balance", place));
}

TEST_CASE("while many proofs are postponed, a keystroke does not redo the few that were finished") {
  Fixture fixture("//- tuning.json\n" + tuning_of_many_proofs());
  Package& package = fixture.package();
  const std::size_t pace = package.file("tuning.json")->text().rfind("3,");
  const auto checks_of_keystroke = [&](std::string_view digit) {
    package.edit_file("tuning.json", Span::at(pace, 1), digit);
    return package.update(Effort::OneEdit);
  };
  const std::size_t first = checks_of_keystroke("2");
  REQUIRE_GT(package.update(Effort::OneSlice), 0);
  REQUIRE(package.has_postponed_advice());
  CHECK_EQ(checks_of_keystroke("3"), first);
}

TEST_CASE("a check that throws says so, and runs again when what it read changes") {
  Package package(classify_with_faulty_check);
  package.set_file("checked.txt", {}, "text");
  const auto findings_with = [&](const std::string& other) {
    package.set_file("other.txt", {}, other);
    package.update();
    return all_findings(package);
  };
  for (int round = 0; round < 2; ++round) {
    CHECK(findings_with("fault") ==
          std::set<std::string>{
              "checked.txt:0 This could not be checked, because of a fault in opengdd-lsp: out of order"});
    CHECK(findings_with("well") == std::set<std::string>{"checked.txt:0 It says well"});
  }
}

}  // namespace opengdd::testing
