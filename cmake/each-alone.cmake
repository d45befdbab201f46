# Has a current clang read each file alone against libc++, with warnings as errors. It makes no code: its outputs are
# empty files, so that a second run reads only what has changed.
add_compile_options(-fsyntax-only -Werror -Wno-unused-command-line-argument -stdlib=libc++)
string(APPEND CMAKE_CXX_COMPILE_OBJECT " && touch <OBJECT>")
set(CMAKE_CXX_LINK_EXECUTABLE "touch <TARGET>")

# As clang modules, the libraries and core's headers are parsed once instead of once for each file, which is several
# times faster. Unlike a precompiled header, a module shows a file only what that file includes.
file(GLOB_RECURSE core_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/core/*.hpp")
list(TRANSFORM core_headers REPLACE ".+" [[  module "\0" { header "\0" export * }]])
list(JOIN core_headers "\n" core_modules)
file(CONFIGURE OUTPUT before-json.h CONTENT "#include <istream>\n#include <streambuf>\n")
file(CONFIGURE OUTPUT headers.modulemap CONTENT [[
module fmt [system] { header "library-headers/fmt/core.h" header "library-headers/fmt/format.h" export * }
module json [system] { header "before-json.h" header "library-headers/nlohmann/json.hpp" export * }
module expected [system] { header "library-headers/tl/expected.hpp" export * }
module robin_set [system] { header "library-headers/tsl/robin_set.h" export * }
module core {
${core_modules}
}
]])
add_compile_options(-fmodules "-fmodules-cache-path=${PROJECT_BINARY_DIR}/modules"
                    "-fmodule-map-file=${PROJECT_BINARY_DIR}/headers.modulemap")
# No module reads these, and each set of macros would get modules of its own.
foreach(macro OPENGDD_LSP_VERSION PROJECT_FOLDER SPDLOG_FMT_EXTERNAL DOCTEST_CONFIG_SUPER_FAST_ASSERTS
              DOCTEST_CONFIG_USE_STD_HEADERS)
  add_compile_options(-fmodules-ignore-macro=${macro})
endforeach()
