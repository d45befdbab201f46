#include "core/index/paths.hpp"
#include "core/language/file_types.hpp"
#include "server/cli/report_forms.hpp"
#include "server/operations/publishing.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

std::string build_json(const Report& report, const BuildOutcome& outcome, const BuildClaims& claims,
                       const std::string& path) {
  return json_report(
      "build",
      {{"build", Datum::group({{"id", claims.package_id}, {"path", path}})},
       {"valid", outcome.kind == BuildOutcome::Kind::NotChecked ? Datum::null()
                                                                : Datum(outcome.kind != BuildOutcome::Kind::Invalid)},
       {"verdict", outcome.verdict},
       {"outcome", outcome.name}},
      report);
}

std::string build_heading(const BuildOutcome& outcome, const BuildClaims& claims, const std::string& path) {
  return "OpenGDD v0.9 build validation\n" +
         report_line("Build: {} ({})", claims.package_id.value_or("(unread)"), path) +
         report_line("Outcome: {}{}{}", outcome.name, outcome.explanation.empty() ? "" : ". ", outcome.explanation);
}

}  // namespace

int validate_build(CommandContext& context, const std::string& record, const std::optional<std::string>& folder,
                   ReportFormat format) {
  PackageFolder* source = folder ? context.package_if_any(*folder) : nullptr;
  Package without_files(folder ? classify_file : classify_lone_build_record);
  Package& package = source != nullptr ? source->package() : without_files;
  const auto [report, claims, outcome] = check_build_record(context.files(), package, record, folder.has_value());

  const std::string path = real_path(context.files(), record);
  if (format == ReportFormat::Github) {
    context.print(github_report(context, report, [&](std::string_view file) {
      return file == kBuildRecordFile ? record : join_path(folder.value_or(""), file);
    }));
  } else if (format == ReportFormat::Json) {
    context.print(build_json(report, outcome, claims, path));
  } else {
    context.print(build_heading(outcome, claims, path) +
                  text_report(report, outcome.verdict, ReportSections::Findings, context.terminal().shows_color()));
  }
  constexpr int kExitInconclusive = 3;
  if (outcome.kind == BuildOutcome::Kind::Conforming) return kExitSuccess;
  return outcome.kind == BuildOutcome::Kind::Invalid ? kExitFailure : kExitInconclusive;
}

}  // namespace opengdd
