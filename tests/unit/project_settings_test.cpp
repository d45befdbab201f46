#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

const std::string kDoubtedEvents = R"(
//- tuning.json
{ "values": { "dash.speed": 1 } }
//- 02-mechanics.md
`dash.speed`, `collections.foes`
//- collections/foes/bat.json
{ "note": "It flees on dash.sta$0rted and returns on dash.ended." }
)";

Lines advice_under(const std::string& settings) {
  return Fixture(kDoubtedEvents + "//- .opengdd-lsp.json\n" + settings + "\n").findings(Severity::Faint);
}

}  // namespace

TEST_CASE("a doubted name is accepted for good, and so is a second") {
  Fixture fixture(kDoubtedEvents);
  const std::string path = fixture.file().path;
  for (const std::string& word : Lines{"dash.started", "dash.ended"}) {
    const File& file = *fixture.package().file(path);
    const Action action = actions_at(fixture.package(), file, Span::at(file.text().find(word))).at(0);
    CHECK_EQ(action.title, "Accept `" + word + "` in this package");
    CHECK_FALSE(action.is_preferred);
    fixture.apply(action.change);
    CHECK_FALSE(is_among("ADVICE_STALE_NAME " + word, fixture.findings(Severity::Advice)));
  }
  CHECK_EQ(fixture.findings(Severity::Faint), Lines{});
  CHECK_EQ(write_json(fixture.package().file(".opengdd-lsp.json")->json().root["version"]), "1");
  fixture.put(".opengdd-lsp.json", std::nullopt);
  fixture.package().update();
  CHECK_EQ(fixture.findings(Severity::Advice).size(), 2);
}

TEST_CASE("the settings switch advice off, and never an error") {
  CHECK_EQ(advice_under(R"({"disabledAdvice": ["ADVICE_STALE_NAME"]})"), Lines{});
  const Fixture fixture(
      "//- 02-mechanics.md\n`no.key`\n//- .opengdd-lsp.json\n{\"disabledAdvice\": [\"PROSE_CITATION_DANGLING\"]}\n");
  CHECK_EQ(fixture.findings(Severity::Advice),
           Lines{"ADVICE_SETTINGS PROSE_CITATION_DANGLING", "PROSE_CITATION_DANGLING no.key"});
}

TEST_CASE("settings that are not understood are named, and the rest still apply") {
  CHECK_EQ(advice_under(R"({"version": 2, "future": 1, "disabledAdvice": ["ADVICE_STALE_NAME"]})"),
           Lines{"ADVICE_SETTINGS 2"});
  CHECK_EQ(advice_under(R"({"acceptedName": [], "disabledAdvice": ["ADVICE_STALE_NAME"]})"),
           Lines{"ADVICE_SETTINGS acceptedName"});
  CHECK_EQ(advice_under(R"({"disabledAdvice": ["ADVICE_STALE_NAME"],})"), Lines{"ADVICE_SETTINGS ,"});
}

}  // namespace opengdd::testing
