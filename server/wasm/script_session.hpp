#pragma once

#include <emscripten/val.h>

#include <string_view>
#include <vector>

#include "server/lsp/session.hpp"
#include "server/wasm/script_files.hpp"

namespace opengdd {

/// The `Session` of module.ts.
class ScriptSession {
 public:
  ScriptSession(emscripten::val connection, emscripten::val files);

  void handle_input() { session_.handle_input(); }
  void disk_changed(const emscripten::val& paths);
  void poll() { session_.poll(); }
  bool has_postponed_work() const { return session_.has_postponed_work(); }
  void work_a_slice() { session_.work_a_slice(); }
  emscripten::val exit_code() const;
  int abrupt_exit_code() const { return session_.abrupt_exit_code(); }
  emscripten::val editor_process() const;

 private:
  std::vector<lsp::Frame> receive();
  void log(LogLevel level, std::string_view message) const;

  emscripten::val connection_;
  ScriptFiles files_;
  lsp::FrameReader reader_;
  Session session_;
};

}  // namespace opengdd
