#pragma once

#include <emscripten/val.h>

namespace opengdd {

/// `runCommand` of module.ts.
emscripten::val run_script_command(const emscripten::val& arguments, emscripten::val script_files,
                                   emscripten::val script_terminal);

}  // namespace opengdd
