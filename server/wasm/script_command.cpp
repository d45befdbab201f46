#include "server/wasm/script_command.hpp"

#include <utility>
#include <variant>

#include "server/cli/command_line.hpp"
#include "server/wasm/bytes.hpp"
#include "server/wasm/script_files.hpp"

namespace opengdd {

using emscripten::val;

namespace {

/// The `Terminal` of module.ts.
class ScriptTerminal final : public Terminal {
 public:
  explicit ScriptTerminal(val terminal) : terminal_(std::move(terminal)) {}

  std::optional<std::string> read(bool may_wait) override {
    const val bytes = terminal_["read"].isUndefined() ? val::undefined() : terminal_.call<val>("read", may_wait);
    return bytes.isUndefined() ? std::nullopt : std::optional(bytes_of(bytes));
  }
  bool write(std::string_view bytes) override { return terminal_.call<bool>("write", view_of(bytes)); }
  void write_error(std::string_view text) override { terminal_.call<void>("writeError", view_of(text)); }
  bool shows_color() const override { return terminal_["showsColor"].as<bool>(); }
  std::optional<std::string> variable(const std::string& name) const override {
    const auto value = terminal_.call<val>("variable", name);
    return value.isUndefined() ? std::nullopt : std::optional(value.as<std::string>());
  }
  void unset_variable(const std::string& name) override { terminal_.call<void>("unsetVariable", name); }
  std::vector<std::string> own_command() const override {
    return emscripten::vecFromJSArray<std::string>(terminal_["ownCommand"]);
  }

  Result<ProgramRun> run_program(const std::vector<std::string>& arguments) override {
    const auto run = terminal_.call<val>("runProgram", val::array(arguments));
    if (const val reason = run["failure"]; !reason.isUndefined()) return Failure{reason.as<std::string>()};
    return ProgramRun{run["exitCode"].as<int>(), bytes_of(run["output"])};
  }

 private:
  val terminal_;
};

val script_options(const ServerOptions& options) {
  val result = val::object();
  result.set("logFile", options.log_file);
  result.set("logLevel", options.log_level);
  if (options.editor_process) result.set("editorProcess", static_cast<double>(*options.editor_process));
  return result;
}

}  // namespace

val run_script_command(const val& arguments, val script_files, val script_terminal) {
  // An instance runs one command and is then dropped whole, which is much faster than taking a large index apart.
  static ScriptFiles files(std::move(script_files));
  static ScriptTerminal terminal(std::move(script_terminal));
  static CommandContext context(files, terminal);
  const auto outcome = run_command_line(context, emscripten::vecFromJSArray<std::string>(arguments));
  const int* exit_code = std::get_if<int>(&outcome);
  return exit_code != nullptr ? val(*exit_code) : script_options(std::get<ServerOptions>(outcome));
}

}  // namespace opengdd
