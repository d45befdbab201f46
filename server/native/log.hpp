#pragma once

#include <optional>

#include "core/text/result.hpp"
#include "server/lsp/connection.hpp"

namespace opengdd {

/// Logs go to `file`, or to stderr when that is empty.
Result<> start_logging(const std::string& file, const std::string& level);

void write_log(LogLevel level, std::string_view message);

}  // namespace opengdd
