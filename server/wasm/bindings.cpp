// The `Instance` of module.ts.

#include <emscripten/bind.h>

#include "server/wasm/script_command.hpp"
#include "server/wasm/script_session.hpp"

namespace opengdd {

EMSCRIPTEN_BINDINGS(instance) {
  emscripten::function("runCommand", &run_script_command);
  emscripten::class_<ScriptSession>("Session")
      .constructor<emscripten::val, emscripten::val>()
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
