#include <cstdio>
#include <cstdlib>
#include <variant>

#include "server/cli/command_line.hpp"
#include "server/native/child_process.hpp"
#include "server/native/disk.hpp"
#include "server/native/event_loop.hpp"
#include "server/native/heap.hpp"
#include "server/native/log.hpp"
#include "server/native/process.hpp"

namespace opengdd {
namespace {

class StandardStreams final : public Terminal {
 public:
  explicit StandardStreams(std::string program) : program_(std::move(program)) {}

  std::optional<std::string> read(bool may_wait) override {
    if (!may_wait && !is_input_ready()) return "";
    std::string bytes(std::size_t{1} << 16U, '\0');
    bytes.resize(read_input(bytes));
    return bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
  }
  bool write(std::string_view bytes) override { return write_output(bytes); }
  void write_error(std::string_view text) override {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
  }
  bool shows_color() const override { return is_output_a_color_terminal(); }
  std::optional<std::string> variable(const std::string& name) const override { return environment_variable(name); }
  void unset_variable(const std::string& name) override { unset_environment_variable(name); }
  Result<ProgramRun> run_program(const std::vector<std::string>& arguments) override {
    return run_child_process(arguments);
  }
  std::vector<std::string> own_command() const override { return {program_path(program_)}; }

 private:
  std::string program_;
};

[[noreturn]] void run_program(std::string program, std::vector<std::string> arguments) {
  Disk disk;
  StandardStreams terminal(std::move(program));
  CommandContext context(disk, terminal);
  const bool names_command = !arguments.empty() && !arguments.front().starts_with('-');
  if (names_command) prefer_huge_pages();
  const auto outcome = run_command_line(context, std::move(arguments));
  // The system frees a large index much faster than its destructors would.
  if (const int* exit_code = std::get_if<int>(&outcome)) std::_Exit(*exit_code);
  const auto& options = std::get<ServerOptions>(outcome);
  if (const auto started = start_logging(options.log_file, options.log_level); !started) {
    context.print_error(started.error().reason);
    std::_Exit(kExitUsage);
  }
  serve(disk, options.editor_process);
}

}  // namespace
}  // namespace opengdd

int main(int argc, char** argv) {
  opengdd::prepare_standard_streams();
  opengdd::run_program(argc > 0 ? *argv : "", opengdd::program_arguments({argv, static_cast<std::size_t>(argc)}));
}
