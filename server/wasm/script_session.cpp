// The `Session` of module.ts.

#include <emscripten/bind.h>

#include <array>
#include <utility>

#include "server/lsp/session.hpp"
#include "server/wasm/bytes.hpp"
#include "server/wasm/script_files.hpp"

namespace opengdd {
namespace {

using emscripten::val;

template <typename Number>
val number_or_undefined(std::optional<Number> number) {
  return number ? val(static_cast<double>(*number)) : val::undefined();
}

class ScriptSession {
 public:
  ScriptSession(val connection, val files) : connection_(std::move(connection)), files_(std::move(files)) {}

  void handle_input() { session_.handle_input(); }
  void disk_changed(const val& paths) { session_.disk_changed(emscripten::vecFromJSArray<std::string>(paths)); }
  void poll() { session_.poll(); }
  bool has_postponed_work() const { return session_.has_postponed_work(); }
  void work_a_slice() { session_.work_a_slice(); }
  val exit_code() const { return number_or_undefined(session_.exit_code()); }
  int abrupt_exit_code() const { return session_.abrupt_exit_code(); }
  val editor_process() const { return number_or_undefined(session_.editor_process()); }

 private:
  std::vector<lsp::Frame> receive() {
    std::vector<lsp::Frame> frames;
    for (auto chunk = connection_.call<val>("receive"); !chunk.isUndefined();
         chunk = connection_.call<val>("receive")) {
      reader_.feed(bytes_of(chunk));
      while (auto frame = reader_.next()) frames.push_back(std::move(*frame));
    }
    return frames;
  }

  void log(LogLevel level, std::string_view message) const {
    // In the order of LogLevel.
    constexpr std::array kLevelNames{"debug", "info", "warning", "error"};
    connection_.call<void>("log", std::string(kLevelNames.at(static_cast<std::size_t>(level))), std::string(message));
  }

  val connection_;
  ScriptFiles files_;
  lsp::FrameReader reader_;
  Session session_{{[this] { return receive(); },
                    [this](const std::string& framed) { connection_.call<void>("send", view_of(framed)); },
                    [this](LogLevel level, std::string_view message) { log(level, message); }},
                   files_};
};

}  // namespace

EMSCRIPTEN_BINDINGS(session) {
  emscripten::class_<ScriptSession>("Session")
      .constructor<val, val>()
      .function("handleInput", &ScriptSession::handle_input)
      .function("diskChanged", &ScriptSession::disk_changed)
      .function("poll", &ScriptSession::poll)
      .function("hasPostponedWork", &ScriptSession::has_postponed_work)
      .function("workASlice", &ScriptSession::work_a_slice)
      .function("exitCode", &ScriptSession::exit_code)
      .function("abruptExitCode", &ScriptSession::abrupt_exit_code)
      .function("editorProcess", &ScriptSession::editor_process);
}

}  // namespace opengdd
