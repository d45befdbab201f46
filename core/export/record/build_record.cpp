#include "core/export/record/build_record.hpp"

#include <tuple>

#include "core/export/code/dialect.hpp"
#include "core/export/literal.hpp"
#include "core/index/paths.hpp"
#include "core/model/contracts.hpp"
#include "core/text/sha256.hpp"

namespace opengdd {
namespace {

/// Those of `members` that `source` has.
Literal copy_of_members(const Value& source, std::initializer_list<std::string_view> members) {
  Literal copy = Literal::group();
  for (const std::string_view member : members) {
    if (source[member].exists()) copy.add(member, Literal::of(source[member]));
  }
  return copy;
}

Literal answers_literal(const View& view, const TypedPairs& given) {
  Literal answers = Literal::group();
  for (const Question& question : questions_of(view)) answers.add(question.id, answer_to(question, given));
  return answers;
}

Literal acceptance_literal(const std::vector<TestResult>& results, const std::vector<std::string>& whole_scope) {
  std::vector<std::string_view> sampled;
  Literal not_passed = Literal::group();
  for (const TestResult& test : results) {
    if (test.is_general && test.kind != TestResult::Kind::NotRun && !is_among(test.name, whole_scope))
      sampled.emplace_back(test.name);
    if (test.kind != TestResult::Kind::Passed)
      not_passed.add(test.name, Literal::group({{"result", name_of(test.kind)}, {"reason", test.reason}}));
  }
  Literal acceptance = Literal::group({{"passed", Literal::count(results.size() - not_passed.children.size())},
                                       {"total", Literal::count(results.size())}});
  if (!sampled.empty()) acceptance.add("sampled", Literal::list(sampled));
  if (!not_passed.children.empty()) acceptance.add("not_passed", std::move(not_passed));
  return acceptance;
}

/// Without times, so that the same run gives the same hash. Runners that work in parallel report in any order.
Literal result_literal(TestResult test) {
  std::ranges::sort(test.cases, {}, [](const TestCase& each) { return std::tie(each.name, each.result); });
  const auto case_literal = [](const TestCase& each) {
    constexpr std::array kResults{"passed", "failed", "skipped"};
    return Literal::group({{"name", each.name}, {"result", kResults.at(static_cast<std::size_t>(each.result))}});
  };
  return Literal::group(
      {{"name", test.name}, {"result", name_of(test.kind)}, {"cases", Literal::list(test.cases, case_literal)}});
}

Literal packs_literal(const View& view) {
  Literal packs(Literal::Kind::List);
  for (const std::string_view id : full_ids(view, kKindOf<names::Contract>)) {
    if (const std::string_view digest = pack_digest_of(view, {std::string(id)}); !digest.empty())
      packs.children.push_back(Literal::group({{"adoption", id}, {"pack", digest}}));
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
  files.results = results_of(tests_of(design), request.cases, files.notes);
  check_whole_scope(request, files);
  if (!files.errors.empty()) return files;

  const Value manifest = Value::of_file(design, kManifestFile);
  Literal record = Literal::group({
      {"opengdd", "0.9"},
      {"spec", copy_of_members(manifest, {"id", "version"})},
      {"designer", copy_of_members(manifest["designer"], {"name", "handle", "contact"})},
      {"builder", Literal::group({{"name", request.builder}})},
      {"personalization", Literal::group({{"answers", answers_literal(design, request.choices.answers)}})},
      {"resolved_tuning", Literal::group({{"values", Literal::of(snapshot.values)}})},
  });
  Literal evidence = Literal::group({{"acceptance", acceptance_literal(files.results, request.whole_scope)}});
  if (request.runner)
    evidence.add("runner", Literal::group({{"id", request.runner->id}, {"version", request.runner->version}}));
  if (Literal packs = packs_literal(design); !packs.children.empty()) evidence.add("contracts", std::move(packs));

  // It repeats what identifies the build, so that it cannot pass as evidence for another.
  Literal payload = record;
  std::ranges::copy_if(evidence.children, std::back_inserter(payload.children),
                       [](const Literal& member) { return member.name != "acceptance"; });
  payload.add("tests", Literal::list(files.results, result_literal));
  files.payload = write_canonical_json(std::move(payload));

  evidence.add("result_hash", sha256(files.payload));
  evidence.add("payload",
               Literal::group({{"covers",
                                "The package, the builder, the answers, the resolved numbers, the runner, and "
                                "the result of each acceptance test with its cases."},
                               {"file", request.payload_path}}));
  record.add("evidence", std::move(evidence));
  files.record = write_json_file(record);
  return files;
}

}  // namespace opengdd
