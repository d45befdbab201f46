#include "server/commands/validate.hpp"

#include <nlohmann/json.hpp>

#include "core/format/build/record.hpp"
#include "core/format/contracts/expansion.hpp"
#include "core/format/paths.hpp"
#include "core/ide/verdict.hpp"
#include "core/text/strings.hpp"
#include "server/commands/command.hpp"
#include "server/commands/report.hpp"

namespace opengdd {
namespace {

Report package_report(const PackageFolder* folder, const std::string& path) {
  if (folder == nullptr) {
    return Report({{Severity::Error, Code::PackageDirectory, ".", 0, not_a_folder(path)}});
  }
  std::vector<ReportItem> items;
  for (const auto& [name, file] : folder->package().files()) {
    for (const Finding* finding : findings_of(*file)) {
      // A build record is no part of the package's verdict: it is for `--build`.
      if (name != kBuildRecordFile || finding->severity == Severity::Safety) items.push_back(report_item(*finding));
    }
  }
  return Report(items);
}

std::string package_id(const PackageFolder& folder) {
  const File* manifest = folder.package().file(kManifestFile);
  const bool has_id = manifest != nullptr && !manifest->json().error && manifest->json().root["id"].is_string();
  return has_id ? manifest->json().root["id"].string : std::string(after_last(folder.root(), '/'));
}

}  // namespace

int run_validate(const ValidateOptions& options) {
  const std::string given = options.folder.value_or(".");
  const PackageFolder* folder = load_package(given, {.review = options.review});
  const std::string path = real_path(given);
  const Report report = package_report(folder, path);
  const bool is_valid = report.count(Severity::Error) == 0;
  const std::string_view verdict = verdict_of(report.count(Severity::Error), report.count(Severity::Warning));

  if (options.format == ReportFormat::Json) {
    const auto id = folder == nullptr ? nlohmann::ordered_json() : nlohmann::ordered_json(package_id(*folder));
    print(json_report("package", {{"package", {{"id", id}, {"path", path}}}, {"valid", is_valid}, {"verdict", verdict}},
                      report));
  } else if (options.format == ReportFormat::Github) {
    const std::string prefix = normalized_path(given).value_or(given);
    print(github_report(report, [&](std::string_view file) { return join_path(prefix, file); }));
  } else {
    const std::string id = folder == nullptr ? "(unread)" : package_id(*folder);
    print(printable(fmt::format("OpenGDD v0.9 package validation\nPackage: {} ({})\n", id, path)) +
          text_report(report, verdict, options.review ? ReportSections::Hints : ReportSections::Safety));
  }
  return is_valid ? kExitSuccess : kExitFailure;
}

int run_render_contract_tests(const ValidateOptions& options) {
  const std::string given = options.folder.value_or(".");
  const PackageFolder* folder = load_package(given);
  const File* contracts = folder == nullptr ? nullptr : folder->package().file(kContractsFolder);
  if (contracts == nullptr || !contracts->entry.is_folder()) {
    print_error(given + " has no contracts/ folder, so there are no tests to generate.");
    return kExitFailure;
  }
  const std::vector<GeneratedTest> tests = generated_tests(View(folder->package()));
  print(printable(render_tests(tests)));
  if (const std::size_t errors = package_report(folder, given).count(Severity::Error); errors > 0) {
    print_error(fmt::format("The package has {}, so these tests may be wrong. `validate` lists them.",
                            count_of(errors, "error")));
    return kExitFailure;
  }
  if (tests.empty()) print_error("No tests are generated: no adoption has a pack with a template that applies.");
  return kExitSuccess;
}

std::string usage_error_json(std::string_view error, std::string_view usage) {
  return indented_json(nlohmann::ordered_json{{"error", error}, {"usage", usage}});
}

}  // namespace opengdd
