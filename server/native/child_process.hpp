#pragma once

#include <string>
#include <vector>

#include "server/workspace/terminal.hpp"

namespace opengdd {

/// Terminal::run_program, for this system.
Result<ProgramRun> run_child_process(const std::vector<std::string>& arguments);

}  // namespace opengdd
