#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/export/snapshot.hpp"
#include "server/cli/context.hpp"
#include "server/workspace/generated_files.hpp"

namespace opengdd {

/// An option such as `--json`, or, named in capitals, an argument.
struct Parameter {
  std::string name;
  /// A flag, one value, or one for each time that it is given.
  std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*> target;
  std::string help;
  /// What the help calls its value, as in "ID=VALUE".
  std::string value_name;
  std::vector<std::string> choices;
  /// Options that are listed before it, and cannot be given with it.
  std::vector<std::string> excludes;
  bool is_required = false;
};

/// Splits each NAME=VALUE. `usage` is for the UsageError.
TypedPairs split_assignments(const std::vector<std::string>& arguments, std::string_view usage);

/// A subcommand. The command line is read into its parameters' targets, and then it is run.
class Command {
 public:
  virtual ~Command() = default;

  virtual std::vector<Parameter> parameters() = 0;
  /// Returns the exit code, or throws a UsageError.
  virtual int run(CommandContext& context) = 0;

 protected:
  // The parameters that several commands list among theirs, and what was given for each.
  Parameter folder_parameter() { return {"DIR", &folder_, "The package's folder (default: the current one)"}; }
  Parameter answer_parameter(const char* help = "Answer a question") {
    return {"--answer", &answers_, help, "ID=VALUE"};
  }
  Parameter number_parameter() { return {"--set", &numbers_, "Choose a ranged or open number", "KEY=NUMBER"}; }
  Parameter json_parameter(const char* help = "Print JSON") { return {"--json", &wants_json_, help}; }
  Parameter dry_run_parameter() { return {"--dry-run", &is_dry_run_, "List the changes, and write nothing"}; }
  Parameter force_parameter(const char* help = "Replace FILE even if somebody else wrote it") {
    return {"--force", &is_forced_, help};
  }

  bool has_folder() const { return folder_.has_value(); }
  std::string folder_path() const { return folder_.value_or("."); }
  TypedPairs typed_answers() const { return split_assignments(answers_, "--answer ID=VALUE"); }
  BuildChoices build_choices() const { return {typed_answers(), split_assignments(numbers_, "--set KEY=NUMBER")}; }
  bool wants_json() const { return wants_json_; }
  bool is_dry_run() const { return is_dry_run_; }
  bool is_forced() const { return is_forced_; }
  Replace unless_forced(Replace replace) const { return is_forced_ ? Replace::Anything : replace; }

 private:
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  std::vector<std::string> numbers_;
  bool wants_json_ = false;
  bool is_dry_run_ = false;
  bool is_forced_ = false;
};

using MakeCommand = std::unique_ptr<Command>();
MakeCommand init_command, validate_command, fix_command, show_command, table_command, set_command, rename_command,
    import_command, eval_command, balance_command, solve_command, render_command, diff_command, merge_command,
    handoff_command, export_command, build_record_command, mcp_command, completion_command;

struct ListedCommand {
  /// Its heading in `--help`.
  const char* job;
  const char* name;
  MakeCommand* make;
  const char* summary;
};

/// The help, shell completion and the test of the manuals all go by this list.
inline constexpr auto kCommands = std::to_array<ListedCommand>({
    {"Start and check", "init", init_command, "Write a new package to fill in. Never overwrites a file"},
    {"Start and check", "validate", validate_command, "Check a package. Exits 0 when it passes and 1 when it fails"},
    {"Start and check", "fix", fix_command, "Make the safe fixes, and list what remains. Exits 1 while errors do"},
    {"Look things up", "show", show_command, "Say what a name is and where it is used, or outline the package"},
    {"Look things up", "table", table_command, "Print a collection, or the tuning numbers, as a table"},
    {"Change the design", "set", set_command, "Change keys and fields as one change, with all that follows from them"},
    {"Change the design", "rename", rename_command, "Rename a key, a record or any other name, everywhere"},
    {"Change the design", "import", import_command,
     "Add and update records, or tuning numbers, from a workbook or a sheet"},
    {"Balance", "eval", eval_command, "Compute a formula, a table or a plot"},
    {"Balance", "balance", balance_command, "Show each number's safe values, and which rules can be broken"},
    {"Balance", "solve", solve_command, "Find numbers that make every rule hold, or the rules that conflict"},
    {"Share and compare", "render", render_command, "Write the design as one web page, for anyone to read"},
    {"Share and compare", "diff", diff_command,
     "Compare two packages as designs. Exits 0 when they are the same and 1 when they differ"},
    {"Share and compare", "merge", merge_command,
     "Merge a package's JSON by key, as git's merge driver. Exits 1 on a conflict"},
    {"Build the game", "handoff", handoff_command, "Print the builder's brief: what to decide, and what to test"},
    {"Build the game", "export", export_command, "Write the numbers and records of one build, for a game to load"},
    {"Build the game", "build-record", build_record_command,
     "Write the builder's report of one build, from its test results"},
    {"Set up other tools", "mcp", mcp_command, "Serve an AI agent, by the Model Context Protocol"},
    {"Set up other tools", "completion", completion_command,
     "Print the script that makes a shell complete these commands"},
});

}  // namespace opengdd
