#include "core/diff/data.hpp"

#include "core/diff/settings.hpp"
#include "core/diff/statements.hpp"
#include "core/diff/values.hpp"
#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/contracts.hpp"
#include "core/model/direction.hpp"
#include "core/model/identity.hpp"
#include "core/model/numbers.hpp"
#include "core/model/play.hpp"
#include "core/model/questions.hpp"
#include "core/model/tests.hpp"

namespace opengdd {
namespace {

void compare_stray_entries(const Design& before, const Design& after, std::vector<Difference>& differences) {
  std::map<std::string, std::pair<Value, Value>> entries;
  for (const auto& [name, entry] : stray_tuning_entries_of(before)) entries[name].first = entry;
  for (const auto& [name, entry] : stray_tuning_entries_of(after)) entries[name].second = entry;
  for (const auto& [name, sides] : entries)
    ValueComparison(Difference::Subject::Note, differences).compare(name, sides.first, sides.second);
}

/// Of a collection's `_columns` and `_checks`, by address.
std::map<std::string, std::string> normal_forms_of_lines(const Design& design, std::string_view collection) {
  std::map<std::string, std::string> forms;
  for (const FormulaLine& line : columns_of(design, collection))
    forms[address_of_line(line)] = normal_form_of_line(line);
  for (const FormulaLine& line : checks_of(design, collection))
    forms[address_of_line(line)] = normal_form_of_line(line);
  return forms;
}

/// Refines a schema's differences, which compared its lines as text. It drops a line that is only spelled differently,
/// and turns a removed and an added check with one normal form into a rename.
void refine_line_differences(const Design& before, const Design& after, std::string_view collection,
                             std::vector<Difference>& differences) {
  const auto old = normal_forms_of_lines(before, collection);
  const auto fresh = normal_forms_of_lines(after, collection);
  const auto mean_the_same = [&](const Difference& earlier, const Difference& later) {
    const auto was = old.find(earlier.name.text);
    const auto is = fresh.find(later.name.text);
    return was != old.end() && is != fresh.end() && was->second == is->second;
  };
  std::erase_if(differences, [&](const Difference& each) { return mean_the_same(each, each); });

  const std::string checks = fmt::format("{}.{}.", collection, kChecksField);
  std::set<std::string> renamed;
  for (Difference& added : differences) {
    if (added.kind != Difference::Kind::Added || !added.name.text.starts_with(checks)) continue;
    const auto removed = std::ranges::find_if(differences, [&](const Difference& each) {
      return each.kind == Difference::Kind::Removed && !renamed.contains(each.name.text) && mean_the_same(each, added);
    });
    if (removed == differences.end()) continue;
    renamed.insert(removed->name.text);
    added.kind = Difference::Kind::Renamed;
    added.before = removed->name.text;
    added.after = added.name.text;
  }
  std::erase_if(differences, [&](const Difference& each) { return renamed.contains(each.name.text); });
}

/// What the file at `path` says of its subject.
Value data_in(const Design& design, std::string_view path, Difference::Subject subject) {
  using Subject = Difference::Subject;
  const std::string collection(collection_of(path));
  const std::string stem(stem_of(path));
  if (subject == Subject::Record) return value_of(design, names::Record{collection, stem});
  if (subject == Subject::Schema) return value_of(design, names::Collection{collection});
  if (subject == Subject::Contract) return value_of(design, names::Contract{stem});
  if (subject == Subject::Question) return personalization_of(design);
  if (subject == Subject::Clock) return clocks_of(design);
  return subject == Subject::Direction ? direction_of(design) : manifest_of(design);
}

void compare_file(const Design& before, const Design& after, const std::string& path, Difference::Subject subject,
                  std::vector<Difference>& differences) {
  using Subject = Difference::Subject;
  if (subject == Subject::Note) return compare_stray_entries(before, after, differences);
  const Value old = data_in(before, path, subject);
  const Value fresh = data_in(after, path, subject);
  const std::string collection(collection_of(path));
  const std::string stem(stem_of(path));
  if (subject == Subject::Record) {
    ValueComparison(old.exists() && fresh.exists() ? Subject::Field : subject, differences)
        .compare(address_of(names::Record{collection, stem}), old, fresh);
  } else if (subject == Subject::Schema) {
    std::vector<Difference> own;
    ValueComparison(subject, own, {"record", "of"}).compare(collection, old, fresh);
    refine_line_differences(before, after, collection, own);
    differences.insert(differences.end(), own.begin(), own.end());
  } else if (subject == Subject::Contract) {
    ValueComparison(subject, differences, {"values"}).compare(address_of(names::Contract{stem}), old, fresh);
  } else if (subject == Subject::Question) {
    ValueComparison(subject, differences, {"questions", "options"}).compare_members("", old, fresh);
  } else {
    ValueComparison(subject, differences).compare_members(subject == Subject::Clock ? stem : "", old, fresh);
  }
}

}  // namespace

std::optional<Difference::Subject> subject_of_data(const File& file) {
  using Subject = Difference::Subject;
  const std::string_view path = file.path;
  if (path == kTuningFile) return Subject::Note;
  if (file.type->layout != Layout::Json) return std::nullopt;
  if (path == kManifestFile) return Subject::Manifest;
  if (path == kClocksFile) return Subject::Clock;
  if (path == kDirectionFile) return Subject::Direction;
  if (path == kPersonalizationFile) return Subject::Question;
  if (before(path, '/') == kContractsFolder) return Subject::Contract;
  if (before(path, '/') != kCollectionsFolder) return std::nullopt;
  return after_last(path, '/') == kSchemaFileName ? Subject::Schema : Subject::Record;
}

std::vector<Difference> compare_data(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  for (const auto& [path, file] : after.package().files()) {
    const auto subject = subject_of_data(*file);
    const File* earlier = before.contents(path);
    if (subject && (earlier == nullptr || earlier->text() != file->text()))
      compare_file(before, after, path, *subject, differences);
  }
  for (const auto& [path, file] : before.package().files()) {
    const auto subject = subject_of_data(*file);
    if (subject && after.contents(path) == nullptr) compare_file(before, after, path, *subject, differences);
  }
  return differences;
}

std::vector<Test> comparable_tests(const Design& design) {
  std::vector<Test> tests = visible_tests_of(design);
  std::erase_if(tests, [](const Test& test) { return test.is_generated || !test.storage || test.storage->error; });
  return tests;
}

std::vector<Difference> compare_tests(const Design& before, const Design& after) {
  constexpr auto kSubject = Difference::Subject::Test;
  std::vector<Difference> differences;
  std::map<std::string, Test> old;
  for (const Test& test : comparable_tests(before)) old[test.name] = test;
  for (const Test& test : comparable_tests(after)) {
    const auto earlier = old.extract(test.name);
    if (earlier.empty()) {
      differences.push_back({kSubject, Difference::Kind::Added, Excerpt::at(test.place, test.name), "", test.title});
      continue;
    }
    if (const std::string& title = earlier.mapped().title; plain_wording(title) != plain_wording(test.title))
      differences.push_back(
          {kSubject, Difference::Kind::Changed, Excerpt::at(test.place, test.name), title, test.title});
    ValueComparison(kSubject, differences).compare(test.name, earlier.mapped().body, test.body);
  }
  for (const auto& [name, test] : old)
    differences.push_back({kSubject, Difference::Kind::Removed, Excerpt::at(test.place, name), test.title});
  return differences;
}

}  // namespace opengdd
