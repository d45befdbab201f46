#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/model/questions.hpp"
#include "server/cli/context.hpp"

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

/// A subcommand. The command line is read into its parameters' targets, and then it is run.
class Command {
 public:
  virtual ~Command() = default;

  virtual std::string name() const = 0;
  virtual std::string summary() const = 0;
  virtual std::vector<Parameter> parameters() = 0;
  /// Returns the exit code, or throws a UsageError.
  virtual int run(CommandContext& context) = 0;
};

/// `DIR`, which most commands end in.
Parameter folder_parameter(std::optional<std::string>& folder);
Parameter answer_parameter(std::vector<std::string>& arguments);
/// `--force`, which goes with `-o`.
Parameter force_parameter(bool& is_forced);

/// Splits each NAME=VALUE. `usage` is for the UsageError.
TypedPairs split_assignments(const std::vector<std::string>& arguments, std::string_view usage = "--answer ID=VALUE");

std::unique_ptr<Command> validate_command();
std::unique_ptr<Command> init_command();
std::unique_ptr<Command> balance_command();
std::unique_ptr<Command> eval_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> table_command();
std::unique_ptr<Command> import_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> handoff_command();
std::unique_ptr<Command> build_record_command();
std::unique_ptr<Command> diff_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> set_command();
std::unique_ptr<Command> rename_command();
std::unique_ptr<Command> fix_command();
std::unique_ptr<Command> mcp_command();
std::unique_ptr<Command> completion_command();

struct ListedCommand {
  /// Its heading in `--help`.
  std::string_view job;
  std::unique_ptr<Command> (*make)();
};

/// The help, shell completion and the test of the manuals all go by this list.
inline constexpr auto kCommands = std::to_array<ListedCommand>({
    {"Start and check", init_command},
    {"Start and check", validate_command},
    {"Start and check", fix_command},
    {"Look things up", show_command},
    {"Look things up", table_command},
    {"Change the design", set_command},
    {"Change the design", rename_command},
    {"Change the design", import_command},
    {"Balance", eval_command},
    {"Balance", balance_command},
    {"Balance", solve_command},
    {"Share and compare", render_command},
    {"Share and compare", diff_command},
    {"Share and compare", merge_command},
    {"Build the game", handoff_command},
    {"Build the game", export_command},
    {"Build the game", build_record_command},
    {"Set up other tools", mcp_command},
    {"Set up other tools", completion_command},
});

}  // namespace opengdd
