# The libraries as headers alone, under their usual target names, and the C++ runtime linked in. The program then
# needs only the system's C library, and the headers of the build machine serve a cross build too.

# A cross compiler must not see the rest of /usr/include, so the libraries are linked into a folder of their own.
set(library_headers "${PROJECT_BINARY_DIR}/library-headers")
file(MAKE_DIRECTORY "${library_headers}")

function(add_header_library target header)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "SUFFIXES;ENTRIES;DEFINITIONS;LINKS")
  string(MAKE_C_IDENTIFIER "${target}_HEADERS" location)
  find_path(${location} "${header}" PATHS /usr/local/include /usr/include PATH_SUFFIXES ${ARG_SUFFIXES}
            REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  foreach(entry IN LISTS ARG_ENTRIES)
    file(CREATE_LINK "${${location}}/${entry}" "${library_headers}/${entry}" SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${library_headers}")
  target_compile_definitions(${target} INTERFACE ${ARG_DEFINITIONS})
  target_link_libraries(${target} INTERFACE ${ARG_LINKS})
endfunction()

add_header_library(asio::asio asio.hpp ENTRIES asio asio.hpp)
add_header_library(CLI11::CLI11 CLI/CLI.hpp ENTRIES CLI)
add_library(fmt-compiled STATIC "${CMAKE_CURRENT_LIST_DIR}/fmt.cpp")
target_include_directories(fmt-compiled SYSTEM PRIVATE "${library_headers}")
add_header_library(fmt::fmt fmt/format.h ENTRIES fmt LINKS fmt-compiled)
add_header_library(nlohmann_json::nlohmann_json nlohmann/json.hpp ENTRIES nlohmann)
add_header_library(rapidxml::rapidxml rapidxml/rapidxml.hpp ENTRIES rapidxml)
add_header_library(spdlog::spdlog spdlog/spdlog.h ENTRIES spdlog DEFINITIONS SPDLOG_FMT_EXTERNAL LINKS fmt::fmt)
add_header_library(stb::stb stb_image.h SUFFIXES stb ENTRIES stb_image.h stb_image_write.h)
add_header_library(tl::expected tl/expected.hpp ENTRIES tl)
add_header_library(tsl::robin_map tsl/robin_set.h ENTRIES tsl)
add_header_library(utf8::cpp utf8.h ENTRIES utf8 utf8.h)
if(BUILD_TESTING)
  add_header_library(doctest::doctest doctest/doctest.h ENTRIES doctest)
endif()

if(MINGW)
  add_link_options(-static)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Unused parts of libstdc++ would ask for a newer glibc than the program needs.
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
