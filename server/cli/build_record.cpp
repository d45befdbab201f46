#include "server/cli/command.hpp"
#include "server/operations/publishing.hpp"
#include "server/workspace/file_writes.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kLargestResultsFile = 256 * kMebibyte;

TestReport read_results(const FileSystem& files, const std::string& path) {
  FileBytes file = files.read(real_path(files, path), kLargestResultsFile);
  auto report = file.failure ? *file.failure : read_test_report(decode_text(std::move(file.bytes)).text);
  if (!report) throw UsageError(fmt::format("{} cannot be read: {}.", path, report.error().reason));
  return *std::move(report);
}

/// An id may hold an `@` of its own, as an npm package's does.
TestRunner read_runner(std::string_view argument) {
  TestRunner runner{std::string(trim(before_last(argument, '@'))), std::string(trim(after_last(argument, '@')))};
  if (runner.id.empty() || runner.version.empty())
    throw UsageError(fmt::format("`{}` is no runner. Write --runner ID@VERSION, as in node-test@20.", argument));
  return runner;
}

/// `opengdd-build.json` gives `opengdd-build.payload.json`.
std::string payload_path_beside(std::string_view record) {
  constexpr std::string_view kEnding = ".json";
  if (record.ends_with(kEnding)) record.remove_suffix(kEnding.size());
  return fmt::format("{}.payload.json", record);
}

std::string results_text(const std::vector<TestResult>& results) {
  std::string text;
  for (const TestResult& test : results) {
    if (test.kind != TestResult::Kind::Passed)
      text += report_line("  {} ({}): {}", test.name, name_of(test.kind), test.reason);
  }
  const auto passed = std::ranges::count(results, TestResult::Kind::Passed, &TestResult::kind);
  return fmt::format("{} of {} passed.\n{}", passed, count_of(results.size(), "test"), text);
}

/// Succeeds when it writes a valid record, whatever the tests did. `validate --build` gives the outcome as a code.
class BuildRecordCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {
        folder_parameter(),
        {.name = "--builder", .target = &builder_, .help = "Who built it", .value_name = "NAME", .is_required = true},
        answer_parameter(),
        number_parameter(),
        {"--results", &results_, "A JUnit or NUnit report whose cases name the tests", "JUNIT.xml"},
        {"--runner", &runner_, "What ran them", "ID@VERSION"},
        {"--whole-scope", &whole_scope_, "This general test checked every case, and not a sample", "TEST"},
        {.name = "-o,--output",
         .target = &output_,
         .help = "The record. Its payload goes beside it",
         .value_name = "FILE",
         .is_required = true},
        force_parameter()};
  }

  int run(CommandContext& context) override {
    const std::string record_path = real_path(context.files(), output_);
    const std::string payload_path = payload_path_beside(record_path);
    const BuildRecordRequest request = read_request(context.files(), payload_path);
    PackageFolder& folder = context.require_package(folder_path());
    check_place(context.files(), folder, output_);
    check_place(context.files(), folder, payload_path);

    const RecordedBuild files = record_build(folder.package(), request);
    context.print_notes(files.notes);
    for (const Explanation& error : files.errors) context.print_error(error);
    if (!files.errors.empty()) return kExitFailure;

    or_usage_error(write_files(context.files(), {{payload_path, files.payload}, {record_path, files.record}}));
    context.print(report_line("Wrote {}, and {} beside it.", output_, request.payload_path) +
                  results_text(files.results) + report_line("Outcome: {}", files.outcome.name));
    return kExitSuccess;
  }

 private:
  BuildRecordRequest read_request(const FileSystem& files, std::string_view payload_path) const {
    if (trim(builder_).empty()) throw UsageError("--builder needs a name.");
    if (results_.empty() == runner_.has_value())
      throw UsageError("--results JUNIT.xml and --runner ID@VERSION go together: the record says what ran the tests.");
    BuildRecordRequest request{.builder = builder_,
                               .choices = build_choices(),
                               .whole_scope = whole_scope_,
                               .payload_path = std::string(after_last(payload_path, '/'))};
    if (runner_) request.runner = read_runner(*runner_);
    request.reports.reserve(results_.size());
    for (const std::string& path : results_) request.reports.push_back(read_results(files, path));
    return request;
  }

  void check_place(const FileSystem& files, const PackageFolder& folder, const std::string& path) const {
    for (const std::string& results : results_) {
      if (real_path(files, results) == real_path(files, path))
        throw UsageError(fmt::format("{} holds the results. Choose another name for the record.", results));
    }
    or_usage_error(check_output(files, folder, path, unless_forced(Replace::OurOutput)));
  }

  std::string builder_;
  std::vector<std::string> results_;
  std::optional<std::string> runner_;
  std::vector<std::string> whole_scope_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> build_record_command() { return std::make_unique<BuildRecordCommand>(); }

}  // namespace opengdd
