#include "server/native/log.hpp"

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <fstream>

#include "server/native/disk.hpp"

namespace opengdd {
namespace {

/// Not spdlog's default logger, which writes to stdout, where only the protocol may go.
spdlog::logger& logger() {
  static spdlog::logger instance("opengdd-lsp", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return instance;
}

}  // namespace

Result<> start_logging(const std::string& file, const std::string& level) {
  logger().set_level(spdlog::level::from_str(level));
  if (file.empty()) return {};
  // A stream, because spdlog's own file sink does not take UTF-8 names on Windows.
  static std::ofstream stream;
  stream.open(filesystem_path(file), std::ios::app);
  if (!stream) return Failure{"cannot write to the log file " + file};
  logger().sinks() = {std::make_shared<spdlog::sinks::ostream_sink_mt>(stream, true)};
  return {};
}

void write_log(LogLevel level, std::string_view message) {
  // In the order of LogLevel.
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger().log(kLevels.at(static_cast<std::size_t>(level)), message);
}

}  // namespace opengdd
