# Has a current clang read each file alone against libc++, with warnings as errors. It makes no code: its outputs are
# empty files, so that a second run reads only what has changed.
add_compile_options(-fsyntax-only -Werror -Wno-unused-command-line-argument -stdlib=libc++)
string(APPEND CMAKE_CXX_COMPILE_OBJECT " && touch <OBJECT>")
set(CMAKE_CXX_LINK_EXECUTABLE "touch <TARGET>")

# As clang modules, the libraries are parsed once instead of once for each file, which halves the time. Unlike a
# precompiled header, a module shows a file only what that file includes.
file(CONFIGURE OUTPUT before-json.h CONTENT "#include <istream>\n#include <streambuf>\n")
file(CONFIGURE OUTPUT libraries.modulemap CONTENT [[
module fmt [system] { header "library-headers/fmt/format.h" export * }
module json [system] { header "before-json.h" header "library-headers/nlohmann/json.hpp" export * }
module robin_set [system] { header "library-headers/tsl/robin_set.h" export * }
]])
add_compile_options(-fmodules "-fmodules-cache-path=${PROJECT_BINARY_DIR}/modules"
                    "-fmodule-map-file=${PROJECT_BINARY_DIR}/libraries.modulemap")
