#pragma once

#include <string>

#include "server/workspace/file_system.hpp"
#include "server/workspace/terminal.hpp"

namespace opengdd::mcp {

/// Serves the package in the folder `root`, a real path, by the Model Context Protocol on the terminal's streams. It
/// answers one request at a time, until the input ends. False when the output has closed before that.
bool serve(FileSystem& files, Terminal& terminal, const std::string& root, bool is_read_only);

}  // namespace opengdd::mcp
