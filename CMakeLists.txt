cmake_minimum_required(VERSION 3.21)
project(opengdd-lsp VERSION 0.1.0 DESCRIPTION "A language server for OpenGDD game design packages" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

option(BUILD_TESTING "Build the tests" ON)
option(OPENGDD_SELF_CONTAINED "Link in everything but the system's C library" OFF)
option(OPENGDD_EACH_ALONE "Only check that each file compiles alone" OFF)
option(OPENGDD_SANITIZE "With clang: build under ASan and UBSan, and build the fuzzers" OFF)

if(MSVC)
  add_compile_options(/W4 /utf-8 /fp:strict)
else()
  # Rules are exact IEEE arithmetic, so a multiplication and an addition must never be fused.
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers -ffp-contract=off)
  # GCC 12 takes a scoped enumerator for a shadow of a global name.
  add_compile_options($<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
  # In a large unit, GCC would otherwise stop inlining before it has come to string_view's small functions.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)
  # GCC first collects its garbage at twice this many KB. It saves a tenth of the time, and stays under 1.5 GB.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=500000>)
  # When optimising, GCC 12 raises this falsely for std::optional and for nested initializer lists.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

if(OPENGDD_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()

if(OPENGDD_EACH_ALONE)
  include(cmake/each-alone.cmake)
endif()

if(OPENGDD_SELF_CONTAINED)
  include(cmake/self-contained.cmake)
else()
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(spdlog REQUIRED)
  find_package(tl-expected REQUIRED)
  find_package(tsl-robin-map REQUIRED)
  # These ship no CMake package, or one whose target changes its name between versions.
  function(find_header_library target header)
    string(MAKE_C_IDENTIFIER "${target}_HEADERS" location)
    find_path(${location} "${header}" PATH_SUFFIXES ${ARGN} REQUIRED)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${${location}}")
  endfunction()
  find_header_library(asio::asio asio.hpp)
  find_header_library(rapidxml::rapidxml rapidxml/rapidxml.hpp)
  find_header_library(stb::stb stb_image.h stb)
  find_header_library(utf8::cpp utf8.h utf8cpp)
endif()

# A layer is every source under its folder. Includes are spelled from the top of the project.
function(add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
endfunction()

add_subdirectory(core)
add_subdirectory(protocol)
add_subdirectory(server)

# Nearly all of a keystroke's or a command's time is spent in the layers up to `compute`. The others are optimised for
# size, which compiles in two thirds of the time and keeps the WebAssembly module small.
if(NOT MSVC)
  foreach(layer core-balance core-language core-table core-sheet core-ide lsp)
    target_compile_options(${layer} PRIVATE $<$<CONFIG:Release>:-Os>)
  endforeach()
  foreach(layer core-diff core-merge core-export core-document operations cli mcp)
    target_compile_options(${layer} PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-Os>>)
  endforeach()
endif()

if(NOT EMSCRIPTEN)
  include(cmake/install.cmake)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
