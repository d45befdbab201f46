#include "server/commands/validate_build.hpp"

#include <nlohmann/json.hpp>

#include "core/format/build/record.hpp"
#include "core/format/members.hpp"
#include "core/format/paths.hpp"
#include "core/ide/file_types.hpp"
#include "core/ide/verdict.hpp"
#include "core/text/strings.hpp"
#include "server/commands/command.hpp"
#include "server/commands/report.hpp"

namespace opengdd {
namespace {

constexpr int kExitInconclusive = 3;

struct BuildOutcome {
  std::string_view name;
  std::string_view verdict;
  int exit_code = kExitSuccess;
  std::string explanation;
};

/// Puts the record into the package under its usual name, and checks it. Null when there is no such file.
const File* load_record(Package& package, const std::string& path) {
  const auto real = resolve_path_to(Entry::Type::File, path);
  if (!real) return nullptr;
  Entry entry;
  std::string text = text_of(read_file(*real, package.type_of(kBuildRecordFile, entry).most_bytes), entry);
  package.set_file(std::string(kBuildRecordFile), std::move(entry), std::move(text));
  package.update();
  return package.file(kBuildRecordFile);
}

/// Of the package's own faults, the report has only the syntax error that stopped the comparison.
void add_source_syntax_error(const Package& package, std::vector<ReportItem>& items) {
  for (const std::string_view path : {kManifestFile, kTuningFile}) {
    const File* file = package.file(path);
    if (file == nullptr || !file->entry.is_file()) return;
    for (const Finding* finding : findings_of(*file)) {
      if (finding->is_syntax_error) return items.push_back(report_item(*finding));
    }
  }
}

std::vector<ReportItem> record_items(const Package& package, const File& record) {
  std::vector<ReportItem> items;
  for (const Finding* finding : findings_of(record)) {
    if (finding->severity != Severity::Safety) items.push_back(report_item(*finding));
  }
  if (!record.json().error && record.json().root["spec"].is_object()) add_source_syntax_error(package, items);
  return items;
}

/// §7 "Derived build outcomes". A record with no errors has the package's own total.
BuildOutcome outcome_of(const Report& report, const JsonValue& record, bool has_source) {
  const JsonValue& acceptance = record["evidence"]["acceptance"];
  const Members not_passed(acceptance["not_passed"], Members::Keep::All);
  if (report.count(Severity::Error) > 0) return {"invalid", "FAIL", kExitFailure};
  if (!has_source) return {"not checked", "NOT CHECKED", kExitInconclusive};
  if (acceptance["total"].number == 0) {
    return {"not verified", "NOT VERIFIED", kExitInconclusive, "The package has no tests."};
  }
  if (not_passed.size() > 0) {
    return {"incomplete", "INCOMPLETE", kExitInconclusive, "Not passed: " + join(not_passed.names(), ", ")};
  }
  return {"conforming", verdict_of(0, report.count(Severity::Warning))};
}

std::string build_json(const Report& report, const BuildOutcome& outcome, const JsonValue& id,
                       const std::string& path) {
  using Json = nlohmann::ordered_json;
  return json_report("build",
                     {{"build", {{"id", id.is_string() ? Json(id.string) : Json()}, {"path", path}}},
                      {"valid", outcome.name == "not checked" ? Json() : Json(outcome.exit_code != kExitFailure)},
                      {"verdict", outcome.verdict},
                      {"outcome", outcome.name}},
                     report);
}

std::string build_text(const Report& report, const BuildOutcome& outcome, const JsonValue& id,
                       const std::string& path) {
  return printable(fmt::format("OpenGDD v0.9 build validation\nBuild: {} ({})\nOutcome: {}{}{}\n",
                               id.is_string() ? id.string : "(unread)", path, outcome.name,
                               outcome.explanation.empty() ? "" : ". ", outcome.explanation)) +
         text_report(report, outcome.verdict, ReportSections::Findings);
}

}  // namespace

int run_validate_build(const std::string& record_path, const ValidateOptions& options) {
  const bool has_source = options.folder.has_value();
  PackageFolder* folder = options.folder ? load_package(*options.folder) : nullptr;
  Package without_files(has_source ? classify_file : classify_lone_build_record);
  Package& package = folder != nullptr ? folder->package() : without_files;
  const File* record = load_record(package, record_path);

  const Report report(record != nullptr ? record_items(package, *record)
                                        : std::vector<ReportItem>{{Severity::Error, Code::BuildFileMissing, ".", 0,
                                                                   record_path + " is not a file."}});

  const JsonValue& root = record == nullptr || record->json().error ? missing_json() : record->json().root;
  const BuildOutcome outcome = outcome_of(report, root, has_source);
  if (options.format == ReportFormat::Github) {
    print(github_report(report, [&](std::string_view file) {
      return file == kBuildRecordFile ? record_path : join_path(options.folder.value_or(""), file);
    }));
  } else {
    const auto write = options.format == ReportFormat::Json ? build_json : build_text;
    print(write(report, outcome, root["spec"]["id"], real_path(record_path)));
  }
  return outcome.exit_code;
}

}  // namespace opengdd
