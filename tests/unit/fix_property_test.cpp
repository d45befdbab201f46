#include <nlohmann/json.hpp>

#include "core/format/kinds.hpp"
#include "core/index/view.hpp"
#include "core/language/editor_findings.hpp"
#include "core/language/verdict.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

using CaseJson = nlohmann::ordered_json;

std::string with_json_edit(const std::string& text, const CaseJson& edit) {
  CaseJson document = CaseJson::parse(text);
  CaseJson::json_pointer place;
  for (const CaseJson& step : edit["at"]) place /= step.is_string() ? step.get<std::string>() : step.dump();
  if (edit.contains("set")) {
    document[place] = edit["set"];
  } else if (const CaseJson& last = edit["at"].back(); last.is_string()) {
    document[place.parent_pointer()].erase(last.get<std::string>());
  } else {
    document[place.parent_pointer()].erase(last.get<std::size_t>());
  }
  return document.dump(2) + '\n';
}

/// tests/conformance/README.md gives the forms of an edit.
Files with_case_edits(Files files, const CaseJson& edits) {
  for (const CaseJson& edit : edits) {
    const std::string path = edit["file"];
    if (edit.contains("delete")) {
      std::erase_if(files, [&](const auto& file) { return file.first == path || file.first.starts_with(path + '/'); });
    } else if (edit.contains("text")) {
      files[path] = edit["text"];
    } else if (edit.contains("append")) {
      files[path] += edit["append"];
    } else if (edit.contains("replace")) {
      const std::string old = edit["replace"];
      files[path].replace(files[path].find(old), old.size(), edit["with"].get<std::string>());
    } else {
      files[path] = with_json_edit(files[path], edit);
    }
  }
  return files;
}

std::size_t count_alike(Fixture& fixture, const std::string& path, Code code, const std::string& message) {
  const File* file = fixture.package().file(path);
  if (file == nullptr) return 0;
  return static_cast<std::size_t>(std::ranges::count_if(editor_findings(*file), [&](const Finding* finding) {
    return finding->code == code && finding->message == message;
  }));
}

void check_fix_mends(Fixture& before, const Action& action) {
  const Finding& finding = *action.finding;
  const std::string& path = finding.place.file().path;
  Fixture after(before.files());
  after.apply(action.change);
  CAPTURE(action.title);
  CHECK_LT(count_alike(after, path, finding.code, finding.message),
           count_alike(before, path, finding.code, finding.message));
  for (const auto& [name, file] : after.package().files()) {
    if (View(after.package()).has(kBrokenFile, name)) CHECK(View(before.package()).has(kBrokenFile, name));
  }
}

/// Returns how many fixes it tried. One that the case's base offers too is tried once only.
std::size_t check_all_fixes(const Files& files, std::set<std::string>& tried) {
  Fixture fixture(files);
  std::size_t count = 0;
  for (const auto& [path, file] : fixture.package().files()) {
    const File* shown_in = file->entry.is_folder() ? fixture.package().file("manifest.json") : file.get();
    for (const Finding* finding : shown_in == nullptr ? std::vector<const Finding*>() : editor_findings(*file)) {
      for (const Action& action : actions_at(fixture.package(), *shown_in, finding->place.in_file())) {
        if (action.finding != finding ||
            !tried.insert(action.title + finding->message + std::string(file->text())).second)
          continue;
        check_fix_mends(fixture, action);
        ++count;
      }
    }
  }
  return count;
}

}  // namespace

TEST_CASE("every quick fix offered on a conformance case makes its finding go, and breaks no JSON") {
  const std::map<std::string, Files> bases = sample_packages();
  std::set<std::string> tried;
  std::size_t fixes = 0;
  for (const auto& [area, lines] : read_project_folder("tests/conformance/cases")) {
    for (const std::string_view line : split(before_last(lines, '\n'), '\n')) {
      const CaseJson json = CaseJson::parse(line);
      const std::string name = json["name"];
      CAPTURE(name);
      fixes += check_all_fixes(
          with_case_edits(bases.at("tests/conformance/bases/" + json["base"].get<std::string>()), json["edits"]),
          tried);
    }
  }
  CHECK_GT(fixes, 300);
}

}  // namespace opengdd::testing
