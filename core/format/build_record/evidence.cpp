#include "core/format/build_record/record.hpp"
#include "core/format/contracts/expansion.hpp"
#include "core/format/contracts/pack.hpp"
#include "core/format/kinds.hpp"
#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The type of each test of the package, by name.
using TestTypes = std::map<std::string, std::string, std::less<>>;

TestTypes source_tests(const View& view) {
  TestTypes tests;
  for (const std::string_view name : view.names(kTest)) tests.emplace(name, *view.find(kTest, name));
  for (const GeneratedTest& generated : generated_tests(view))
    tests.emplace(generated.name, generated.test["type"].string);
  return tests;
}

void report_unknown_test(Check& check, Code code, const TestTypes& tests, std::string_view name, Span span) {
  constexpr std::string_view kHeadingPrefix = "AT ";
  const std::string_view bare = name.starts_with(kHeadingPrefix) ? name.substr(kHeadingPrefix.size()) : "";
  check.report(code, span, "The package has no test `{}`.", shortened(name)).suggest(tests.contains(bare) ? bare : "");
}

void check_sampled(Check& check, const JsonValue& sampled, const TestTypes& tests, const Members& not_passed) {
  for (const JsonValue& name : sampled.elements()) {
    if (!name.is_string()) continue;
    if (const auto test = tests.find(name.string); test == tests.end()) {
      report_unknown_test(check, Code::BuildSampledUnknown, tests, name.string, name.mark());
    } else if (test->second != "general" && !test->second.empty()) {
      check.report(Code::BuildSampledType, name.mark(), "`{}` is not a general test, so it has no cases to sample.",
                   name.string);
    }
    if (!not_passed[name.string]["result"].is("not-run")) continue;
    check.report(Code::BuildSampledNotRun, name.mark(), "`{}` is listed as `not-run`, so it cannot have been sampled.",
                 shortened(name.string));
  }
}

/// The pack digest of each checked adoption, by id.
std::map<std::string_view, std::string_view> source_packs(const View& view) {
  std::map<std::string_view, std::string_view> digests;
  for (const std::string_view id : view.names(kAdoption)) {
    const File* pack = pack_of(view, Adoption(*view.contents(adoption_path(id))));
    const PackDigest* digest = pack == nullptr ? nullptr : view.find(kPackDigest, pack->path);
    if (digest != nullptr) digests.emplace(id, digest->exact);
  }
  return digests;
}

void check_pack_entries(Check& check, const JsonValue& entries, std::map<std::string_view, std::string_view> unlisted) {
  for (const JsonValue& entry : entries.children) {
    const JsonValue& id = entry["adoption"];
    const auto source = unlisted.find(id.string);
    if (source == unlisted.end()) {
      check.report(Code::BuildContractPack, (id.exists() ? id : entry).mark(),
                   "Each entry must name another of the package's adoptions that have a pack.");
      continue;
    }
    if (const JsonValue& pack = entry["pack"]; !pack.is(source->second)) {
      check.report(Code::BuildContractPack, (pack.exists() ? pack : entry).mark(),
                   "The build was verified against another pack than `{}` has now, which is \"{}\".", id.string,
                   source->second);
    }
    unlisted.erase(source);
  }
  for (const auto& [id, digest] : unlisted) {
    check.report(Code::BuildContractPack, entries.mark(), "`{}` has a pack, so it needs an entry here, with \"{}\".",
                 id, digest);
  }
}

}  // namespace

void check_build_tests(Check& check) {
  if (!has_build_source(check)) return;
  const JsonValue& evidence = check.json().root["evidence"];
  const JsonValue& acceptance = evidence["acceptance"];
  const TestTypes tests = source_tests(check);
  const JsonValue& total = acceptance["total"];
  if (const Entry* plan = check.entry(kBuildPlanFile); plan == nullptr || !plan->is_file() || plan->failure) {
    check.report(Code::BuildSpecPlanMissing, check.json().root["spec"].mark(),
                 "The package has no readable {}, so its tests cannot be counted.", kBuildPlanFile);
  } else if (total.is_number() && total.number != static_cast<double>(tests.size())) {
    check.report(Code::BuildAcceptanceTotal, total.span,
                 "`total` is {}, but the package has {}, generated ones included.",
                 format_readable(total.number, Digits::Full), count_of(tests.size(), "test"));
  }

  const Members not_passed(acceptance["not_passed"], Members::Keep::All);
  for (const JsonValue& test : not_passed) {
    if (!tests.contains(test.key))
      report_unknown_test(check, Code::BuildNotPassedUnknown, tests, test.key, test.name_span());
  }
  check_sampled(check, acceptance["sampled"], tests, not_passed);
  const auto has_run = [&](const auto& test) { return !not_passed[test.first]["result"].is("not-run"); };
  if (evidence.is_object() && !evidence["runner"].exists() && std::ranges::any_of(tests, has_run)) {
    check.report(Code::BuildRunnerRequired, evidence.mark(), "Tests ran, so `evidence` needs `runner`: what ran them.");
  }
}

void check_build_packs(Check& check) {
  const JsonValue& evidence = check.json().root["evidence"];
  if (!has_build_source(check) || !evidence.is_object()) return;
  const JsonValue& entries = evidence["contracts"];
  auto digests = source_packs(check);
  if (digests.empty()) {
    if (!entries.exists()) return;
    check.report(Code::BuildContractsUnexpected, entries.name_span(),
                 "No contract of the package has a pack. Remove `contracts`.");
  } else if (entries.is_array()) {
    check_pack_entries(check, entries, std::move(digests));
  } else {
    check.report(
        Code::BuildContractsMissing, evidence.mark(),
        "`evidence` needs the list `contracts`, with the `adoption` and `pack` of each contract that has a pack.");
  }
}

}  // namespace opengdd
