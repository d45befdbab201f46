#include "core/format/contracts/expansion.hpp"
#include "core/format/kinds.hpp"
#include "core/ide/completion/completion.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/model/datum.hpp"
#include "core/model/tests.hpp"
#include "core/text/sha256.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr const char* kBell = "contracts/bell-health.json";
constexpr const char* kBellPack = "contracts/mendable-health-1.pack.json";

struct TowerRooms : Fixture {
  TowerRooms() : Fixture(read_project_folder("examples/tower-rooms")) {}

  std::string pack_text() { return std::string(package().file(kBellPack)->text()); }

  /// Keeps the adoption's digest in step.
  void edit_pack(std::string_view from, std::string_view to) {
    const std::string digest = sha256(pack_text());
    replace_in(*this, kBellPack, from, to);
    replace_in(*this, kBell, digest, sha256(pack_text()));
  }

  std::string hover_on(const std::string& path, std::string_view text) {
    const File& shown = *package().file(path);
    return hover_at(package(), shown, shown.text().find(text) + text.size() - 1, Markup::Plain).value_or(Hover()).text;
  }
};

/// An adoption with these members after the ones that every adoption needs.
Files adoption_with(std::string_view members) {
  Files files = Fixture("//- 02-mechanics.md\n").files();
  files["contracts/a.json"] = fmt::format(
      R"({{"contract": "c", "version": 1, "origin": "", "summary": "s", "mechanism": ["m"], {}}})", members);
  return files;
}

}  // namespace

TEST_CASE_FIXTURE(TowerRooms, "the tower-rooms example is clean, and its pack generates a test for each row") {
  CHECK_EQ(findings(Severity::Faint), Lines{});
  Lines names;
  for (const GeneratedTest& test : generated_tests(View(package()))) names.push_back(test.name);
  CHECK_EQ(names, Lines{"bell-health/stops-at-full", "bell-health/mends/daybreak", "bell-health/mends/foundry"});
}

TEST_CASE("the lantern's tests are rendered as the published validator renders them") {
  Fixture lantern(read_project_folder("tests/conformance/bases/lantern"));
  CHECK_EQ(render_generated_tests(View(lantern.package())),
           read_project_folder("tests/conformance").at("lantern-rendered-tests.md"));
}

TEST_CASE_FIXTURE(TowerRooms, "a contract's findings follow the tuning key that it cites") {
  replace_in(*this, "tuning.json", R"("bell.cracks": 12)", R"("bell.cracks": 3)");
  CHECK_EQ(findings(), Lines{"CONTRACT_RULE_FAILED 3", "CONTRACT_ROW_RANGE 5"});
  replace_in(*this, "tuning.json", R"("bell.cracks": 3)", R"("bell.cracks": 100)");
  CHECK_EQ(findings(), Lines{"CONTRACT_VALUE_RANGE bell.cracks"});
}

TEST_CASE_FIXTURE(TowerRooms, "a cited section must stay Fixed, subsections included") {
  replace_in(*this, "02-mechanics.md", "is played.\n", "is played.\n\n## Sparks\n\n> DELEGATED: How they fly.\n");
  CHECK_EQ(findings(), Lines{});
  replace_in(*this, "02-mechanics.md", "## Sparks", "### Sparks");
  CHECK_EQ(findings(), Lines(2, "CONTRACT_CITATION_AUTHORITY 02-mechanics.md#mending"));
}

TEST_CASE_FIXTURE(TowerRooms, "typing in a cited section costs what it costs without the contract") {
  const auto runs_for_one_letter = [&] {
    const std::size_t offset = package().file("02-mechanics.md")->text().find("At daybreak");
    package().edit_file("02-mechanics.md", Span::at(offset), "a");
    return package().update();
  };
  const std::size_t with_contract = runs_for_one_letter();
  put(kBell, std::nullopt);
  package().update();
  CHECK_EQ(runs_for_one_letter(), with_contract);
}

TEST_CASE_FIXTURE(TowerRooms, "only the designer's part of an adoption refers to names") {
  replace_in(*this, kBell, "The most health.", "As tile.size says.");
  edit_pack("Full is full.", "As tile.size says.");
  const auto uses_in_contracts = [&](const AnyKind& kind, std::string_view name) {
    Lines uses;
    for (const Reference& use : package().graph().find(kind, name)->references) {
      const File& holder = use.place().file();
      if (holder.path.starts_with("contracts/")) uses.emplace_back(use.place().in_file().in(holder.text()));
    }
    return uses;
  };
  CHECK_EQ(uses_in_contracts(kKey, "tile.size"), Lines{});
  CHECK_EQ(uses_in_contracts(kKey, "bell.cracks"), Lines{"bell.cracks"});
  CHECK_EQ(uses_in_contracts(kSection, "02-mechanics.md#mending"), Lines(2, "mending"));
}

TEST_CASE_FIXTURE(TowerRooms, "a half-typed file gives no findings in contracts or packs") {
  SUBCASE("tuning.json") {
    replace_in(*this, "tuning.json", R"("bell.cracks": 12)", R"("bell.cra)");
    CHECK_EQ(findings().size(), 1);
  }
  SUBCASE("an adoption") {
    put("contracts/spare.json", std::string(package().file(kBell)->text()));
    replace_in(*this, "contracts/spare.json", "mendable-health", "other");
    replace_in(*this, kBell, R"("mendable-health",)", R"("mend)");
    CHECK_EQ(findings().size(), 1);
  }
}

TEST_CASE_FIXTURE(TowerRooms, "copies of a definition are held to the one whose id sorts first") {
  put("contracts/bell-health-two.json", std::string(package().file(kBell)->text()));
  replace_in(*this, "contracts/bell-health-two.json", "Health that harm", "Life that harm");
  CHECK_EQ(findings(), Lines{"CONTRACT_DEFINITION_DIVERGENT summary"});
  check_contains(messages(Code::ContractDefinitionDivergent), {"in bell-health.json"});
}

TEST_CASE_FIXTURE(TowerRooms, "a pack's digest is of its exact bytes") {
  const std::string text = pack_text();
  SUBCASE("a byte order mark counts") {
    package().set_file(kBellPack, {.encoding = Encoding::Utf8WithMark}, text);
    package().update();
    check_contains(messages(Code::ContractPackHash), {sha256(std::string(kByteOrderMark) + text)});
  }
  SUBCASE("so does saving it as Latin-1") {
    const std::string bytes = "{\"_\": \"\xE9\x80 é\"," + text.substr(1);
    DecodedText decoded = decode_text(bytes);
    package().set_file(kBellPack, {.encoding = decoded.encoding, .original = decoded.original}, decoded.text);
    package().update();
    check_contains(messages(Code::ContractPackHash), {sha256(bytes)});
  }
  SUBCASE("converted line ends are named as the cause") {
    put(kBellPack, join(split(text, '\n'), "\r\n"));
    package().update();
    check_contains(messages(Code::ContractPackHash), {"CRLF", ".gitattributes"});
  }
}

TEST_CASE_FIXTURE(TowerRooms, "a template's fault is marked on its own token in the pack") {
  edit_pack("{{row.amount}}", "{{row.size}} {{size}}");
  CHECK_EQ(findings(), Lines{"CONTRACT_REFERENCE {{row.size}}", "CONTRACT_PLACEHOLDER {{size}}"});
}

TEST_CASE_FIXTURE(TowerRooms, "a phrase cannot hold a binding") {
  edit_pack("nothing is kept for later", "again {{bind:surplus}}");
  CHECK_EQ(findings(), Lines{"CONTRACT_PLACEHOLDER {{bind:surplus}}"});
}

TEST_CASE_FIXTURE(TowerRooms, "each use of a binding that has no phrase is reported") {
  edit_pack(R"("it is mended by 3")", R"("it is mended, and {{bind:surplus}}")");
  replace_in(*this, kBell, R"({ "surplus": "lost" })", "{}");
  CHECK_EQ(std::ranges::count(findings(), "CONTRACT_PLACEHOLDER {{bind:surplus}}"), 2);
}

TEST_CASE_FIXTURE(TowerRooms, "errors that only wait for the designer are marked as dependent") {
  replace_in(*this, kBell, R"({ "surplus": "lost" })", "{}");
  replace_in(*this, kBell, R"(, "warning": 3)", "");
  Lines dependent;
  for (const char* path : {kBell, kBellPack}) {
    for (const Finding* finding : findings_of(*package().file(path))) {
      if (finding->is_dependent)
        dependent.push_back(std::string(info_of(finding->code).id) +
                            (finding->data.empty() ? "" : Datum::data_of(*finding).as_json()));
    }
  }
  CHECK_EQ(dependent, Lines{R"(CONTRACT_RULE_INVALID{"rule":"starts-without-warning","waits_on":["warning"]})",
                            "CONTRACT_BINDING_MAP", "CONTRACT_PLACEHOLDER"});
}

TEST_CASE_FIXTURE(TowerRooms, "hovers show a contract, its values, and a question with its answer") {
  check_contains(hover_on("02-mechanics.md", "`contracts.bell-health"),
                 {"Health that harm lowers", "is checked", "lost: It is lost.", "full = 12"});
  check_contains(hover_on("02-mechanics.md", "contracts.bell-health.full"),
                 {"= 12", "The most health.", "2 to 99", "from bell.cracks"});
  check_contains(hover_on(kBell, R"("surplus": "lost)"),
                 {"What becomes of the rest?", "lost (your answer)", "saved: It is kept"});
  check_contains(hover_on(kBell, R"("mechanism)"), {"what the builder implements"});
}

TEST_CASE("the designer's part completes from the definition") {
  const auto offered = [](std::string_view from, std::string to) {
    TowerRooms tower;
    const std::size_t cursor = to.find("$0");
    const std::size_t offset = tower.package().file(kBell)->text().find(from) + cursor;
    replace_in(tower, kBell, from, to.erase(cursor, 2));
    Lines labels;
    for (const Completion& item : completions_at(tower.package(), *tower.package().file(kBell), offset).items) {
      labels.push_back(item.label);
    }
    return labels;
  };
  CHECK_EQ(offered(R"("surplus": "lost")", "$0"), Lines{"surplus"});
  CHECK_EQ(offered(R"("surplus": "lost")", R"("surplus": "$0")"), Lines{"lost", "saved"});
  CHECK_EQ(offered(R"("warning": 3)", R"("$0")"), Lines{"warning"});
  CHECK_EQ(offered(R"("warning": 3)", R"("warning": "$0")"), Lines{});
  CHECK_EQ(offered(R"("bell.cracks")", R"("bell.c$0")"), Lines{"bell.cracks"});
  CHECK_EQ(offered(R"("amount": 1, )", R"("$0": 1, )"), Lines{"amount"});
  CHECK_EQ(offered("#mending", "#mend$0"), Lines{"02-mechanics.md#mending"});
}

TEST_CASE("a missing answer has a fix for each option, and a missing value starts inside its range") {
  const auto adoption = [](std::string_view designer_part) {
    return fmt::format(R"(
      //- contracts/a.json
      {{ "contract": "c", "version": 1, "origin": "", "summary": "s", "mechanism": ["m"],
        "questions": {{ "q": {{ "asks": "?", "options": {{ "yes": {{ "meaning": "y" }}, "no": {{ "meaning": "n" }} }} }} }},
        "declares": {{ "values": {{ "v": {{ "description": "d", "range": [3, 9] }} }} }},
        {} }}
    )",
                       designer_part);
  };
  const std::string unanswered = adoption(R"("ans$0wers": { "_": 1 }, "values": { "v": 4 })");
  CHECK_EQ(Fixture(unanswered).action_titles(), Lines{"Answer `q` with `yes`", "Answer `q` with `no`"});
  check_fix("Answer `q` with `no`", unanswered, adoption(R"("answers": { "_": 1, "q": "no" }, "values": { "v": 4 })"));
  check_fix("Add the value", adoption(R"("answers": { "q": "no" }, "val$0ues": { "_": 1 })"),
            adoption(R"("answers": { "q": "no" }, "values": { "_": 1, "v": 3 })"));
}

TEST_CASE("long chains of citations and of questions are followed to their ends") {
  constexpr int kLinks = 3000;
  std::string questions = R"("q0": {"asks": "?", "options": {"y": {"meaning": "m"}}})";
  std::string answers = R"("q0": "y")";
  std::string declarations = R"("v0": {"description": "d"})";
  std::string values = R"("v0": 7)";
  for (int i = 1; i <= kLinks; ++i) {
    questions.insert(
        0,
        fmt::format(
            R"("q{}": {{"asks": "?", "options": {{"y": {{"meaning": "m"}}}}, "otherwise": "o", "when": {{"flag": {{"q{}": ["y"]}}}}}},)",
            i, i - 1));
    answers += fmt::format(R"(, "q{}": "y")", i);
    declarations += fmt::format(R"(, "v{}": {{"description": "d", "forms": ["citation"]}})", i);
    values.insert(0, fmt::format(R"("v{}": "contracts.a.v{}",)", i, i - 1));
  }
  Fixture fixture(adoption_with(
      fmt::format(R"("questions": {{{}}}, "answers": {{{}}}, "declares": {{"values": {{{}}}}}, "values": {{{}}})",
                  questions, answers, declarations, values)));
  CHECK_EQ(fixture.findings(), Lines{});
  CHECK_EQ(View(fixture.package()).find(kContractValue, fmt::format("a.v{}", kLinks))->value_or(0), 7);
}

TEST_CASE("only the values on a circle of citations are blamed for it") {
  const Fixture fixture(adoption_with(R"("questions": {}, "answers": {},
    "declares": {"values": {"x": {"description": "d", "forms": ["citation"]}, "y": {"description": "d", "forms": ["citation"]}}},
    "values": {"x": "contracts.a.y", "y": "contracts.a.y"})"));
  CHECK_EQ(fixture.findings(), Lines{"CONTRACT_CITATION_CYCLE contracts.a.y"});
  check_contains(fixture.messages(Code::ContractCitationCycle), {"`y`"});
}

TEST_CASE_FIXTURE(TowerRooms, "more rows and conditions than can be compared are refused") {
  std::string rows;
  std::string amounts = "0";
  for (int i = 0; i < 2500; ++i) {
    rows += fmt::format(R"({{ "id": "m{}", "amount": 1 }},)", i);
    amounts += R"(, "no")";
  }
  put(kBellPack, std::nullopt);
  replace_in(*this, kBell, R"("see": {)",
             R"("rare": { "type": "string", "when": { "row": { "id": [)" + amounts + R"(] } } }, "see": {)");
  replace_in(*this, kBell, R"("menders": [)", R"("menders": [)" + rows);
  CHECK_EQ(findings(), Lines{"CONTRACT_ROWS_SHAPE rows"});
}

TEST_CASE_FIXTURE(TowerRooms, "a pack that would generate an enormous text is refused") {
  std::string rows;
  for (int i = 0; i < 200; ++i) rows += fmt::format(R"({{ "id": "m{}", "amount": 1 }},)", i);
  edit_pack("Each mender gives its own amount.", std::string(100'000, ' '));
  replace_in(*this, kBell, R"("menders": [)", R"("menders": [)" + rows);
  CHECK_EQ(findings(), Lines{"CONTRACT_PACK_SHAPE templates"});
}

TEST_CASE_FIXTURE(TowerRooms, "a placeholder in a member's name, which nothing fills in, is an error") {
  edit_pack(R"("given":)", R"("replay": {"keys": {"press-{{instance}}": 1}, "_{{note}}": 2}, "given":)");
  CHECK_EQ(findings(), Lines{"CONTRACT_PLACEHOLDER {{instance}}"});
}

}  // namespace opengdd::testing
