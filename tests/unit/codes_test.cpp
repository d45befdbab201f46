#include <cstdlib>
#include <fstream>

#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kCodesMarker = "<!-- The tables below are generated from core/index/codes.inc. -->\n";

std::string code_tables() {
  const std::map<Severity, std::string> titles{{Severity::Error, "Errors"},
                                               {Severity::Warning, "Warnings"},
                                               {Severity::Hint, "Review hints"},
                                               {Severity::Safety, "Safety notices"},
                                               {Severity::Advice, "Advice"}};
  std::string text;
  for (const auto& [severity, title] : titles) {
    const bool has_sections = severity != Severity::Advice;
    text += fmt::format("\n## {}\n\n| Code | Meaning |{}\n| --- | --- |{}\n", title,
                        has_sections ? " Specification |" : "", has_sections ? " --- |" : "");
    for (const CodeInfo& code : all_codes()) {
      if (std::min(code.severity, Severity::Advice) != severity) continue;
      text += fmt::format("| `{}` | {} |{}\n", code.id, code.explanation,
                          has_sections ? fmt::format(" {} |", code.section) : "");
    }
  }
  return text;
}

}  // namespace

TEST_CASE("docs/diagnostics.md is in step with the table of codes") {
  const std::string page = read_project_folder("docs").at("diagnostics.md");
  REQUIRE(contains(page, kCodesMarker));
  const std::string expected = page.substr(0, page.find(kCodesMarker) + kCodesMarker.size()) + code_tables();
  if (std::getenv("UPDATE_DOCS") != nullptr)
    std::ofstream(PROJECT_FOLDER "/docs/diagnostics.md", std::ios::binary) << expected;
  CHECK_MESSAGE((page == expected), "run unit-tests once with UPDATE_DOCS=1 to rewrite the page");
}

}  // namespace opengdd::testing
