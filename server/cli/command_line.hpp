#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/cli/context.hpp"

namespace opengdd {

struct ServerOptions {
  std::string log_file;
  std::string log_level = "warning";
  std::optional<std::int64_t> editor_process;
};

/// Runs the command that the arguments name, and returns its exit code. With none, returns how to serve an editor.
std::variant<int, ServerOptions> run_command_line(CommandContext& context, std::vector<std::string> arguments);

}  // namespace opengdd
