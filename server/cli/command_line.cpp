#include "server/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

#include "core/index/name_list.hpp"
#include "core/model/datum.hpp"
#include "core/text/strings.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

void add_server_options(CLI::App& app, ServerOptions& options) {
  app.add_flag("--stdio")->description("Serve an editor over standard input and output (the default)");
  app.add_option("--log-file", options.log_file, "Append the log to this file instead of standard error");
  app.add_option("--log-level", options.log_level, "How much to log")
      ->check(CLI::IsMember({"trace", "debug", "info", "warn", "warning", "error", "critical", "off"}))
      ->capture_default_str();
  app.add_option("--clientProcessId", options.editor_process, "End when this process does");
}

void add_parameter(CLI::App& command, const Parameter& parameter) {
  const auto add = [&]<typename Target>(Target* target) {
    if constexpr (std::is_same_v<Target, bool>) {
      return command.add_flag(parameter.name, *target, parameter.help);
    } else {
      CLI::Option* option = command.add_option(parameter.name, *target, parameter.help);
      if constexpr (std::is_same_v<Target, std::string>) option->capture_default_str();
      return parameter.name.starts_with('-') ? option->allow_extra_args(false) : option;
    }
  };
  CLI::Option* option = std::visit(add, parameter.target)->required(parameter.is_required);
  if (!parameter.value_name.empty()) option->type_name(parameter.value_name);
  if (!parameter.choices.empty()) option->check(CLI::IsMember(parameter.choices));
  for (const std::string& rival : parameter.excludes) option->excludes(rival);
}

/// False when the arguments only ask for the help or the version, which has then been printed.
bool parse(const CommandContext& context, CLI::App& app, std::vector<std::string> arguments) {
  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
    return true;
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    context.print(text.str());
    return false;
  }
}

/// CLI11 would list every argument as unexpected, in reverse.
void refuse_unknown_command(std::string_view word) {
  std::vector<std::string_view> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &ListedCommand::name);
  if (word.starts_with('-') || is_among(word, names)) return;
  const std::string_view nearest = nearest_of(names, word);
  throw UsageError(fmt::format("there is no command `{}`.{}", word,
                               nearest.empty() ? " --help lists them." : did_you_mean(nearest)));
}

/// With `--json`, a script still gets JSON.
void report_misuse(CommandContext& context, const CLI::App& app, const std::string& message, bool wants_json,
                   std::string_view hint = "") {
  context.print_error(message + std::string(hint));
  if (wants_json) context.terminal().write(Datum::group({{"error", message}, {"usage", app.help()}}).as_json_file());
}

}  // namespace

std::variant<int, ServerOptions> run_command_line(CommandContext& context, std::vector<std::string> arguments) {
  CLI::App app("A language server and validator for OpenGDD 0.9 game design packages.", "opengdd-lsp");
  app.set_version_flag("--version", "opengdd-lsp " OPENGDD_LSP_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);
  ServerOptions server;
  add_server_options(app, server);
  std::map<const CLI::App*, std::unique_ptr<Command>> commands;
  for (const auto& [job, name, make, summary] : kCommands) {
    std::unique_ptr<Command> command = make();
    CLI::App* subcommand = app.add_subcommand(name, summary)->group(job);
    for (const Parameter& parameter : command->parameters()) add_parameter(*subcommand, parameter);
    commands[subcommand] = std::move(command);
  }

  const bool wants_json = is_among("--json", arguments);
  try {
    if (!arguments.empty()) refuse_unknown_command(arguments.front());
    if (!parse(context, app, std::move(arguments))) return kExitSuccess;
    if (app.get_subcommands().empty()) return server;
    return commands.at(app.get_subcommands().front())->run(context);
  } catch (const CLI::ParseError& error) {
    report_misuse(context, app, error.what(), wants_json, " (see --help)");
  } catch (const std::bad_alloc&) {
    // The message needs memory too.
    context.drop_packages();
    report_misuse(context, app, "there is not enough memory for this package.", wants_json);
  } catch (const std::exception& error) {
    report_misuse(context, app, error.what(), wants_json);
  }
  return kExitUsage;
}

}  // namespace opengdd
