#include "tests/unit/fixture.hpp"

#include <cstdlib>

#include "core/format/shape.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/language/editor_findings.hpp"
#include "core/language/file_types.hpp"
#include "core/model/edits/trial.hpp"
#include "core/text/strings.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kRequiredFixtureFiles = R"(
  //- manifest.json
  { "opengdd": "0.9", "id": "test", "version": "1.0.0", "title": "Test", "designer": { "name": "Test" },
    "target": { "platform": "web-2d", "genre": "test" } }
  //- tuning.json
  { "values": {} }
  //- 01-overview.md
  ```fantasy
  You test.
  Feel: calm, clear, sure.
  NOT: flaky.
  ```
  //- 02-mechanics.md
  //- 05-build-plan.md
)";

}  // namespace

Files parse_files(std::string_view text) {
  constexpr std::string_view kHeader = "//- ";
  const std::size_t first = text.find(kHeader);
  const std::size_t indentation = first - line_begin(text, first);
  Files files;
  std::string* current = nullptr;
  for (std::string_view line : split(before_last(text.substr(first - indentation), '\n'), '\n')) {
    line.remove_prefix(std::min(line.size(), indentation));
    if (line.starts_with(kHeader)) {
      current = &files[std::string(line.substr(kHeader.size()))];
    } else if (current != nullptr) {
      current->append(line).append("\n");
    }
  }
  return files;
}

Fixture::Fixture(std::string_view text, CheckOptions options) : package_(classify_file, options) {
  Files files = parse_files(text);
  files.merge(parse_files(kRequiredFixtureFiles));
  for (auto& [path, content] : files) {
    if (const std::size_t begin = content.find("$0"); begin != kNotFound) {
      content.erase(begin, 2);
      cursor_path_ = path;
      cursor_ = begin;
    }
    put(path, content);
  }
  package_.update();
}

Fixture::Fixture(const Files& files, CheckOptions options) : package_(classify_file, options) {
  for (const auto& [path, text] : files) put(path, text);
  package_.update();
}

void Fixture::apply(const Change& change) {
  make_change(package_, change);
  package_.update();
}

Lines Fixture::findings(Severity least_grave) const {
  Lines lines;
  for (const auto& [path, file] : package_.files()) {
    for (const Finding* finding : editor_findings(*file)) {
      if (finding->severity > least_grave) continue;
      const std::string_view marked = finding->place.in_file().in(file->text());
      lines.push_back(fmt::format("{}{}{}", info_of(finding->code).id, marked.empty() ? "" : " ", marked));
    }
  }
  return lines;
}

std::string Fixture::messages(Code code) const {
  Lines lines;
  for (const auto& [path, file] : package_.files()) {
    for (const Finding* finding : findings_of(*file)) {
      if (finding->code == code) lines.push_back(finding->message);
    }
  }
  return join(lines, "\n");
}

std::string Fixture::hover() const {
  return hover_at(package_, file(), offset(), Markup::Plain).value_or(Hover()).text;
}

std::vector<Action> Fixture::actions() const { return actions_at(package_, file(), Span::at(cursor_)); }

Lines Fixture::action_titles() const {
  Lines titles;
  for (const Action& action : actions()) titles.push_back(action.title);
  return titles;
}

void replace_in(Fixture& fixture, const std::string& path, std::string_view from, std::string_view to) {
  std::string text(fixture.package().file(path)->text());
  const std::size_t found = text.find(from);
  REQUIRE_MESSAGE(found != kNotFound, from, " is not in ", path);
  fixture.put(path, text.replace(found, from.size(), to));
  fixture.package().update();
}

unsigned number_from_environment(const char* name, unsigned usual) {
  const char* value = std::getenv(name);
  return value == nullptr ? usual : static_cast<unsigned>(std::stoul(value));
}

void check_files(const Fixture& fixture, std::string_view expected) {
  Files actual = fixture.files();
  for (const auto& [path, text] : parse_files(expected)) CHECK_EQ(actual[path], text);
}

void check_fix(std::string_view title, std::string_view before, std::string_view after) {
  Fixture fixture(before);
  const std::vector<Action> actions = fixture.actions();
  const auto chosen =
      std::ranges::find_if(actions, [&](const Action& action) { return action.title.starts_with(title); });
  REQUIRE_MESSAGE(chosen != actions.end(), title, " is not among ", fixture.action_titles());
  fixture.apply(chosen->change);
  check_files(fixture, after);
}

void check_contains(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) CHECK_MESSAGE(contains(text, part), "\"", part, "\" is not in:\n", text);
}

std::string fixed_tuning(std::string_view title, const std::string& tuning, const std::string& chapter) {
  Fixture fixture("//- tuning.json\n" + tuning + "\n//- 02-mechanics.md\n" + chapter + "\n");
  for (const Action& action : fixture.actions()) {
    if (!action.title.starts_with(title)) continue;
    fixture.apply(action.change);
    return fixture.files()["tuning.json"] + fixture.files()["02-mechanics.md"];
  }
  return "(not offered)";
}

}  // namespace opengdd::testing

doctest::String doctest::StringMaker<opengdd::testing::Lines>::convert(const opengdd::testing::Lines& lines) {
  return ("[" + opengdd::join(lines, " | ") + "]").c_str();
}
