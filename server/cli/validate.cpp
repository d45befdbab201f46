#include "core/index/paths.hpp"
#include "core/language/file_types.hpp"
#include "core/model/identity.hpp"
#include "core/model/tests.hpp"
#include "core/text/strings.hpp"
#include "server/cli/command.hpp"
#include "server/cli/report_forms.hpp"
#include "server/operations/publishing.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Prints the published validator's report, and returns its exit code.
int validate_package(CommandContext& context, const std::string& given, std::string_view format, bool wants_review) {
  const PackageFolder* folder = context.package_if_any(given, Reach::Everything, {.review = wants_review});
  const std::string path = real_path(context.files(), given);
  const Report report =
      folder != nullptr
          ? package_report(folder->package())
          : Report({{Severity::Error, Code::PackageDirectory, ".", 0, one_line(context.root_of(path).error().reason)}});
  const bool is_valid = report.count(Severity::Error) == 0;
  const std::string id =
      folder == nullptr ? "(unread)"
                        : package_id(View(folder->package())).value_or(std::string(after_last(folder->root(), '/')));

  if (format == "json") {
    const Datum package = Datum::group({{"id", folder == nullptr ? Datum::null() : id}, {"path", path}});
    context.print(
        json_report("package", {{"package", package}, {"valid", is_valid}, {"verdict", report.verdict()}}, report));
  } else if (format == "github") {
    const std::string prefix = normalized_path(given).value_or(given);
    context.print(github_report(context, report, [&](std::string_view file) { return join_path(prefix, file); }));
  } else {
    context.print("OpenGDD v0.9 package validation\n" + report_line("Package: {} ({})", id, path) +
                  text_report(report, report.verdict(), wants_review ? ReportSections::Hints : ReportSections::Safety,
                              context.terminal().shows_color()));
  }
  return is_valid ? kExitSuccess : kExitFailure;
}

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

/// Prints the report on a build record, and returns its outcome's exit code (§7). With no folder, it is checked alone.
int validate_build(CommandContext& context, const std::string& record, const std::optional<std::string>& folder,
                   std::string_view format) {
  PackageFolder* source = folder ? context.package_if_any(*folder) : nullptr;
  Package without_files(folder ? classify_file : classify_lone_build_record);
  Package& package = source != nullptr ? source->package() : without_files;
  const auto [report, claims, outcome] = check_build_record(context.files(), package, record, folder.has_value());

  const std::string path = real_path(context.files(), record);
  if (format == "github") {
    context.print(github_report(context, report, [&](std::string_view file) {
      return file == kBuildRecordFile ? record : join_path(folder.value_or(""), file);
    }));
  } else if (format == "json") {
    context.print(build_json(report, outcome, claims, path));
  } else {
    context.print(build_heading(outcome, claims, path) +
                  text_report(report, outcome.verdict, ReportSections::Findings, context.terminal().shows_color()));
  }
  constexpr int kExitInconclusive = 3;
  if (outcome.kind == BuildOutcome::Kind::Conforming) return kExitSuccess;
  return outcome.kind == BuildOutcome::Kind::Invalid ? kExitFailure : kExitInconclusive;
}

/// Fails when the package does, or has no contracts.
int render_contract_tests(CommandContext& context, const std::string& given) {
  const PackageFolder* folder = context.package_if_any(given);
  const File* contracts = folder == nullptr ? nullptr : folder->package().file(kContractsFolder);
  if (contracts == nullptr || !contracts->entry.is_folder()) {
    context.print_error(given + " has no contracts/ folder, so there are no tests to generate.");
    return kExitFailure;
  }
  const std::string tests = render_generated_tests(View(folder->package()));
  std::vector<std::string> lines;
  for (const std::string_view line : split(tests, '\n')) lines.push_back(one_line(line));
  context.print(join(lines, "\n"));
  if (const std::size_t errors = package_report(folder->package()).count(Severity::Error); errors > 0) {
    context.print_error(fmt::format("The package has {}, so these tests may be wrong. `validate` lists them.",
                                    count_of(errors, "error")));
    return kExitFailure;
  }
  if (tests.empty())
    context.print_error("No tests are generated: no adoption has a pack with a template that applies.");
  return kExitSuccess;
}

class ValidateCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {
        {"PATH", &paths_, "The package's folder (default: the current one); with --build, the record first"},
        json_parameter("The same as --format json"),
        {.name = "--format",
         .target = &format_,
         .help = "How to print the report",
         .choices = {"text", "json", "github"},
         .excludes = {"--json"}},
        {"--review", &wants_review_, "Add hints about the prose"},
        {.name = "--build",
         .target = &checks_build_,
         .help = "Check a build record: --build RECORD [DIR]. Exits 3 when it is valid but not shown to conform",
         .excludes = {"--review"}},
        {.name = "--render-contract-tests",
         .target = &renders_tests_,
         .help = "Print the tests that the contracts' packs generate",
         .excludes = {"--json", "--format", "--review", "--build"}},
    };
  }

  int run(CommandContext& context) override {
    const std::size_t records = checks_build_ ? 1 : 0;
    if (paths_.size() < records) throw UsageError("--build needs the path of a build record.");
    if (paths_.size() > records + 1) throw UsageError("validate checks one package at a time.");
    const auto folder = paths_.size() > records && !paths_.back().empty() ? std::optional(paths_.back()) : std::nullopt;
    if (wants_json()) format_ = "json";
    if (checks_build_) return validate_build(context, paths_.front(), folder, format_);
    if (renders_tests_) return render_contract_tests(context, folder.value_or("."));
    return validate_package(context, folder.value_or("."), format_, wants_review_);
  }

 private:
  std::vector<std::string> paths_;
  std::string format_ = "text";
  bool wants_review_ = false;
  bool checks_build_ = false;
  bool renders_tests_ = false;
};

}  // namespace

std::unique_ptr<Command> validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace opengdd
