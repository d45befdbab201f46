#include <CLI/CLI.hpp>
#include <cstdlib>

#include "core/text/strings.hpp"
#include "server/commands/balance.hpp"
#include "server/commands/command.hpp"
#include "server/commands/diff.hpp"
#include "server/commands/export.hpp"
#include "server/commands/init.hpp"
#include "server/commands/validate.hpp"
#include "server/commands/validate_build.hpp"
#include "server/log.hpp"
#include "server/lsp/event_loop.hpp"
#include "server/platform/process.hpp"

namespace opengdd {
namespace {

/// The command line. Each subcommand's callback does its work and leaves the exit code.
class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "opengdd-lsp " OPENGDD_LSP_VERSION);
    app_.require_subcommand(0, 1);
    app_.allow_windows_style_options(false);
    add_server_options();
    add_validate();
    add_init();
    add_balance_command();
    add_export();
    add_diff();
  }

  int run(std::vector<std::string> arguments) {
    const bool wants_json = is_among("--json", arguments);
    try {
      std::reverse(arguments.begin(), arguments.end());
      app_.parse(arguments);
      if (!app_.get_subcommands().empty()) return exit_code_;
      start_logging(log_file_, log_level_);
    } catch (const CLI::Success& success) {
      return app_.exit(success);
    } catch (const std::exception& error) {
      const bool is_misuse = dynamic_cast<const CLI::ParseError*>(&error) != nullptr;
      if (wants_json) print(usage_error_json(error.what(), app_.help()));
      print_error(std::string(error.what()) + (is_misuse ? " (see --help)" : ""));
      return kExitUsage;
    }
    serve(editor_process_);
  }

 private:
  void add_server_options() {
    app_.add_flag("--stdio")->description("Serve an editor over standard input and output (the default)");
    app_.add_option("--log-file", log_file_, "Append the log to this file instead of standard error");
    app_.add_option("--log-level", log_level_, "How much to log")
        ->check(CLI::IsMember({"trace", "debug", "info", "warn", "warning", "error", "critical", "off"}))
        ->capture_default_str();
    app_.add_option("--clientProcessId", editor_process_, "End when this process does");
  }

  void add_validate() {
    CLI::App& command = *app_.add_subcommand("validate", "Check a package. Exits 0 when it passes and 1 when it fails");
    command.add_option("PATH", validate_paths_,
                       "The package's folder (default: the current one); with --build, the record first");
    CLI::Option* json = command.add_flag_callback(
        "--json", [this] { validate_.format = ReportFormat::Json; }, "The same as --format json");
    CLI::Option* format = command
                              .add_option_function<std::string>(
                                  "--format", [this](const std::string& name) { validate_.format = formats_.at(name); },
                                  "How to print the report")
                              ->check(CLI::IsMember(formats_))
                              ->excludes(json);
    CLI::Option* review = command.add_flag("--review", validate_.review, "Add hints about the prose");
    CLI::Option* build =
        command
            .add_flag("--build", checks_build_,
                      "Check a build record: --build RECORD [DIR]. Exits 3 when it is valid but not shown to conform")
            ->excludes(review);
    command.add_flag("--render-contract-tests", renders_tests_, "Print the tests that the contracts' packs generate")
        ->excludes(json, format, review, build);
    command.callback([this] { exit_code_ = validate(); });
  }

  int validate() {
    const std::size_t records = checks_build_ ? 1 : 0;
    if (validate_paths_.size() < records) throw UsageError("--build needs the path of a build record.");
    if (validate_paths_.size() > records + 1) throw UsageError("validate checks one package at a time.");
    if (validate_paths_.size() > records && !validate_paths_.back().empty()) validate_.folder = validate_paths_.back();
    if (checks_build_) return run_validate_build(validate_paths_.front(), validate_);
    return renders_tests_ ? run_render_contract_tests(validate_) : run_validate(validate_);
  }

  void add_init() {
    CLI::App& command = *app_.add_subcommand("init", "Write a new package to fill in. Never overwrites a file");
    command.add_option("DIR", new_folder_, "The folder to create or fill")->required();
    command.callback([this] { exit_code_ = run_init(new_folder_); });
  }

  void add_diff() {
    CLI::App& command = *app_.add_subcommand(
        "diff", "Compare two packages as designs. Exits 0 when they are the same and 1 when they differ");
    command.add_option("OLD", diff_.old_folder, "The earlier package's folder")->required();
    command.add_option("NEW", diff_.new_folder, "The later package's folder")->required();
    command.add_flag("--json", diff_.wants_json, "Print JSON");
    command.callback([this] { exit_code_ = run_diff(diff_); });
  }

  void add_balance_command() {
    CLI::App& command =
        *app_.add_subcommand("balance", "Show each number's safe values, and which rules can be broken");
    command.add_option("DIR", balance_.folder, "The package's folder (default: the current one)");
    command.add_flag("--json", balance_.wants_json, "Print JSON");
    command.callback([this] { exit_code_ = run_balance(balance_); });
  }

  void add_export() {
    CLI::App& command = *app_.add_subcommand("export", "Print the numbers of one build, for a game to load");
    command.add_option("DIR", export_.folder, "The package's folder (default: the current one)");
    command.add_option("--answer", export_.answers, "Answer a question")
        ->type_name("ID=VALUE")
        ->allow_extra_args(false);
    command.add_option("--set", export_.numbers, "Choose a ranged or open number")
        ->type_name("KEY=NUMBER")
        ->allow_extra_args(false);
    command.add_option("--format", export_.format, "The language")
        ->check(CLI::IsMember(export_formats()))
        ->capture_default_str();
    command.callback([this] { exit_code_ = run_export(export_); });
  }

  const std::map<std::string, ReportFormat> formats_{
      {"text", ReportFormat::Text}, {"json", ReportFormat::Json}, {"github", ReportFormat::Github}};

  CLI::App app_{"A language server and validator for OpenGDD 0.9 game design packages.", "opengdd-lsp"};
  int exit_code_ = kExitSuccess;
  std::string log_file_;
  std::string log_level_ = "warning";
  std::optional<std::int64_t> editor_process_;
  ValidateOptions validate_;
  std::vector<std::string> validate_paths_;
  bool checks_build_ = false;
  bool renders_tests_ = false;
  BalanceOptions balance_;
  ExportOptions export_;
  DiffOptions diff_;
  std::string new_folder_;
};

}  // namespace
}  // namespace opengdd

int main(int argc, char** argv) {
  opengdd::prepare_standard_streams();
  const int code = opengdd::Program().run(opengdd::program_arguments({argv, static_cast<std::size_t>(argc)}));
  // The system frees a large index much faster than its destructors would.
  std::cout.flush();
  std::_Exit(code);
}
