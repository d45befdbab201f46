#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "protocol/framing.hpp"

namespace opengdd {

/// An Error is a fault of this program, and fails any test that logs one.
enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error };

/// What a host gives a session to talk through.
struct Connection {
  /// The messages that have arrived since the last call. Never waits.
  std::function<std::vector<lsp::Frame>()> receive;
  /// Takes one whole framed message.
  std::function<void(const std::string&)> send;
  /// No message may hold a document's text.
  std::function<void(LogLevel, std::string_view)> log;
};

}  // namespace opengdd
