#include "server/log.hpp"

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <fstream>

#include "server/platform/files.hpp"

namespace opengdd {
namespace {

/// Not spdlog's default logger, which writes to stdout, where only the protocol may go.
spdlog::logger& logger() {
  static spdlog::logger instance("opengdd-lsp", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return instance;
}

}  // namespace

void start_logging(const std::string& file, const std::string& level) {
  logger().set_level(spdlog::level::from_str(level));
  if (file.empty()) return;
  // A stream, because spdlog's own file sink does not take UTF-8 names on Windows.
  static std::ofstream stream;
  stream.open(filesystem_path(file), std::ios::app);
  if (!stream) throw std::runtime_error("cannot write to the log file " + file);
  logger().sinks() = {std::make_shared<spdlog::sinks::ostream_sink_mt>(stream, true)};
}

void log_debug(std::string_view message) { logger().debug(message); }

void log_info(std::string_view message) { logger().info(message); }

void log_warning(std::string_view message) { logger().warn(message); }

}  // namespace opengdd
