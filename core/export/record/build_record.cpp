#include "core/export/record/build_record.hpp"

#include <tuple>

#include "core/export/snapshot.hpp"
#include "core/index/codes.hpp"
#include "core/model/contracts.hpp"
#include "core/model/identity.hpp"
#include "core/text/sha256.hpp"

namespace opengdd {
namespace {

/// Those of `members` that `source` has.
Datum copy_of_members(const Value& source, std::initializer_list<std::string_view> members) {
  Datum copy = Datum::group();
  for (const std::string_view member : members) {
    if (source[member].exists()) copy.add(member, Datum::without_notes(source[member]));
  }
  return copy;
}

Datum answers_datum(const View& view, const TypedPairs& given) {
  Datum answers = Datum::group();
  for (const Question& question : questions_of(view)) answers.add(question.id, answer_to(question, given));
  return answers;
}

/// One that ran only in part has not checked its whole scope, whatever the builder says.
bool is_sampled(const TestResult& test, const std::vector<std::string>& whole_scope) {
  return test.is_general && test.kind != TestResult::Kind::NotRun &&
         (test.kind == TestResult::Kind::Partial || !is_among(test.name, whole_scope));
}

Datum acceptance_datum(const std::vector<TestResult>& results, const std::vector<std::string>& whole_scope) {
  std::vector<std::string_view> sampled;
  Datum not_passed = Datum::group();
  for (const TestResult& test : results) {
    if (is_sampled(test, whole_scope)) sampled.emplace_back(test.name);
    if (test.kind != TestResult::Kind::Passed)
      not_passed.add(test.name, Datum::group({{"result", name_of(test.kind)}, {"reason", test.reason}}));
  }
  Datum acceptance = Datum::group({{"passed", std::ranges::count(results, TestResult::Kind::Passed, &TestResult::kind)},
                                   {"total", results.size()}});
  if (!sampled.empty()) acceptance.add("sampled", Datum::list_of(sampled));
  if (!not_passed.value().members().empty()) acceptance.add("not_passed", std::move(not_passed));
  return acceptance;
}

/// Without times, so that the same run gives the same hash. Runners that work in parallel report in any order.
Datum result_datum(TestResult test, const std::vector<std::string>& whole_scope) {
  std::ranges::sort(test.cases, {}, [](const TestCase& each) { return std::tie(each.name, each.result); });
  const auto case_datum = [](const TestCase& each) {
    constexpr std::array kResults{"passed", "failed", "skipped"};
    return Datum::group({{"name", each.name}, {"result", kResults.at(static_cast<std::size_t>(each.result))}});
  };
  Datum result = Datum::group(
      {{"name", test.name}, {"result", name_of(test.kind)}, {"cases", Datum::list_of(test.cases, case_datum)}});
  if (test.is_general && test.kind != TestResult::Kind::NotRun) result.add("sampled", is_sampled(test, whole_scope));
  return result;
}

Datum packs_datum(const View& view) {
  Datum packs = Datum::list();
  for (const std::string_view id : full_ids(view, kKindOf<names::Contract>)) {
    if (const std::string_view digest = pack_digest_of(view, {std::string(id)}); !digest.empty())
      packs.add(Datum::group({{"adoption", id}, {"pack", digest}}));
  }
  return packs;
}

void check_whole_scope(const BuildRecordRequest& request, BuildRecordFiles& files) {
  for (const std::string& name : request.whole_scope) {
    const auto test = std::ranges::find(files.results, name, &TestResult::name);
    if (test == files.results.end() || !test->is_general)
      files.errors.push_back({fmt::format("The package has no general test `{}`. Only those have a scope.", name)});
  }
}

}  // namespace

BuildRecordFiles write_build_record(const Design& design, const BuildRecordRequest& request) {
  Snapshot snapshot = resolve_snapshot(design, request.choices);
  BuildRecordFiles files{.notes = std::move(snapshot.notes), .errors = std::move(snapshot.errors)};
  files.results = results_of(tests_of(design), request.reports, files.notes);
  check_whole_scope(request, files);
  if (!files.errors.empty()) return files;

  const Value manifest = manifest_of(design);
  Datum record = Datum::group({
      {"opengdd", kFormatVersion},
      {"spec", copy_of_members(manifest, {"id", "version"})},
      {"designer", copy_of_members(manifest["designer"], {"name", "handle", "contact"})},
      {"builder", Datum::group({{"name", request.builder}})},
      {"personalization", Datum::group({{"answers", answers_datum(design, request.choices.answers)}})},
      {"resolved_tuning", Datum::group({{"values", Datum::group_of(snapshot.values)}})},
  });
  // The payload repeats what identifies the build, so that it cannot pass as evidence for another.
  Datum payload = record;
  Datum evidence = Datum::group({{"acceptance", acceptance_datum(files.results, request.whole_scope)}});
  const auto add_to_both = [&](std::string_view name, const Datum& member) {
    evidence.add(name, member);
    payload.add(name, member);
  };
  if (request.runner)
    add_to_both("runner", Datum::group({{"id", request.runner->id}, {"version", request.runner->version}}));
  if (const Datum packs = packs_datum(design); !packs.value().items().empty()) add_to_both("contracts", packs);
  payload.add("tests", Datum::list_of(files.results,
                                      [&](const TestResult& test) { return result_datum(test, request.whole_scope); }));
  files.payload = payload.as_canonical_json();

  evidence.add("result_hash", sha256(files.payload));
  evidence.add("payload", Datum::group({{"covers",
                                         "The package, the builder, the answers, the resolved numbers, the runner, and "
                                         "the result of each acceptance test with its cases."},
                                        {"file", request.payload_path}}));
  record.add("evidence", std::move(evidence));
  files.record = record.as_json_file();
  return files;
}

}  // namespace opengdd
