#pragma once

#include <string>
#include <variant>
#include <vector>

#include "server/cli/context.hpp"

namespace opengdd {

/// Terminal::run_program, for this system.
std::variant<ProgramRun, Failure> run_child_process(const std::vector<std::string>& arguments);

}  // namespace opengdd
