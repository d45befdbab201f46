#include "server/wasm/script_session.hpp"

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "server/wasm/bytes.hpp"

namespace opengdd {

using emscripten::val;

namespace {

template <typename Number>
val number_or_undefined(std::optional<Number> number) {
  return number ? val(static_cast<double>(*number)) : val::undefined();
}

}  // namespace

ScriptSession::ScriptSession(val connection, val files)
    : connection_(std::move(connection)),
      files_(std::move(files)),
      session_({[this] { return receive(); },
                [this](const std::string& framed) { connection_.call<void>("send", view_of(framed)); },
                [this](LogLevel level, std::string_view message) { log(level, message); }},
               files_) {}

void ScriptSession::disk_changed(const val& paths) {
  session_.disk_changed(emscripten::vecFromJSArray<std::string>(paths));
}

val ScriptSession::exit_code() const { return number_or_undefined(session_.exit_code()); }

val ScriptSession::editor_process() const { return number_or_undefined(session_.editor_process()); }

std::vector<lsp::Frame> ScriptSession::receive() {
  std::vector<lsp::Frame> frames;
  for (auto chunk = connection_.call<val>("receive"); !chunk.isUndefined(); chunk = connection_.call<val>("receive")) {
    reader_.feed(bytes_of(chunk));
    while (auto frame = reader_.next()) frames.push_back(std::move(*frame));
  }
  return frames;
}

void ScriptSession::log(LogLevel level, std::string_view message) const {
  // In the order of LogLevel.
  constexpr std::array kLevelNames{"debug", "info", "warning", "error"};
  connection_.call<void>("log", std::string(kLevelNames.at(static_cast<std::size_t>(level))), std::string(message));
}

}  // namespace opengdd
