#pragma once

#include <string>

namespace opengdd {

/// Logs go to `file`, or to stderr when that is empty. Throws when the file cannot be opened.
/// No message may hold a document's text.
void start_logging(const std::string& file, const std::string& level);

void log_debug(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);

}  // namespace opengdd
